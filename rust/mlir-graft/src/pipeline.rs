// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Sequences of passes as objects.

mod cancellation;
mod run_options;

pub use cancellation::{Cancellation, check_interruption};
pub use run_options::{ANY_PASS, DumpTime, PassEvent, RunOptions};

use crate::{Error, ModuleExt, Pass, Result, emitted::observe, error::check, ffi::*};
use melior::ir::Module;
use std::{fmt, ptr, str::FromStr};

/// A sequence of passes. It belongs to no context, and several threads may run it at once.
/// It displays as text, with all the options of each pass.
///
/// ```
/// use mlir_graft::{Pass, Pipeline};
///
/// let check = Pass::new("calc-check", "Checks a function", |function, _| Ok(()));
/// let pipeline = Pipeline::new()
///     .text("symbol-dce")?
///     .nested("func.func", &Pipeline::new().pass(&check)?.text("cse")?)?;
/// assert_eq!(pipeline.to_string(), "symbol-dce,func.func(calc-check,cse)");
/// # Ok::<(), mlir_graft::Error>(())
/// ```
#[must_use]
pub struct Pipeline(pub(crate) Owned<GraftPipeline>);

// Only owners change a pipeline, and its passes are `Send + Sync`.
unsafe impl Send for Pipeline {}
unsafe impl Sync for Pipeline {}

impl Pipeline {
    /// Starts a pipeline that has no passes.
    pub fn new() -> Self {
        Self(unsafe { Owned::new(graftPipelineCreate(), graftPipelineDestroy) })
    }

    /// Appends passes by their names in `mlir-opt`, as in `cse,func.func(sccp)`. A
    /// [loaded](Pass::load) pass is looked up, and its options are checked, by each run.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for a syntax error, an unknown pass or a wrong option.
    pub fn text(self, passes: &str) -> Result<Self> {
        unsafe { check(graftPipelineAddText(self.0.raw, string(passes))) }.map(|()| self)
    }

    /// Appends a copy of a pass, which need not be registered, and whose name others may have. One
    /// with an [anchor](Pass::anchor) runs on the op if that has the name, and otherwise on those
    /// of its children that do.
    ///
    /// # Errors
    ///
    /// If the pass has a mistake.
    pub fn pass(self, pass: &Pass) -> Result<Self> {
        self.pass_with(pass, "")
    }

    /// Appends a copy of a pass as [`pass`](Self::pass) does, with options as between the braces of
    /// a pipeline, as in `width=8 fast`.
    ///
    /// # Errors
    ///
    /// If the pass has a mistake, and `InvalidArgument` for a wrong option.
    pub fn pass_with(self, pass: &Pass, options: &str) -> Result<Self> {
        let error = unsafe { graftPipelineAddPass(self.0.raw, pass.0.raw, string(options)) };
        unsafe { check(error) }.map(|()| self)
    }

    /// Appends a copy of the steps of another pipeline.
    ///
    /// # Errors
    ///
    /// None at present: the steps of `other` were checked when they were added.
    pub fn pipeline(self, other: &Self) -> Result<Self> {
        unsafe { check(graftPipelineAddPipeline(self.0.raw, other.0.raw)) }.map(|()| self)
    }

    /// Appends a copy of `nested`, to run on each child that is called `op`, several at once. The
    /// name `any` stands for each `IsolatedFromAbove` child.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` if `op` is neither an op's full name nor `any`, and if pipelines would
    /// nest more than 100 deep.
    pub fn nested(self, op: &str, nested: &Self) -> Result<Self> {
        let error = unsafe { graftPipelineAddNested(self.0.raw, string(op), nested.0.raw) };
        unsafe { check(error) }.map(|()| self)
    }

    /// Appends the stock passes that lower a module on buffers to the `llvm` dialect: `linalg`,
    /// `affine`, `scf`, `vector`, and all that `convert-to-llvm` knows,
    /// [your own dialects](crate::Dialect::conversion_to_llvm) too.
    pub fn lowering_to_llvm(self) -> Self {
        unsafe { graftPipelineAddLoweringToLlvm(self.0.raw) };
        self
    }

    /// Verifies the module and runs the passes.
    ///
    /// # Errors
    ///
    /// `InvalidIr`, with diagnostics, if the module does not verify or a pass fails. A callback's
    /// failure is returned. [`Error::pass`] names the pass.
    pub fn run(&self, module: &mut Module) -> Result<()> {
        let ptr = ptr::null_mut();
        self.run_raw(module, GraftRunOptions { ptr })
    }

    /// Verifies the module and runs the passes, watched and limited by `options`.
    ///
    /// # Errors
    ///
    /// Where [`run`](Self::run) fails, for a mistake in the options, and `Cancelled` or `TimedOut`.
    /// What passes have finished then stays done.
    pub fn run_with(&self, module: &mut Module, options: &RunOptions) -> Result<()> {
        self.run_raw(module, options.to_raw())
    }

    fn run_raw(&self, module: &mut Module, options: GraftRunOptions) -> Result<()> {
        let root = module.view();
        observe(root.context(), || unsafe {
            check(graftPipelineRun(self.0.raw, root.to_raw(), options))
        })
    }
}

impl Default for Pipeline {
    fn default() -> Self {
        Self::new()
    }
}

/// Reads the names of passes, and fails, as [`Pipeline::text`] does.
impl FromStr for Pipeline {
    type Err = Error;

    fn from_str(passes: &str) -> Result<Self> {
        Self::new().text(passes)
    }
}

impl fmt::Display for Pipeline {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (error, text) =
            collect(|append, text| unsafe { graftPipelinePrint(self.0.raw, append, text) });
        unsafe { check(error) }.map_err(|_| fmt::Error)?;
        formatter.write_str(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Pipeline {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Pipeline({self})")
    }
}
