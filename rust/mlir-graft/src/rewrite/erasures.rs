// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{BlockView, OperationView, Result, Trait, ValueView, error::check, ffi::*};
use std::{
    cell::{RefCell, RefMut},
    collections::HashSet,
    hash::{BuildHasherDefault, DefaultHasher},
    iter,
};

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

    /// For the lists of [`Erasures`]. Nothing is freed before `commit`, which consumes them.
    fn unbound(self) -> Erasable<'static> {
        match self {
            Self::Op(op) => Erasable::Op(unsafe { OperationView::from_raw(op.to_raw()) }),
            Self::Block(block) => Erasable::Block(unsafe { BlockView::from_raw(block.to_raw()) }),
        }
    }

    fn is_control_flow(self) -> bool {
        match self {
            Self::Op(op) => op.has_trait(Trait::Terminator) || op.successors().len() > 0,
            Self::Block(_) => true,
        }
    }

    /// Itself, and the blocks and ops around it.
    fn ancestors(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |inner| match inner {
            Self::Op(op) => op.block().map(Self::Block),
            Self::Block(block) => block.parent().map(Self::Op),
        })
    }
}

/// Its hasher is free to make, as most callbacks never fill one.
type Set = HashSet<Erasable<'static>, BuildHasherDefault<DefaultHasher>>;

/// The ops and blocks that a callback has erased. They are freed only when it returns,
/// because views are `Copy` and any number of them may point into one.
#[derive(Default)]
pub(super) struct Erasures {
    in_order: RefCell<Vec<Erasable<'static>>>,
    /// So many of them, as a set. Like `holders`, it is filled only when asked.
    members: RefCell<(usize, Set)>,
    holders: RefCell<Holders>,
}

/// The ops and blocks around the first `known` erasures.
#[derive(Default)]
struct Holders {
    known: usize,
    of_any: Set,
    of_control_flow: Set,
}

impl Erasures {
    pub fn push(&self, erased: Erasable) {
        self.in_order.borrow_mut().push(erased.unbound());
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.in_order.borrow().is_empty()
    }

    /// Says that ops have moved, and so maybe erased ones.
    pub fn note_move(&self) {
        self.holders.take();
    }

    /// Whether it is itself erased.
    pub fn contain(&self, part: Erasable) -> bool {
        let (in_order, mut members) = (self.in_order.borrow(), self.members.borrow_mut());
        let (known, set) = &mut *members;
        set.extend(&in_order[*known..]);
        *known = in_order.len();
        set.contains(&part.unbound())
    }

    /// Whether `op` goes, by itself or with what holds it.
    pub fn cover(&self, op: OperationView) -> bool {
        Erasable::Op(op).ancestors().any(|each| self.contain(each))
    }

    /// Whether any of `values` goes with an op or a block.
    pub fn cover_any(&self, values: &[ValueView]) -> bool {
        values
            .iter()
            .filter_map(|&value| Erasable::definer_of(value))
            .flat_map(Erasable::ancestors)
            .any(|each| self.contain(each))
    }

    /// Whether anything in `holder` is erased.
    pub fn lie_in(&self, holder: Erasable) -> bool {
        self.holders().of_any.contains(&holder.unbound())
    }

    /// Whether a block or a terminator in `op` is erased.
    pub fn change_control_flow_in(&self, op: OperationView) -> bool {
        let holder = Erasable::Op(op).unbound();
        self.holders().of_control_flow.contains(&holder)
    }

    fn holders(&self) -> RefMut<'_, Holders> {
        let (in_order, mut holders) = (self.in_order.borrow(), self.holders.borrow_mut());
        for erased in &in_order[holders.known..] {
            holders.of_any.extend(erased.ancestors().skip(1));
            if erased.is_control_flow() {
                holders.of_control_flow.extend(erased.ancestors().skip(1));
            }
        }
        holders.known = in_order.len();
        holders
    }

    /// Frees the ops and blocks, in order, but for those that an earlier one takes with it.
    pub unsafe fn commit(self, rewriter: MlirRewriterBase) -> Result<()> {
        let mut erased = self.in_order.into_inner();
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
