// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{BlockView, OperationView, Result, ValueView, error::check, ffi::*};
use std::{cell::RefCell, collections::HashSet, iter};

/// An op or a block of IR that the callback is at work on.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub(super) enum Erasable<'a> {
    Op(OperationView<'a>),
    Block(BlockView<'a>),
}

impl<'a> Erasable<'a> {
    fn definer_of(value: ValueView<'a>) -> Option<Self> {
        let block = || value.argument_of().map(Self::Block);
        value.defining_op().map(Self::Op).or_else(block)
    }

    /// Itself, and the blocks and ops around it.
    fn ancestors(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |inner| match inner {
            Self::Op(op) => op.block().map(Self::Block),
            Self::Block(block) => block.parent().map(Self::Op),
        })
    }
}

/// The ops and blocks that a callback has erased. They are freed only when it returns,
/// because views are `Copy` and any number of them may point into one.
#[derive(Default)]
pub(super) struct Erasures(RefCell<Vec<Erasable<'static>>>);

impl Erasures {
    pub fn push(&self, erased: Erasable) {
        // Nothing is freed before `commit`, which consumes the list.
        self.0.borrow_mut().push(match erased {
            Erasable::Op(op) => Erasable::Op(unsafe { OperationView::from_raw(op.to_raw()) }),
            Erasable::Block(block) => {
                Erasable::Block(unsafe { BlockView::from_raw(block.to_raw()) })
            }
        });
    }

    /// Whether `op` goes, by itself or with what holds it. It is quick for a recent erasure.
    pub fn cover(&self, op: OperationView) -> bool {
        let around: Vec<_> = Erasable::Op(op).ancestors().collect();
        let erased = self.0.borrow();
        erased.iter().rev().any(|each| around.contains(each))
    }

    /// Whether any of `values` goes with an op or a block.
    pub fn cover_any(&self, values: &[ValueView]) -> bool {
        let erased: HashSet<_> = self.0.borrow().iter().copied().collect();
        values
            .iter()
            .filter_map(|&value| Erasable::definer_of(value))
            .flat_map(Erasable::ancestors)
            .any(|each| erased.contains(&each))
    }

    /// Frees the ops and blocks, in order, but for those that an earlier one takes with it.
    pub unsafe fn commit(self, rewriter: MlirRewriterBase) -> Result<()> {
        let mut erased = self.0.into_inner();
        if erased.len() > 1 {
            let mut gone = HashSet::new();
            erased.retain(|&each| {
                !each.ancestors().any(|outer| gone.contains(&outer)) && gone.insert(each)
            });
        }
        erased.into_iter().try_for_each(|each| unsafe {
            check(match each {
                Erasable::Op(op) => graftRewriterEraseOp(rewriter, op.to_raw()),
                Erasable::Block(block) => graftRewriterEraseBlock(rewriter, block.to_raw()),
            })
        })
    }
}
