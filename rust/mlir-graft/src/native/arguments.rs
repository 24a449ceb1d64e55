// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What compiled code is called with.

use super::{Buffer, MAXIMUM_ARITY, NativeType, Scalar, for_tuples};
use crate::ffi::*;
use std::ops::{Deref, DerefMut};

/// One argument of compiled code, which is passed without a copy.
///
/// | Rust | MLIR |
/// | --- | --- |
/// | A [`Scalar`] | That scalar |
/// | A reference to a slice, an array or a `Vec` | A memref of rank 1 |
/// | A [`Buffer`] of a slice, or a reference to any `Buffer` | A memref of its rank |
///
/// Code may write only to what is passed by `&mut`.
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait Argument: PassOne {}

/// All the arguments of a call: `()`, one [`Argument`], or a tuple of up to twelve.
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait Arguments: PassAll {}

pub(crate) trait PassOne: Sized {
    /// Its word, if it is a scalar of this type.
    fn word(&self, _expected: NativeType) -> Option<i64> {
        None
    }

    /// The list may keep what `self` borrows, and nothing that it owns.
    unsafe fn append_to(self, list: GraftNativeValues);
}

pub(crate) trait PassAll {
    /// Their words and then zeros, if they are scalars of these types.
    fn words(&self, expected: &[NativeType]) -> Option<[i64; MAXIMUM_ARITY]>;

    /// The list may keep what `self` borrows, and nothing that it owns.
    unsafe fn append_all_to(self, list: GraftNativeValues);
}

impl<T: Scalar> Argument for T {}

impl<T: Scalar> PassOne for T {
    #[inline]
    fn word(&self, expected: NativeType) -> Option<i64> {
        (expected == NativeType::Scalar(T::KIND)).then(|| self.to_word())
    }

    unsafe fn append_to(self, list: GraftNativeValues) {
        unsafe { graftNativeValuesAddScalar(list, T::KIND as i32, self.to_word()) }
    }
}

/// `sizes` and `strides` are equally many.
unsafe fn append_buffer<T: Scalar>(
    list: GraftNativeValues,
    elements: *const [T],
    sizes: &[usize],
    strides: &[usize],
) {
    let [sizes, strides] = [sizes, strides].map(|numbers| {
        let numbers = numbers.iter().map(|&number| signed(number) as i64);
        numbers.collect::<Vec<_>>()
    });
    unsafe {
        graftNativeValuesAddBuffer(
            list,
            T::KIND as i32,
            elements.cast_mut().cast(),
            signed(elements.len()),
            signed(sizes.len()),
            sizes.as_ptr(),
            strides.as_ptr(),
        )
    }
}

macro_rules! buffers {
    ($([$($generics:tt)*] $type:ty => |$this:ident, $list:ident| $append:expr;)*) => {$(
        impl<T: Scalar, $($generics)*> Argument for $type {}

        impl<T: Scalar, $($generics)*> PassOne for $type {
            unsafe fn append_to(self, $list: GraftNativeValues) {
                let $this = self;
                unsafe { $append }
            }
        }
    )*};
}

buffers! {
    [] &[T] => |slice, list| append_buffer(list, slice, &[slice.len()], &[1]);
    [] &mut [T] => |slice, list| {
        let sizes = [slice.len()];
        append_buffer(list, &raw mut *slice, &sizes, &[1])
    };
    [const N: usize] &[T; N] => |array, list| array.as_slice().append_to(list);
    [const N: usize] &mut [T; N] => |array, list| array.as_mut_slice().append_to(list);
    [] &Vec<T> => |vector, list| vector.as_slice().append_to(list);
    [] &mut Vec<T> => |vector, list| vector.as_mut_slice().append_to(list);
    [S: Deref<Target = [T]>] &Buffer<S> => |buffer, list| {
        append_buffer(list, buffer.elements(), buffer.sizes(), buffer.strides())
    };
    [S: DerefMut<Target = [T]>] &mut Buffer<S> => |buffer, list| {
        let elements = &raw mut *buffer.elements_mut();
        append_buffer(list, elements, buffer.sizes(), buffer.strides())
    };
    [] Buffer<&[T]> => |buffer, list| (&buffer).append_to(list);
    [] Buffer<&mut [T]> => |buffer, list| (&mut { buffer }).append_to(list);
}

impl<A: Argument> Arguments for A {}

impl<A: Argument> PassAll for A {
    #[inline]
    fn words(&self, expected: &[NativeType]) -> Option<[i64; MAXIMUM_ARITY]> {
        let &[expected] = expected else { return None };
        Some(padded(&[self.word(expected)?]))
    }

    unsafe fn append_all_to(self, list: GraftNativeValues) {
        unsafe { self.append_to(list) }
    }
}

#[inline]
fn padded(words: &[i64]) -> [i64; MAXIMUM_ARITY] {
    let mut all = [0; MAXIMUM_ARITY];
    all[..words.len()].copy_from_slice(words);
    all
}

macro_rules! tuple {
    ($(($type:ident $variable:ident $position:tt))*) => {
        impl<$($type: Argument),*> Arguments for ($($type,)*) {}

        impl<$($type: Argument),*> PassAll for ($($type,)*) {
            #[inline]
            fn words(&self, expected: &[NativeType]) -> Option<[i64; MAXIMUM_ARITY]> {
                let &[$($variable),*] = expected else { return None };
                Some(padded(&[$(self.$position.word($variable)?),*]))
            }

            unsafe fn append_all_to(self, _list: GraftNativeValues) {
                $(unsafe { self.$position.append_to(_list) };)*
            }
        }
    };
}

for_tuples!(tuple);
