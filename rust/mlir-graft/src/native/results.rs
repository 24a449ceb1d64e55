// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What compiled code returns.

use super::{Buffer, NativeType, Scalar, for_tuples, values::Entry};
use crate::{Result, ffi::*};

/// One result of compiled code: a [`Scalar`], a `Vec<T>` for a memref of rank 1, or a
/// `Buffer<Vec<T>>` for any. A memref is copied, so the value borrows nothing.
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait Returned: TakeOne {}

/// All the results of a call: `()`, one [`Returned`] value, or a tuple of up to twelve.
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait Results: TakeAll {}

pub(crate) trait TakeOne: Sized {
    fn fits(r#type: NativeType) -> bool;

    /// `None` unless it is a scalar.
    fn of_word(_word: i64) -> Option<Self> {
        None
    }

    fn take(entry: Entry) -> Result<Self>;
}

pub(crate) trait TakeAll: Sized {
    fn all_fit(types: &[NativeType]) -> bool;

    /// `None` unless they are scalars.
    fn of_words(words: &[i64]) -> Option<Self>;

    unsafe fn take_all(list: GraftNativeValues) -> Result<Self>;
}

impl<T: Scalar> Returned for T {}

impl<T: Scalar> TakeOne for T {
    #[inline]
    fn fits(r#type: NativeType) -> bool {
        r#type == NativeType::Scalar(T::KIND)
    }

    #[inline]
    fn of_word(word: i64) -> Option<Self> {
        Some(T::from_word(word))
    }

    fn take(entry: Entry) -> Result<Self> {
        entry.scalar()
    }
}

impl<T: Scalar> Returned for Vec<T> {}

impl<T: Scalar> TakeOne for Vec<T> {
    fn fits(r#type: NativeType) -> bool {
        matches!(r#type, NativeType::Buffer { element, rank: None | Some(1) } if element == T::KIND)
    }

    fn take(entry: Entry) -> Result<Self> {
        match entry.copy()? {
            buffer if buffer.sizes().len() == 1 => Ok(buffer.into_elements()),
            _ => Err(entry.misfit("does not have rank 1, and so needs a `Buffer`")),
        }
    }
}

impl<T: Scalar> Returned for Buffer<Vec<T>> {}

impl<T: Scalar> TakeOne for Buffer<Vec<T>> {
    fn fits(r#type: NativeType) -> bool {
        matches!(r#type, NativeType::Buffer { element, .. } if element == T::KIND)
    }

    fn take(entry: Entry) -> Result<Self> {
        entry.copy()
    }
}

impl<R: Returned> Results for R {}

impl<R: Returned> TakeAll for R {
    #[inline]
    fn all_fit(types: &[NativeType]) -> bool {
        <(R,)>::all_fit(types)
    }

    #[inline]
    fn of_words(words: &[i64]) -> Option<Self> {
        R::of_word(words[0])
    }

    unsafe fn take_all(list: GraftNativeValues) -> Result<Self> {
        R::take(unsafe { Entry::new(list, 0) })
    }
}

macro_rules! tuple {
    ($(($type:ident $variable:ident $position:tt))*) => {
        impl<$($type: Returned),*> Results for ($($type,)*) {}

        impl<$($type: Returned),*> TakeAll for ($($type,)*) {
            #[inline]
            fn all_fit(types: &[NativeType]) -> bool {
                matches!(*types, [$($variable),*] if true $(&& $type::fits($variable))*)
            }

            #[inline]
            fn of_words(_words: &[i64]) -> Option<Self> {
                Some(($($type::of_word(_words[$position])?,)*))
            }

            unsafe fn take_all(_list: GraftNativeValues) -> Result<Self> {
                Ok(($($type::take(unsafe { Entry::new(_list, $position) })?,)*))
            }
        }
    };
}

for_tuples!(tuple);
