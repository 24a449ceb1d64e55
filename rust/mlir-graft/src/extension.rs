// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Attaching models to ops that exist already.

use crate::{Op, OpView, Result, error::check, ffi::*, version::require_same_mlir};
use melior::{Context, dialect::DialectRegistry};

/// Interface models for ops that exist already: C++ ops, IRDL ops and ours.
/// Like a [`Dialect`](crate::Dialect), it belongs to no context.
///
/// MLIR never runs the verifier of an attached interface;
/// [`ModuleExt::verify`](crate::ModuleExt::verify) does.
///
/// ```
/// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
/// # let registry = DialectRegistry::new();
/// # register_all_dialects(&registry);
/// # let context = Context::new_with_registry(&registry, true);
/// use mlir_graft::{ContextExt, Extension, Interface, Op};
///
/// let bitcast = Op::new("tensor.bitcast")
///     .reify_dimension(|op, builder, _, dimension| builder.size(op.operand(0), dimension));
/// Extension::new().depends_on("arith").op(bitcast).apply(&context)?;
/// assert!(context.op_has_interface("tensor.bitcast", Interface::REIFY_SHAPES)?);
/// # Ok::<(), mlir_graft::Error>(())
/// ```
#[must_use]
pub struct Extension(pub(crate) Owned<GraftExtension>);

// Only owners change an extension, and its callbacks are `Send + Sync`.
unsafe impl Send for Extension {}
unsafe impl Sync for Extension {}

impl Extension {
    /// Starts an extension.
    pub fn new() -> Self {
        Self(unsafe { Owned::new(graftExtensionCreate(), graftExtensionDestroy) })
    }

    /// Names a dialect whose ops the models create.
    pub fn depends_on(self, dialect: &str) -> Self {
        unsafe { graftExtensionAddDependency(self.0.raw, string(dialect)) };
        self
    }

    /// Adds the models of `op` for the op of that full name. Parts, traits and
    /// verifiers are mistakes here: MLIR fixes them when an op is registered.
    pub fn op<V: OpView + 'static>(self, op: Op<V>) -> Self {
        unsafe {
            let definition = graftExtensionAddOp(self.0.raw, string(op.name()));
            op.apply(definition);
        }
        self
    }

    /// Adds the models of several ops.
    pub fn ops(self, ops: impl IntoIterator<Item = Op>) -> Self {
        ops.into_iter().fold(self, Self::op)
    }

    /// Reports the first mistake in the extension, if any.
    ///
    /// # Errors
    ///
    /// The first mistake, such as a trait, which cannot be attached.
    pub fn verify(&self) -> Result<()> {
        unsafe { check(graftExtensionVerify(self.0.raw)) }
    }

    /// Attaches each op's models in every context of the registry, once that
    /// loads the op's dialect. A refusal then becomes a diagnostic and the
    /// context's failure.
    ///
    /// # Errors
    ///
    /// Where [`verify`](Self::verify) fails. `IncompatibleLibrary` if the process has a second copy
    /// of MLIR or of the library.
    pub fn register(&self, registry: &DialectRegistry) -> Result<()> {
        require_same_mlir()?;
        unsafe { check(graftExtensionRegister(self.0.raw, registry.to_raw())) }
    }

    /// Attaches the models now. Not for use in a callback.
    ///
    /// # Errors
    ///
    /// Where [`register`](Self::register) fails, and if an op is unknown or has one of the
    /// interfaces already. No model is attached then.
    pub fn apply(&self, context: &Context) -> Result<()> {
        require_same_mlir()?;
        unsafe { check(graftExtensionApply(self.0.raw, context.to_raw())) }
    }
}

impl Default for Extension {
    fn default() -> Self {
        Self::new()
    }
}
