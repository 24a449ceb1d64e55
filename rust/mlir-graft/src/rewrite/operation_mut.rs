// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{
    Borrows, Conversion, OperationView, PatternSet, Rejection, Result, Rewriter, context,
    emitted::observe, error::check, ffi::*,
};
use melior::{Context, ir::Location};
use std::marker::PhantomData;

/// The sole right to change what is nested in an op.
///
/// A [`Pass`](crate::Pass) is given one. Elsewhere, get one from
/// [`ModuleExt::view_mut`](crate::ModuleExt::view_mut). Its changes may erase any
/// nested op, so no view survives them.
pub struct OperationMut<'a> {
    raw: MlirOperation,
    _scope: Invariant<'a>,
}

impl<'a> OperationMut<'a> {
    pub(crate) unsafe fn from_raw(raw: MlirOperation) -> Self {
        Self {
            raw,
            _scope: PhantomData,
        }
    }

    /// The op, to read until the next change.
    pub fn view(&self) -> OperationView<'_> {
        unsafe { OperationView::from_raw(self.raw) }
    }

    /// The context, for melior's constructors of types and attributes.
    pub fn context(&self) -> &'a Context {
        unsafe { context::borrow(mlirOperationGetContext(self.raw)) }
    }

    /// Rejects a nested op with `'dialect.name' op <message>`. Unlike the op's
    /// view, the rejection survives changes.
    ///
    /// # Panics
    ///
    /// If the op belongs to another context.
    pub fn reject(&self, op: OperationView, message: &str) -> Rejection<'a> {
        assert!(
            op.context() == self.context(),
            "the op belongs to another context"
        );
        let location = unsafe { Location::from_raw(op.location().to_raw()) };
        Rejection::at(location, format!("'{}' op {message}", op.name()))
    }

    /// Runs `rewrite` on the op, with a rewriter that points at the start of its first block. It
    /// changes only the op and what is nested in it.
    ///
    /// # Errors
    ///
    /// The error of `rewrite`, whose changes then stay, as do the ops that it erased. It also fails
    /// if something that was erased is still used.
    pub fn rewrite<T>(
        &mut self,
        rewrite: impl for<'r> FnOnce(OperationView<'r>, Rewriter<'r>) -> Result<T>,
    ) -> Result<T> {
        let rewriter = self.view().new_rewriter();
        unsafe {
            if let Some(block) = self
                .view()
                .regions()
                .find_map(|region| region.entry_block())
            {
                mlirRewriterBaseSetInsertionPointToStart(rewriter.raw, block.to_raw());
            }
            Rewriter::run(self.raw, rewriter.raw, rewrite)
        }
    }

    /// Applies patterns, and folds, until nothing changes or MLIR's limit is
    /// reached. Tells whether they converged. The op must be `IsolatedFromAbove`.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` unless the op is `IsolatedFromAbove`, and for a mistake in the set.
    /// `InvalidIr` if the op was left malformed. A pattern that fails, or leaves an op invalid, is
    /// undone and is an error too.
    pub fn apply_greedily(&mut self, patterns: &PatternSet<Borrows>) -> Result<bool> {
        observe(self.context(), || {
            query(false, |converged| unsafe {
                graftPatternSetApplyGreedily(patterns.0.raw, self.raw, converged)
            })
        })
    }

    /// Converts until no op is illegal.
    ///
    /// Success means that the op verifies.
    ///
    /// # Errors
    ///
    /// An op that cannot be converted is a diagnostic and an `InvalidIr`, and the IR is as it was.
    /// Patterns that leave IR invalid, or erase an op whose result stays in use, give that error
    /// too, but what they did stays. It also fails for a mistake in the conversion, and if a
    /// callback does.
    pub fn apply_partial(&mut self, conversion: &Conversion<Borrows>) -> Result<()> {
        observe(self.context(), || unsafe {
            check(graftConversionApplyPartial(conversion.0.raw, self.raw))
        })
    }

    /// Converts until every op is legal.
    ///
    /// # Errors
    ///
    /// Where [`apply_partial`](Self::apply_partial) fails, and for an op without a legality that no
    /// pattern converts.
    pub fn apply_full(&mut self, conversion: &Conversion<Borrows>) -> Result<()> {
        observe(self.context(), || unsafe {
            check(graftConversionApplyFull(conversion.0.raw, self.raw))
        })
    }
}
