// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Walks over nested ops. They are iterators, so `find` or `break` stops them.

use crate::{BlockView, OperationView, RegionView};
use std::iter;

impl<'a> OperationView<'a> {
    /// The op and all ops nested in it, in pre-order.
    pub fn walk(self) -> impl Iterator<Item = Self> {
        self.walk_skipping(|_| false)
    }

    /// The op and the ops nested in it, in pre-order, without entering the nested ones for which
    /// `skip` is true. Those are still visited, and the op itself is always entered.
    pub fn walk_skipping(self, mut skip: impl FnMut(Self) -> bool) -> impl Iterator<Item = Self> {
        let mut pending = vec![self];
        iter::from_fn(move || {
            let op = pending.pop()?;
            if op == self || !skip(op) {
                let first_child = pending.len();
                pending.extend(op.children());
                pending[first_child..].reverse();
            }
            Some(op)
        })
    }

    /// The op and all ops nested in it, each after those that it holds.
    pub fn walk_post_order(self) -> impl Iterator<Item = Self> {
        let mut pending = vec![(self, false)];
        iter::from_fn(move || {
            loop {
                let (op, is_entered) = pending.pop()?;
                if is_entered {
                    return Some(op);
                }
                pending.push((op, true));
                let first_child = pending.len();
                pending.extend(op.children().map(|child| (child, false)));
                pending[first_child..].reverse();
            }
        })
    }

    fn children(self) -> impl Iterator<Item = OperationView<'a>> {
        self.regions()
            .flat_map(RegionView::blocks)
            .flat_map(BlockView::operations)
    }
}
