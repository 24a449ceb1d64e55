// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{Error, ErrorKind, OperationView, Result, error::check, ffi::*};
use std::{cell::RefCell, collections::HashSet};

/// The ops that a callback has erased. They are freed only when it returns,
/// because views are `Copy` and any number of them may point into an op.
#[derive(Default)]
pub(super) struct Erasures(RefCell<Vec<MlirOperation>>);

impl Erasures {
    pub fn push(&self, op: OperationView) {
        self.0.borrow_mut().push(op.to_raw());
    }

    /// Whether `op` goes, by itself or with an op that holds it.
    pub fn covers(&self, op: OperationView) -> bool {
        self.0.borrow().iter().any(|erased| {
            op.ancestors()
                .any(|ancestor| ancestor.to_raw().ptr == erased.ptr)
        })
    }

    /// Frees the ops, in order. They must lie strictly inside `scope`, if there is one.
    pub unsafe fn commit(
        self,
        rewriter: MlirRewriterBase,
        scope: Option<OperationView>,
    ) -> Result<()> {
        let requested = self.0.into_inner();
        if requested.is_empty() {
            return Ok(());
        }
        let (mut gone, mut ops) = (HashSet::new(), Vec::new());
        for op in requested
            .into_iter()
            .map(|op| unsafe { OperationView::from_raw(op) })
        {
            if scope.is_some_and(|scope| !op.ancestors().skip(1).any(|ancestor| ancestor == scope))
            {
                let message = format!(
                    "cannot erase '{}': it is not inside what is being rewritten",
                    op.name()
                );
                return Err(Error::with_kind(ErrorKind::InvalidArgument, message));
            }
            if !op.ancestors().any(|ancestor| gone.contains(&ancestor)) {
                gone.insert(op);
                ops.push(op.to_raw());
            }
        }
        ops.into_iter()
            .try_for_each(|op| unsafe { check(graftRewriterEraseOp(rewriter, op)) })
    }
}
