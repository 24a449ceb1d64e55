// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The one way in which C calls Rust.

use crate::{
    Error, OpView, OperationView, Result, error,
    ffi::{GraftError, MlirOperation, MlirType},
};
use melior::ir::Type;
use std::{
    ffi::c_void,
    marker::PhantomData,
    mem,
    panic::{AssertUnwindSafe, catch_unwind},
    ptr,
};

/// What a callback returns for a `T`: the `T`, or a [`Result`] of it so that it
/// can use `?`. Callbacks whose answer borrows from the IR always return a
/// `Result`.
#[diagnostic::on_unimplemented(
    message = "this callback must return `{T}` or `mlir_graft::Result<{T}>`"
)]
pub trait Answer<T>: 'static {
    /// The answer, or the callback's failure.
    ///
    /// # Errors
    ///
    /// The error that the callback has returned, if it returns a `Result`.
    fn into_result(self) -> Result<T>;
}

impl<T: 'static> Answer<T> for T {
    #[inline(always)]
    fn into_result(self) -> Result<T> {
        Ok(self)
    }
}

impl<T: 'static> Answer<T> for Result<T> {
    #[inline(always)]
    fn into_result(self) -> Result<T> {
        self
    }
}

/// A function or closure from `T` to `R`. Read it as `Fn(T) -> R`, which Rust does not
/// let a signature say where `R` borrows from a view that is generic.
pub trait Callback<T, R>: Fn(T) -> R {}

impl<T, R, F: Fn(T) -> R> Callback<T, R> for F {}

/// A function or closure from `T` and `U` to `R`. Read it as `Fn(T, U) -> R`; it exists for
/// the reason that [`Callback`] does.
pub trait Callback2<T, U, R>: Fn(T, U) -> R {}

impl<T, U, R, F: Fn(T, U) -> R> Callback2<T, U, R> for F {}

/// Marks a definition or a model whose callbacks take the view `V`.
pub(crate) type Of<V> = PhantomData<fn() -> V>;

/// A callback's op.
#[inline(always)]
pub(crate) unsafe fn view_of<'a, V: OpView>(op: MlirOperation) -> V::At<'a> {
    V::wrap(unsafe { OperationView::from_raw(op) })
}

/// Stores a callback's answer through an out-pointer.
pub(crate) unsafe fn answer<T>(out: *mut T, answer: impl Answer<T>) -> Result<()> {
    answer
        .into_result()
        .map(|answer| unsafe { out.write(answer) })
}

/// The callback with which calls and branches accept unequal types.
pub(crate) fn compatibility<V: OpView, A: Answer<bool>>(
    compatible: impl for<'a> Fn(V::At<'a>, Type<'a>, Type<'a>) -> A,
) -> impl Fn(MlirOperation, MlirType, MlirType, *mut bool) -> Result<()> {
    move |op, passed, received, out| unsafe {
        answer(
            out,
            compatible(
                view_of::<V>(op),
                Type::from_raw(passed),
                Type::from_raw(received),
            ),
        )
    }
}

/// Runs a callback so that nothing unwinds into C. Unwind safety holds as it
/// does for a thread: the panic is handed on, never swallowed.
#[inline(always)]
pub(crate) fn guard(callback: impl FnOnce() -> Result<()>) -> GraftError {
    let run = || {
        callback().map_or_else(Error::into_raw, |()| GraftError {
            ptr: ptr::null_mut(),
        })
    };
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(error::from_panic)
}

/// Drops a `Box<T>` for C. A panic in `drop` has no caller to go to, so it ends
/// with the panic hook's report.
pub(crate) unsafe extern "C" fn destroy<T>(data: *mut c_void) {
    let owner = unsafe { Box::from_raw(data.cast::<T>()) };
    mem::forget(catch_unwind(AssertUnwindSafe(|| drop(owner))));
}

/// The closures behind one of the C API's model structs.
pub(crate) trait Model: Default + Send + Sync + 'static {
    type Raw: 'static;

    /// Hands the closures over. The result must be passed to the library.
    fn into_raw(self) -> Self::Raw;
}

/// Declares a [`Model`]: a struct with an optional closure for each callback of
/// the C struct, under the same name and with the same arguments.
macro_rules! model {
    ($visibility:vis $name:ident for $raw:ident { $($callback:ident($($argument:ident: $type:ty),* $(,)?);)* }) => {
        #[derive(Default)]
        #[allow(non_snake_case, clippy::type_complexity)]
        $visibility struct $name {
            $($callback: Option<Box<dyn Fn($($type),*) -> $crate::Result<()> + Send + Sync>>,)*
        }

        impl $crate::callback::Model for $name {
            type Raw = $raw;

            #[allow(non_snake_case)]
            fn into_raw(self) -> $raw {
                $(unsafe extern "C" fn $callback(
                    data: *mut std::ffi::c_void,
                    $($argument: $type),*
                ) -> GraftError {
                    let closure = unsafe { &(*data.cast::<$name>()).$callback };
                    $crate::callback::guard(|| {
                        closure.as_ref().expect("C only has the callbacks that are set")($($argument),*)
                    })
                })*

                $raw {
                    structSize: size_of::<$raw>(),
                    destroy: Some($crate::callback::destroy::<Self>),
                    $($callback: self.$callback.is_some().then_some($callback as _),)*
                    userData: Box::into_raw(Box::new(self)).cast(),
                }
            }
        }
    };
}
pub(crate) use model;

/// Boxes a closure that borrows, as a [`Model`]'s callback. It is unsafe: the library
/// must neither call nor drop the closure after its borrows have ended.
macro_rules! borrowing {
    (move |$($argument:ident: $type:ty),*| $body:expr) => {{
        type Closure<'f> = Box<dyn Fn($($type),*) -> $crate::Result<()> + Send + Sync + 'f>;
        let closure: Closure = Box::new(move |$($argument),*| $body);
        Some(std::mem::transmute::<Closure, Closure<'static>>(closure))
    }};
}
pub(crate) use borrowing;
