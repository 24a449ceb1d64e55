// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{
    Pipeline,
    callback::{Model, model},
    ffi::*,
    native::HostFunction,
};
use std::path::Path;

model!(HostFunctionModel for GraftHostFunctionModel {
    call(arguments: GraftNativeValues, results: GraftNativeValues);
});

/// How a [`Jit`](crate::Jit) compiles, and what its code may call. They keep their first mistake,
/// which compiling then reports.
#[must_use]
pub struct JitOptions(pub(super) Owned<GraftJitOptions>);

// Only owners change them, and their callbacks are `Send + Sync`.
unsafe impl Send for JitOptions {}
unsafe impl Sync for JitOptions {}

impl JitOptions {
    /// Starts with the stock lowering, at level 2.
    pub fn new() -> Self {
        Self(unsafe { Owned::new(graftJitOptionsCreate(), graftJitOptionsDestroy) })
    }

    /// Says how much LLVM optimises. A level above 3 is a mistake.
    pub fn level(self, level: usize) -> Self {
        unsafe { graftJitOptionsSetLevel(self.0.raw, signed(level)) };
        self
    }

    /// Takes a copy of a pipeline, to run in place of [`Pipeline::lowering_to_llvm`].
    pub fn lowering(self, lowering: &Pipeline) -> Self {
        unsafe { graftJitOptionsSetLowering(self.0.raw, lowering.0.raw) };
        self
    }

    /// Names a shared library that has functions which the module declares. Those of the
    /// process, such as `malloc`, and of MLIR's `mlir_c_runner_utils` need none. Compiling loads
    /// it for good, or else fails with `InputOutput`.
    pub fn library(self, file: impl AsRef<Path>) -> Self {
        unsafe { graftJitOptionsAddLibrary(self.0.raw, path(file.as_ref())) };
        self
    }

    /// Gives a body to the function `name`, if the module declares it.
    ///
    /// If `function` returns an error, panics or does not fit the declaration, the compiled code
    /// is abandoned without unwinding, and what it has allocated leaks. Its call then returns the
    /// error, or resumes the panic. On a thread that the compiled code has started there is no
    /// such call, and the process ends.
    ///
    /// ```
    /// use mlir_graft::{Error, JitOptions};
    ///
    /// let options = JitOptions::new()
    ///     .host_function("total", |values: &[f64]| values.iter().sum::<f64>())
    ///     .host_function("divide", |a: i64, b: i64| {
    ///         a.checked_div(b).ok_or_else(|| Error::new("division by zero"))
    ///     });
    /// ```
    pub fn host_function<S>(self, name: &str, function: impl HostFunction<S>) -> Self {
        let model = HostFunctionModel {
            call: Some(Box::new(move |arguments, results| unsafe {
                function.invoke(arguments, results)
            })),
        };
        unsafe { graftJitOptionsAddHostFunction(self.0.raw, string(name), &model.into_raw()) };
        self
    }
}

impl Default for JitOptions {
    fn default() -> Self {
        Self::new()
    }
}
