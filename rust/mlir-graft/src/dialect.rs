// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Defining a dialect.

use crate::{Op, OpView, Result, error::check, ffi::*, version::require_same_mlir};
use melior::{Context, dialect::DialectRegistry};

/// A dialect's definition. It belongs to no context: any number of contexts, on
/// any threads, can load it, and it can be dropped afterwards.
///
/// The first mistake in it is reported when it is verified, registered or
/// loaded.
///
/// ```
/// use mlir_graft::{ContextExt, Dialect, Op, melior};
///
/// let calc = Dialect::new("calc").op(Op::new("nop").format("attr-dict").pure());
/// let context = melior::Context::new();
/// calc.load(&context)?;
/// context.parse_module("calc.nop")?;
///
/// assert!(calc.op(Op::new("nop")).verify().is_err());
/// # Ok::<(), mlir_graft::Error>(())
/// ```
#[must_use]
pub struct Dialect(pub(crate) Owned<GraftDialect>, String);

// Only owners change a definition, and its callbacks are `Send + Sync`.
unsafe impl Send for Dialect {}
unsafe impl Sync for Dialect {}

impl Dialect {
    /// Starts a dialect.
    pub fn new(name: &str) -> Self {
        let raw = unsafe { Owned::new(graftDialectCreate(string(name)), graftDialectDestroy) };
        Self(raw, name.to_owned())
    }

    pub(crate) fn name(&self) -> &str {
        &self.1
    }

    /// Names a dialect whose ops, types or attributes this one's definitions
    /// and callbacks create. It is loaded first, from the context's registry.
    pub fn depends_on(self, dialect: &str) -> Self {
        unsafe { graftDialectAddDependency(self.0.raw, string(dialect)) };
        self
    }

    /// Adds an op. The name of one from [`Op::new`] leaves out the dialect's: `div` for
    /// `calc.div`. A typed op of another dialect is a mistake.
    pub fn op<V: OpView + 'static>(self, op: Op<V>) -> Self {
        self.define_op(op, graftDialectAddOp)
    }

    /// Applies `op` to the definition that `find` gives for its name.
    pub(crate) fn define_op<V: OpView + 'static>(
        self,
        op: Op<V>,
        find: unsafe extern "C" fn(GraftDialect, MlirStringRef) -> GraftOpDefinition,
    ) -> Self {
        match op.mnemonic(self.name()) {
            Ok(name) => unsafe {
                let definition = find(self.0.raw, string(name));
                op.apply(definition);
            },
            Err(mistake) => self.report_mistake(&mistake),
        }
        self
    }

    pub(crate) fn report_mistake(&self, message: &str) {
        unsafe { graftDialectAddMistake(self.0.raw, string(message)) }
    }

    /// Adds several ops. Typed ones go in as [`Op::untyped`].
    pub fn ops(self, ops: impl IntoIterator<Item = Op>) -> Self {
        ops.into_iter().fold(self, Self::op)
    }

    /// Reports the first mistake in the definition, if any.
    ///
    /// # Errors
    ///
    /// The first mistake, such as a name that is taken or a format that does not fit its op.
    pub fn verify(&self) -> Result<()> {
        unsafe { check(graftDialectVerify(self.0.raw)) }
    }

    /// Adds the dialect to a registry, whose contexts load it on demand. A
    /// problem that shows only then, such as a missing dependency, becomes a
    /// diagnostic and that context's failure.
    ///
    /// # Errors
    ///
    /// Where [`verify`](Self::verify) fails, and if another dialect of the registry has its name.
    /// `IncompatibleLibrary` if the process has a second copy of MLIR or of the library. The
    /// registry is then unchanged.
    pub fn register(&self, registry: &DialectRegistry) -> Result<()> {
        require_same_mlir()?;
        unsafe { check(graftDialectRegister(self.0.raw, registry.to_raw())) }
    }

    /// Loads the dialect into a context now. Not for use in a callback.
    ///
    /// # Errors
    ///
    /// Where [`register`](Self::register) fails, if a dependency is missing, and if the context has
    /// met one of the ops as an unregistered op.
    pub fn load(&self, context: &Context) -> Result<()> {
        require_same_mlir()?;
        unsafe { check(graftDialectLoad(self.0.raw, context.to_raw())) }
    }
}
