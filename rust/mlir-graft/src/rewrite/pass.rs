// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{
    OperationMut, Rejection, Result, Verdict,
    callback::{Model, model},
    error::check,
    ffi::*,
    view::view,
};
use std::{borrow::Cow, fmt::Display, str::FromStr};

view! {
    /// The options of one instance of a [`Pass`].
    PassOptions(GraftPassOptions)
}

impl<'a> PassOptions<'a> {
    /// An option's text. An undeclared name fails the callback.
    pub fn get(self, name: &str) -> Cow<'a, str> {
        String::from_utf8_lossy(unsafe { to_bytes(graftPassOptionsGet(self.raw, string(name))) })
    }

    /// An option as a `T`. With `?`, text that is none fails the pass.
    pub fn parse<T: FromStr<Err: Display>>(self, name: &str) -> Result<T, Rejection<'a>> {
        let text = self.get(name);
        text.parse().map_err(|cause| {
            Rejection::new(format!("cannot take the option {name}={text}: {cause}"))
        })
    }
}

model!(PassModel for GraftPassModel {
    run(op: MlirOperation, rewriter: MlirRewriterBase, options: GraftPassOptions, verdict: GraftVerdict);
});

/// A pass that a pipeline string can name, once it is registered.
#[must_use]
pub struct Pass(pub(crate) Owned<GraftPass>);

// Only owners change a pass, and its callback is `Send + Sync`.
unsafe impl Send for Pass {}
unsafe impl Sync for Pass {}

impl Pass {
    /// `argument` names the pass in a pipeline, as in `calc-lower`.
    ///
    /// `run` is given several ops at once, on different threads. It fails the
    /// pass with a [`Rejection`], or with an error about invalid IR, such as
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

    /// Adds the pass to MLIR's global registry, for good. Fails if another pass
    /// or a flag of `mlir-opt` has its name. It waits for running pipelines, so it
    /// is not for callbacks.
    pub fn register(&self) -> Result<()> {
        unsafe { check(graftPassRegister(self.0.raw)) }
    }
}
