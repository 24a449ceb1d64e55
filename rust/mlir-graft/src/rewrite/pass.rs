// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{
    OperationMut, OptionInteger, OptionSet, OptionValue, PassOptions, Result, Verdict,
    callback::{Model, model},
    error::check,
    ffi::*,
    version::require_same_mlir,
};
use melior::Context;
use std::ops::RangeInclusive;

model!(PassModel for GraftPassModel {
    run(op: MlirOperation, rewriter: MlirRewriterBase, options: GraftPassOptions, verdict: GraftVerdict);
});

/// A pass, for a [`Pipeline`](crate::Pipeline) to take, or for a pipeline string to name once
/// it is loaded or registered.
///
/// ```
/// # let context = mlir_graft::melior::Context::new();
/// use mlir_graft::{ContextExt, ModuleExt, Pass};
///
/// Pass::new("calc-stamp", "Marks the module", |root, _options| {
///     Ok(root.rewrite(|root, rewriter| {
///         rewriter.set_attribute(root, "calc.seen", root.context().parse_attribute("unit")?)
///     })?)
/// })
/// .load(&context)?;
///
/// let mut module = context.parse_module("module {}")?;
/// module.run_pipeline("calc-stamp")?;
/// assert!(module.view().has_attribute("calc.seen"));
/// # Ok::<(), mlir_graft::Error>(())
/// ```
#[must_use]
pub struct Pass(pub(crate) Owned<GraftPass>);

// Only owners change a pass, and its callback is `Send + Sync`.
unsafe impl Send for Pass {}
unsafe impl Sync for Pass {}

impl Pass {
    /// `argument` names the pass in a pipeline, as in `calc-lower`.
    ///
    /// `run` is given several ops at once, on different threads. It fails the
    /// pass with a [`Rejection`](crate::Rejection), or with an error about invalid IR, such as
    /// that of a conversion. Any other error is a failure of the callback.
    pub fn new(
        argument: &str,
        description: &str,
        run: impl for<'a> Fn(&mut OperationMut<'a>, PassOptions<'a>) -> Verdict<'a>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let model = PassModel {
            run: Some(Box::new(move |op, _, options, verdict| unsafe {
                run(
                    &mut OperationMut::from_raw(op),
                    PassOptions::from_raw(options),
                )
                .or_else(|rejection| rejection.including_invalid_ir().deliver(verdict))
            })),
        };
        Self(unsafe {
            Owned::new(
                graftPassCreate(string(argument), string(description), &model.into_raw()),
                graftPassDestroy,
            )
        })
    }

    /// Makes a pass that has the options which a [`pass_options!`](crate::pass_options) struct
    /// declares, and gives `run` their values. `argument` names it, and `run` fails it, as for
    /// [`new`](Self::new).
    pub fn with_options<O: OptionSet>(
        argument: &str,
        description: &str,
        run: impl for<'a> Fn(&mut OperationMut<'a>, O) -> Verdict<'a> + Send + Sync + 'static,
    ) -> Self {
        O::declare(Self::new(argument, description, move |root, options| {
            run(root, O::read(options)?)
        }))
    }

    /// Restricts the pass to ops of this full name.
    pub fn anchor(self, op: &str) -> Self {
        unsafe { graftPassSetAnchor(self.0.raw, string(op)) };
        self
    }

    /// Names a dialect whose ops, types or attributes the pass creates.
    pub fn depends_on(self, dialect: &str) -> Self {
        unsafe { graftPassAddDependency(self.0.raw, string(dialect)) };
        self
    }

    /// Declares an option, which a pipeline sets as in `calc-lower{width=8}`.
    pub fn option(self, name: &str, description: &str, default: &str) -> Self {
        unsafe {
            graftPassAddOption(
                self.0.raw,
                string(name),
                string(description),
                string(default),
            )
        };
        self
    }

    /// Declares an option that [`PassOptions::value`] reads as a `T`. A pipeline that gives it
    /// a value which is no `T` does not parse.
    pub fn typed_option<T: OptionValue>(self, name: &str, description: &str, default: T) -> Self {
        default.declare(&self, name, description);
        self
    }

    /// Declares an integer option. A pipeline that gives it a value outside `range` does not
    /// parse, and a default outside it is a mistake in the pass.
    pub fn bounded_option<T: OptionInteger>(
        self,
        name: &str,
        description: &str,
        default: T,
        range: RangeInclusive<T>,
    ) -> Self {
        default.declare_within(&self, name, description, range);
        self
    }

    /// Gives the pass to one context, which keeps it until it is dropped. A pipeline that names
    /// it runs the pass of the context that it runs in, and fails in a context that has none.
    /// Loading the same pass again, or a registered one, does nothing.
    ///
    /// A name that is new to the process waits for running pipelines.
    ///
    /// # Errors
    ///
    /// If the pass has a mistake, and `AlreadyExists` if a stock pass, a registered one, another of
    /// this context or a flag of `mlir-opt` has its name. It is not for callbacks, and in a pass of
    /// the context it is an `InvalidArgument`.
    pub fn load(&self, context: &Context) -> Result<()> {
        require_same_mlir()?;
        unsafe { check(graftPassLoad(self.0.raw, context.to_raw())) }
    }

    /// Adds the pass to MLIR's global registry, for good. It waits for running pipelines, so it is
    /// not for callbacks.
    ///
    /// # Errors
    ///
    /// If the pass has a mistake, and if another pass, even one that a context has
    /// [loaded](Self::load), or a flag of `mlir-opt` has its name.
    pub fn register(&self) -> Result<()> {
        require_same_mlir()?;
        unsafe { check(graftPassRegister(self.0.raw)) }
    }
}
