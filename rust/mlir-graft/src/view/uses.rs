// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! From values to the ops that use them, and back.

use crate::{OperationView, Result, ValueView, ffi::*, list};
use std::{collections::HashSet, iter};

/// One operand of one op.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Use<'a> {
    /// The op.
    pub user: OperationView<'a>,
    /// The position among its operands.
    pub index: usize,
}

impl<'a> ValueView<'a> {
    /// Whether any op uses the value.
    pub fn has_uses(self) -> bool {
        self.use_list().next().is_some()
    }

    /// Whether exactly one operand is the value.
    pub fn has_one_use(self) -> bool {
        self.use_list().take(2).count() == 1
    }

    /// The uses that the value has now, in no particular order. A rewriter may change them while
    /// you go through the list.
    pub fn uses(self) -> Vec<Use<'a>> {
        self.use_list().collect()
    }

    /// The ops that use the value now, each once, in no particular order.
    pub fn users(self) -> Vec<OperationView<'a>> {
        let mut seen = HashSet::new();
        let users = self.use_list().map(|each| each.user);
        users.filter(|&user| seen.insert(user)).collect()
    }

    /// It points into the ops' operands, which any change may move.
    fn use_list(self) -> impl Iterator<Item = Use<'a>> {
        let present = |operand: MlirOpOperand| (!operand.ptr.is_null()).then_some(operand);
        let first = present(unsafe { mlirValueGetFirstUse(self.to_raw()) });
        iter::successors(first, move |&operand| {
            present(unsafe { mlirOpOperandGetNextUse(operand) })
        })
        .map(|operand| unsafe {
            Use {
                user: OperationView::from_raw(mlirOpOperandGetOwner(operand)),
                index: mlirOpOperandGetOperandNumber(operand) as usize,
            }
        })
    }
}

impl<'a> OperationView<'a> {
    /// The values that the op, or an op in it, uses and that are defined outside it, each once.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for IR that is too deep for the thread's stack.
    pub fn captured_values(self) -> Result<Vec<ValueView<'a>>> {
        list::query_values(|out| unsafe { graftOperationGetCapturedValues(self.to_raw(), out) })
    }
}
