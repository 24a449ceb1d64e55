// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{OperationView, Result, error::check, ffi::*};
use std::{cell::RefCell, collections::HashSet};

/// The ops that a callback has erased. They are freed only when it returns,
/// because views are `Copy` and any number of them may point into an op.
#[derive(Default)]
pub(super) struct Erasures(RefCell<Vec<MlirOperation>>);

impl Erasures {
    pub fn push(&self, op: OperationView) {
        self.0.borrow_mut().push(op.to_raw());
    }

    /// Whether any of `ops` goes, by itself or with an op that holds it.
    pub fn cover_any<'a>(&self, ops: impl Iterator<Item = OperationView<'a>>) -> bool {
        let erased: HashSet<_> = self.0.borrow().iter().map(|op| op.ptr).collect();
        ops.flat_map(OperationView::ancestors)
            .any(|op| erased.contains(&op.to_raw().ptr))
    }

    /// Frees the ops, in order, but for those that an earlier one takes with it.
    pub unsafe fn commit(self, rewriter: MlirRewriterBase) -> Result<()> {
        let mut ops = self.0.into_inner();
        if ops.len() > 1 {
            let mut gone = HashSet::new();
            ops.retain(|op| {
                let op = unsafe { OperationView::from_raw(*op) };
                !op.ancestors().any(|ancestor| gone.contains(&ancestor)) && gone.insert(op)
            });
        }
        ops.into_iter()
            .try_for_each(|op| unsafe { check(graftRewriterEraseOp(rewriter, op)) })
    }
}
