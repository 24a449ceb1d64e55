// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Closures that compiled code calls.

use super::{
    Buffer, Scalar,
    arguments::PassOne,
    for_tuples,
    values::{Dimensions, Entry},
};
use crate::{Error, ErrorKind, Result, ffi::*};
use std::{cell::RefCell, ops::Range};

/// A function or closure that can be a [host function](crate::JitOptions::host_function): it
/// takes up to twelve [`Parameter`]s, whose types a closure must spell out, and returns
/// [`HostResults`]. `Signature` is inferred.
#[diagnostic::on_unimplemented(
    message = "this cannot be a host function",
    note = "spell out each parameter's type, as in `|x: f64, values: &[f32]|`, and return scalars"
)]
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait HostFunction<Signature>: Invoke<Signature> + Send + Sync + 'static {}

/// What a host function can take.
///
/// | Rust | MLIR |
/// | --- | --- |
/// | A [`Scalar`] | That scalar |
/// | `&[T]`, `&mut [T]` | A memref of rank 1, without gaps |
/// | `Buffer<&[T]>`, `Buffer<&mut [T]>` | Any memref whose strides are not negative |
///
/// Any other argument fails the call, and so does a `&mut` that overlaps another buffer.
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait Parameter: Receive {}

/// What a host function can return: `()`, a [`Scalar`], a tuple of up to twelve, or a [`Result`]
/// of one of those.
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait HostResults: Reply {}

pub(crate) trait Invoke<Signature> {
    unsafe fn invoke(&self, arguments: GraftNativeValues, results: GraftNativeValues)
    -> Result<()>;
}

pub(crate) trait Receive {
    /// This type, borrowing for `'a`. A host function must take any.
    type At<'a>;

    unsafe fn receive<'a>(entry: Entry, loans: &'a Loans) -> Result<Self::At<'a>>;
}

pub(crate) trait Reply {
    unsafe fn reply(self, results: GraftNativeValues) -> Result<()>;
}

/// The addresses that one call has made references to, and whether those are `&mut`.
#[derive(Default)]
pub(crate) struct Loans(RefCell<Vec<(Range<usize>, bool)>>);

impl Loans {
    fn buffer<T: Scalar>(&self, entry: Entry, is_mut: bool) -> Result<(*mut [T], Dimensions)> {
        let (elements, dimensions) = entry.locate::<T>()?;
        let start = elements.addr();
        let new = start..start.saturating_add(elements.len() * size_of::<T>());
        let mut loans = self.0.borrow_mut();
        if loans.iter().any(|(old, was_mut)| {
            (is_mut || *was_mut) && old.start.max(new.start) < old.end.min(new.end)
        }) {
            return Err(entry.misfit("overlaps another buffer, and one of them is `&mut`"));
        }
        loans.push((new, is_mut));
        Ok((elements, dimensions))
    }

    fn slice<T: Scalar>(&self, entry: Entry, is_mut: bool) -> Result<*mut [T]> {
        let (elements, dimensions) = self.buffer(entry, is_mut)?;
        match dimensions[..] {
            [(size, _)] if size == elements.len() => Ok(elements),
            _ => Err(entry.misfit("has gaps or does not have rank 1, and so needs a `Buffer`")),
        }
    }
}

impl<T: Scalar> Parameter for T {}

impl<T: Scalar> Receive for T {
    type At<'a> = T;

    unsafe fn receive(entry: Entry, _: &Loans) -> Result<T> {
        entry.scalar()
    }
}

macro_rules! buffers {
    ($($is_mut:literal $($mut:ident)?),*) => {$(
        impl<T: Scalar> Parameter for &$($mut)? [T] {}

        impl<T: Scalar> Receive for &$($mut)? [T] {
            type At<'a> = &'a $($mut)? [T];

            unsafe fn receive<'a>(entry: Entry, loans: &'a Loans) -> Result<Self::At<'a>> {
                let elements = loans.slice(entry, $is_mut)?;
                Ok(unsafe { &$($mut)? *elements })
            }
        }

        impl<T: Scalar> Parameter for Buffer<&$($mut)? [T]> {}

        impl<T: Scalar> Receive for Buffer<&$($mut)? [T]> {
            type At<'a> = Buffer<&'a $($mut)? [T]>;

            unsafe fn receive<'a>(entry: Entry, loans: &'a Loans) -> Result<Self::At<'a>> {
                let (elements, dimensions) = loans.buffer(entry, $is_mut)?;
                Ok(Buffer::strided(unsafe { &$($mut)? *elements }, dimensions))
            }
        }
    )*};
}

buffers!(false, true mut);

impl<T: Scalar> HostResults for T {}

impl<T: Scalar> Reply for T {
    unsafe fn reply(self, results: GraftNativeValues) -> Result<()> {
        unsafe { (self,).reply(results) }
    }
}

impl<R: HostResults> HostResults for Result<R> {}

impl<R: HostResults> Reply for Result<R> {
    unsafe fn reply(self, results: GraftNativeValues) -> Result<()> {
        unsafe { self?.reply(results) }
    }
}

unsafe fn require_count(arguments: GraftNativeValues, taken: usize) -> Result<()> {
    let given = unsafe { graftNativeValuesGetSize(arguments) };
    if given == signed(taken) {
        return Ok(());
    }
    let message = format!("it takes {taken} argument(s), and is declared with {given}");
    Err(Error::with_kind(ErrorKind::InvalidArgument, message))
}

macro_rules! tuple {
    ($(($type:ident $variable:ident $position:tt))*) => {
        impl<$($type: Scalar),*> HostResults for ($($type,)*) {}

        impl<$($type: Scalar),*> Reply for ($($type,)*) {
            unsafe fn reply(self, _results: GraftNativeValues) -> Result<()> {
                $(unsafe { self.$position.append_to(_results) };)*
                Ok(())
            }
        }

        // The first bound lets the parameters be inferred, and the second keeps them from
        // outliving the call.
        impl<Function, R: HostResults, $($type: Parameter),*> Invoke<fn($($type),*) -> R> for Function
        where
            Function: Fn($($type),*) -> R + for<'a> Fn($($type::At<'a>),*) -> R,
        {
            unsafe fn invoke(&self, arguments: GraftNativeValues, results: GraftNativeValues) -> Result<()> {
                /// Leaves one of the two bounds to call by.
                fn narrow<R, $($type),*>(function: impl Fn($($type),*) -> R, _all: ($($type,)*)) -> R {
                    function($(_all.$position),*)
                }

                let _loans = Loans::default();
                unsafe {
                    require_count(arguments, <[usize]>::len(&[$($position),*]))?;
                    let all = ($($type::receive(Entry::new(arguments, $position), &_loans)?,)*);
                    narrow::<R, $($type::At<'_>),*>(self, all).reply(results)
                }
            }
        }
    };
}

for_tuples!(tuple);

impl<S, F: Invoke<S> + Send + Sync + 'static> HostFunction<S> for F {}
