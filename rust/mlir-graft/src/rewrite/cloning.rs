// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Copying IR, in one module or between the modules of one context.

use super::pending;
use crate::{
    BlockView, Builder, Error, ErrorKind, OperationView, RegionView, Result, Rewriter, ValueView,
    error::check, ffi::*,
};
use std::marker::PhantomData;

/// What stands for each value, block and op in a copy. The originals live for `'from` and the
/// copies for `'to`, so it cannot outlast either.
pub struct Mapping<'from, 'to> {
    handle: Owned<GraftMapping>,
    _ir: PhantomData<(&'from (), &'to ())>,
}

impl<'from, 'to> Mapping<'from, 'to> {
    /// A mapping of nothing.
    pub fn new() -> Self {
        Self {
            handle: unsafe { Owned::new(graftMappingCreate(), graftMappingDestroy) },
            _ir: PhantomData,
        }
    }

    /// Makes copies use `to` in place of `from`. The types may differ.
    ///
    /// # Errors
    ///
    /// If the values belong to different contexts.
    pub fn set_value(&mut self, from: ValueView<'from>, to: ValueView<'to>) -> Result<()> {
        let (from, to) = (from.to_raw(), to.to_raw());
        unsafe { check(graftMappingSetValue(self.handle.raw, from, to)) }
    }

    /// Makes copies branch to `to` in place of `from`.
    ///
    /// # Errors
    ///
    /// If the blocks belong to different contexts.
    pub fn set_block(&mut self, from: BlockView<'from>, to: BlockView<'to>) -> Result<()> {
        let (from, to) = (from.to_raw(), to.to_raw());
        unsafe { check(graftMappingSetBlock(self.handle.raw, from, to)) }
    }

    /// What stands for a value, if it is mapped.
    pub fn value(&self, from: ValueView) -> Option<ValueView<'to>> {
        unsafe { ValueView::from_option_raw(graftMappingGetValue(self.handle.raw, from.to_raw())) }
    }

    /// What stands for a block, if it is mapped.
    pub fn block(&self, from: BlockView) -> Option<BlockView<'to>> {
        unsafe { BlockView::from_option_raw(graftMappingGetBlock(self.handle.raw, from.to_raw())) }
    }

    /// The copy of an op, if it has been copied.
    pub fn operation(&self, from: OperationView) -> Option<OperationView<'to>> {
        unsafe {
            OperationView::from_option_raw(graftMappingGetOperation(self.handle.raw, from.to_raw()))
        }
    }
}

impl Default for Mapping<'_, '_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Builder<'a> {
    /// Builds a copy of `op` and all in it, and maps each op, block and value to its copy. The op
    /// may be in another module of the context. The copy uses what `mapping` has in place of
    /// values and blocks from outside `op`, and otherwise the same ones. Symbols keep their names.
    ///
    /// # Errors
    ///
    /// It fails, changing nothing, if the copy would use anything of another module, or if an
    /// argument of a block in `op` is mapped already. It is [`Stale`](ErrorKind::Stale) if the
    /// running callback has erased something in `op`, which the copy would bring back.
    pub fn clone_with<'from>(
        self,
        op: OperationView<'from>,
        mapping: &mut Mapping<'from, 'a>,
    ) -> Result<OperationView<'a>> {
        pending::require_none_in(op, "copy the op")?;
        query(NULL_OPERATION, |copy| unsafe {
            graftRewriterClone(self.to_raw(), op.to_raw(), mapping.handle.raw, copy)
        })
        .map(|copy| unsafe { OperationView::from_raw(copy) })
    }
}

impl<'a> Rewriter<'a> {
    /// Appends copies of the blocks of `from` to `to`, reading and filling `mapping`. An argument
    /// of the first block that is mapped is left out of its copy.
    ///
    /// # Errors
    ///
    /// Fails if `to` lies in `from` or is out of reach, or if the copies would use anything of
    /// another module. It is [`Stale`](ErrorKind::Stale) if the running callback has erased
    /// something in `from`, which the copy would bring back.
    pub fn clone_region<'from>(
        self,
        from: RegionView<'from>,
        to: RegionView<'a>,
        mapping: &mut Mapping<'from, 'a>,
    ) -> Result<()> {
        pending::require_none_in_region(from, "copy the region")?;
        unsafe {
            check(graftRewriterCloneRegion(
                self.to_raw(),
                from.to_raw(),
                to.to_raw(),
                mapping.handle.raw,
            ))
        }
    }

    /// Moves `op` here from another module: this rewriter [copies](Builder::clone_with) it, and
    /// `source` erases it.
    ///
    /// # Errors
    ///
    /// It fails, and neither does anything, if the op's results are used, if `source` may not erase
    /// it, or if it uses anything of its module that is not mapped. It is
    /// [`Stale`](ErrorKind::Stale) if `source` has erased something in it.
    pub fn take_op<'from>(
        self,
        source: Rewriter<'from>,
        op: OperationView<'from>,
        mapping: &mut Mapping<'from, 'a>,
    ) -> Result<OperationView<'a>> {
        // The library's own function would free the op under its views.
        unsafe { check(graftRewriterCheckRemoval(source.to_raw(), op.to_raw())) }?;
        let is_erased = |user| source.erasures.is_some_and(|erased| erased.cover(user));
        if !op.results().flat_map(ValueView::users).all(is_erased) {
            return Err(Error::with_kind(
                ErrorKind::InvalidArgument,
                format!("cannot move '{}': its results are still used", op.name()),
            ));
        }
        let copy = self.clone_with(op, mapping)?;
        source.erase(op).map(|()| copy)
    }
}
