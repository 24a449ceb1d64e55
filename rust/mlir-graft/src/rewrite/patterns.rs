// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{
    Borrows, Dialect, Op, OpView, OperationView, Result, Rewriter, TypedOp, Untyped,
    callback::{Model, borrowing, model},
    error::check,
    ffi::*,
};

/// In place of an op's name, stands for all ops.
pub const ANY_OP: &str = "";

model!(PatternModel for GraftPatternModel {
    rewrite(op: MlirOperation, rewriter: MlirRewriterBase);
});

/// The library must be done with the model before what `rewrite` borrows ends.
unsafe fn pattern<V: OpView>(
    rewrite: impl for<'a> Fn(V::At<'a>, Rewriter<'a>) -> Result<()> + Send + Sync,
) -> PatternModel {
    PatternModel {
        rewrite: unsafe {
            borrowing!(move |op: MlirOperation, rewriter: MlirRewriterBase| {
                Rewriter::run(op, rewriter, |op, rewriter| rewrite(V::wrap(op), rewriter))
            })
        },
    }
}

/// The set must be gone before what `rewrite` borrows ends.
pub(crate) unsafe fn add_pattern(
    set: GraftPatternSet,
    root: &str,
    benefit: u16,
    rewrite: impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> + Send + Sync,
) {
    unsafe {
        let model = pattern::<Untyped>(rewrite).into_raw();
        graftPatternSetAdd(set, string(root), benefit as isize, &model);
    }
}

impl<V: OpView + 'static> Op<V> {
    /// Adds a pattern for `canonicalize`, as [`PatternSet::add`] describes.
    pub fn canonicalization(
        self,
        rewrite: impl for<'a> Fn(V::At<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.canonicalization_with_benefit(1, rewrite)
    }

    /// Adds a pattern for `canonicalize` with another benefit than 1. Higher ones are
    /// tried first.
    pub fn canonicalization_with_benefit(
        self,
        benefit: u16,
        rewrite: impl for<'a> Fn(V::At<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        let model = unsafe { pattern::<V>(rewrite) };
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
        rewrite: impl for<'a> Fn(V::At<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.named_canonicalization_with_benefit(name, 1, rewrite)
    }

    /// Adds a named pattern for `canonicalize` with another benefit than 1. Higher ones
    /// are tried first.
    pub fn named_canonicalization_with_benefit(
        self,
        name: &str,
        benefit: u16,
        rewrite: impl for<'a> Fn(V::At<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        let model = unsafe { pattern::<V>(rewrite) };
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
        let model = unsafe { pattern::<Untyped>(rewrite) }.into_raw();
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
///
/// Its callbacks may [borrow](Borrows), and are dropped with it.
///
/// ```
/// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
/// # let registry = DialectRegistry::new();
/// # register_all_dialects(&registry);
/// # let context = Context::new_with_registry(&registry, true);
/// use mlir_graft::{ContextExt, ModuleExt, PatternSet};
///
/// let unsigned = PatternSet::new().add("arith.divsi", |op, rewriter| {
///     let quotient = rewriter.op("arith.divui").operands(op.operands()).build_value()?;
///     rewriter.replace(op, [quotient])
/// });
///
/// let mut module = context.parse_module(
///     "func.func @f(%x: i32, %y: i32) -> i32 {
///        %q = arith.divsi %x, %y : i32
///        return %q : i32
///      }",
/// )?;
/// module.view_mut().apply_greedily(&unsigned)?;
/// assert!(module.print()?.contains("arith.divui"));
/// # Ok::<(), mlir_graft::Error>(())
/// ```
#[must_use]
pub struct PatternSet<B = Borrows<'static>>(pub(crate) Owned<GraftPatternSet>, B);

// Only owners change a set, and its callbacks are `Send + Sync`.
unsafe impl Send for PatternSet<Borrows<'_>> {}
unsafe impl Sync for PatternSet<Borrows<'_>> {}

impl<'f> PatternSet<Borrows<'f>> {
    /// Starts a set.
    pub fn new() -> Self {
        Self(
            unsafe { Owned::new(graftPatternSetCreate(), graftPatternSetDestroy) },
            Borrows::new(),
        )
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
        rewrite: impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'f,
    ) -> Self {
        self.add_with_benefit(root, 1, rewrite)
    }

    /// Adds a pattern with another benefit than 1. Higher ones are tried first.
    pub fn add_with_benefit(
        self,
        root: &str,
        benefit: u16,
        rewrite: impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'f,
    ) -> Self {
        unsafe { add_pattern(self.0.raw, root, benefit, rewrite) };
        self
    }

    /// Adds a pattern for the op `V`, which is given its typed view. It applies as those of
    /// [`add`](Self::add) do.
    pub fn rewrite<V: TypedOp + 'static>(
        self,
        rewrite: impl for<'a> Fn(V::At<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'f,
    ) -> Self {
        self.rewrite_with_benefit::<V>(1, rewrite)
    }

    /// Adds a pattern for the op `V` with another benefit than 1. Higher ones are tried first.
    pub fn rewrite_with_benefit<V: TypedOp + 'static>(
        self,
        benefit: u16,
        rewrite: impl for<'a> Fn(V::At<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'f,
    ) -> Self {
        self.add_with_benefit(V::NAME, benefit, move |op, rewriter| {
            rewrite(V::wrap(op), rewriter)
        })
    }

    /// Reports the first mistake in the set, if any.
    ///
    /// # Errors
    ///
    /// The first mistake, such as a pattern whose root is no name.
    pub fn verify(&self) -> Result<()> {
        unsafe { check(graftPatternSetVerify(self.0.raw)) }
    }
}

impl Default for PatternSet<Borrows<'_>> {
    fn default() -> Self {
        Self::new()
    }
}
