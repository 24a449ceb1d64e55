// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{
    Dialect, Op, OperationView, Result, Rewriter,
    callback::{Model, model},
    error::check,
    ffi::*,
};

/// In place of an op's name, stands for all ops.
pub const ANY_OP: &str = "";

model!(PatternModel for GraftPatternModel {
    rewrite(op: MlirOperation, rewriter: MlirRewriterBase);
});

fn pattern(
    rewrite: impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
) -> PatternModel {
    PatternModel {
        rewrite: Some(Box::new(move |op, rewriter| unsafe {
            Rewriter::run(op, rewriter, &rewrite)
        })),
    }
}

pub(crate) unsafe fn add_pattern(
    set: GraftPatternSet,
    root: &str,
    benefit: u16,
    rewrite: impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
) {
    unsafe {
        graftPatternSetAdd(
            set,
            string(root),
            benefit as isize,
            &pattern(rewrite).into_raw(),
        )
    }
}

impl Op {
    /// Adds a pattern for `canonicalize`, as [`PatternSet::add`] describes.
    pub fn canonicalization(
        self,
        rewrite: impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.canonicalization_with_benefit(1, rewrite)
    }

    /// Adds a pattern for `canonicalize` with another benefit than 1. Higher ones are
    /// tried first.
    pub fn canonicalization_with_benefit(
        self,
        benefit: u16,
        rewrite: impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        let model = pattern(rewrite);
        self.step(move |op| unsafe {
            graftOpDefinitionAddCanonicalization(op, benefit as isize, &model.into_raw())
        })
    }

    /// Adds a pattern that `canonicalize{disable-patterns=name}` and `enable-patterns` can
    /// select. They select all those of an op by its full name. `name` has letters,
    /// digits, `_`, `-` and `.`.
    pub fn named_canonicalization(
        self,
        name: &str,
        rewrite: impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.named_canonicalization_with_benefit(name, 1, rewrite)
    }

    /// Adds a named pattern for `canonicalize` with another benefit than 1. Higher ones
    /// are tried first.
    pub fn named_canonicalization_with_benefit(
        self,
        name: &str,
        benefit: u16,
        rewrite: impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        let model = pattern(rewrite);
        self.named_step(name, move |op, name| unsafe {
            graftOpDefinitionAddNamedCanonicalization(op, name, benefit as isize, &model.into_raw())
        })
    }
}

impl Dialect {
    /// Adds a [named pattern](Op::named_canonicalization) that `canonicalize` applies while
    /// the dialect is loaded, to any `root` that [`PatternSet::add`] takes. The dialect's
    /// name selects them all.
    pub fn canonicalization(
        self,
        name: &str,
        root: &str,
        rewrite: impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.canonicalization_with_benefit(name, root, 1, rewrite)
    }

    /// Adds a dialect-wide pattern with another benefit than 1. Higher ones are tried first.
    pub fn canonicalization_with_benefit(
        self,
        name: &str,
        root: &str,
        benefit: u16,
        rewrite: impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        let model = pattern(rewrite).into_raw();
        unsafe {
            graftDialectAddCanonicalization(
                self.0.raw,
                string(name),
                string(root),
                benefit as isize,
                &model,
            )
        };
        self
    }
}

/// Patterns for [`OperationMut::apply_greedily`](crate::OperationMut::apply_greedily).
/// Like a dialect, it belongs to no context.
#[must_use]
pub struct PatternSet(pub(crate) Owned<GraftPatternSet>);

// Only owners change a set, and its callbacks are `Send + Sync`.
unsafe impl Send for PatternSet {}
unsafe impl Sync for PatternSet {}

impl PatternSet {
    /// Starts a set.
    pub fn new() -> Self {
        Self(unsafe { Owned::new(graftPatternSetCreate(), graftPatternSetDestroy) })
    }

    /// Adds a pattern for the ops of a full name, for those that have the interface or
    /// trait of your own of that name, or for [`ANY_OP`].
    ///
    /// The rewriter points before the op. The pattern has applied if it has
    /// changed, replaced or erased anything that was there before. Otherwise it
    /// has declined, and what it built is removed. If it fails, or leaves an op
    /// that it changed invalid, all that it did is undone, and the driver fails.
    pub fn add(
        self,
        root: &str,
        rewrite: impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.add_with_benefit(root, 1, rewrite)
    }

    /// Adds a pattern with another benefit than 1. Higher ones are tried first.
    pub fn add_with_benefit(
        self,
        root: &str,
        benefit: u16,
        rewrite: impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        unsafe { add_pattern(self.0.raw, root, benefit, rewrite) };
        self
    }

    /// Reports the first mistake in the set, if any.
    pub fn verify(&self) -> Result<()> {
        unsafe { check(graftPatternSetVerify(self.0.raw)) }
    }
}

impl Default for PatternSet {
    fn default() -> Self {
        Self::new()
    }
}
