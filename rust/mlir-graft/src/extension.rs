// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Attaching models to ops that exist already.

use crate::{Op, OpView, Result, error::check, ffi::*};
use melior::{Context, dialect::DialectRegistry};

/// Interface models for ops that exist already: C++ ops, IRDL ops and ours.
/// Like a [`Dialect`](crate::Dialect), it belongs to no context.
///
/// MLIR never runs the verifier of an attached interface;
/// [`ModuleExt::verify`](crate::ModuleExt::verify) does.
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
    pub fn verify(&self) -> Result<()> {
        unsafe { check(graftExtensionVerify(self.0.raw)) }
    }

    /// Attaches each op's models in every context of the registry, once that
    /// loads the op's dialect. A refusal then becomes a diagnostic and the
    /// context's failure.
    pub fn register(&self, registry: &DialectRegistry) -> Result<()> {
        unsafe { check(graftExtensionRegister(self.0.raw, registry.to_raw())) }
    }

    /// Attaches the models now. Fails, attaching none, if an op is unknown or
    /// has one of the interfaces already. Not for use in a callback.
    pub fn apply(&self, context: &Context) -> Result<()> {
        unsafe { check(graftExtensionApply(self.0.raw, context.to_raw())) }
    }
}

impl Default for Extension {
    fn default() -> Self {
        Self::new()
    }
}
