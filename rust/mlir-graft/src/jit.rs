// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Running a module in this process.

mod function;
mod options;

pub use function::JitFunction;
pub use options::JitOptions;

use crate::{ModuleExt, Result, emitted::observe, ffi::*};
use melior::ir::Module;
use std::ptr;

/// A module that is compiled for this machine. It outlives its module and its context, and is
/// for any number of threads. The code is freed once its functions have been dropped too.
///
/// ```
/// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
/// # let registry = DialectRegistry::new();
/// # register_all_dialects(&registry);
/// # let context = Context::new_with_registry(&registry, true);
/// use mlir_graft::{ContextExt, Jit};
///
/// let module = context.parse_module(
///     "func.func @add(%a: i32, %b: i32) -> i32 {
///        %sum = arith.addi %a, %b : i32
///        return %sum : i32
///      }",
/// )?;
/// // SAFETY: An addition is defined for all arguments, and touches no memory.
/// let jit = unsafe { Jit::new(&module) }?;
/// let sum: i32 = jit.function("add")?.call((40, 2))?;
/// assert_eq!(sum, 42);
/// # Ok::<(), mlir_graft::Error>(())
/// ```
pub struct Jit(Owned<GraftJit>);

// Nothing changes it, and its host functions are `Send + Sync`.
unsafe impl Send for Jit {}
unsafe impl Sync for Jit {}

impl Jit {
    /// Lowers a copy of the module by [`lowering_to_llvm`](crate::Pipeline::lowering_to_llvm), and
    /// compiles it.
    ///
    /// # Errors
    ///
    /// Where [`Target::emit`](crate::Target::emit) fails, and `NotFound` for a function that the
    /// module uses and nothing defines.
    ///
    /// # Safety
    ///
    /// The module becomes native code of this process, which may run from now on. Calls are
    /// checked against their signatures, and no further. So, in its initializers and in each call
    /// that the program makes, on whatever threads, the code must:
    ///
    /// - have defined behaviour: no index out of bounds, division by zero or data race. A failed
    ///   `cf.assert` is defined, so code that asserts what it needs is safe for any arguments.
    /// - write to no buffer that is passed by `&` or is a constant global, nor lend one to a host
    ///   function that takes it by `&mut`. It must not free an argument, or use it after the call.
    /// - return, and pass to host functions, only buffers that are live and initialized, and
    ///   that nothing else changes while Rust has them. A `bool` there is 0 or 1.
    /// - return only buffers that are views of arguments or of globals, or that the caller may
    ///   free.
    pub unsafe fn new(module: &Module) -> Result<Self> {
        unsafe { Self::with_options(module, &JitOptions::new()) }
    }

    /// Lowers a copy of the module and compiles it, as `options` say.
    ///
    /// # Errors
    ///
    /// Where [`new`](Self::new) fails, and for a mistake in the options.
    ///
    /// # Safety
    ///
    /// The module, as it is lowered, and the libraries that the options name must keep the rules
    /// of [`new`](Self::new).
    pub unsafe fn with_options(module: &Module, options: &JitOptions) -> Result<Self> {
        let (root, ptr) = (module.view(), ptr::null_mut());
        observe(root.context(), || {
            query(GraftJit { ptr }, |jit| unsafe {
                graftJitCreate(root.to_raw(), options.0.raw, jit)
            })
        })
        .map(|raw| Self(unsafe { Owned::new(raw, graftJitDestroy) }))
    }

    /// Finds a public function, or fails with `NotFound`.
    ///
    /// Its signature is the one that it had before it was lowered, if that has only scalars and
    /// memrefs of them. Otherwise it is the lowered one, if that has only numbers, and otherwise
    /// the function is `Unsupported`.
    ///
    /// # Errors
    ///
    /// `NotFound` if there is no such function, and `Unsupported` for a signature that cannot be
    /// called.
    pub fn function(&self, name: &str) -> Result<JitFunction> {
        let ptr = ptr::null_mut();
        let raw = query(GraftJitFunction { ptr }, |function| unsafe {
            graftJitGetFunction(self.0.raw, string(name), function)
        })?;
        unsafe { JitFunction::from_raw(raw, name) }
    }
}
