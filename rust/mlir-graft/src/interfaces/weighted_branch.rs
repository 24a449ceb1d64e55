// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `WeightedBranchOpInterface`.

use crate::{Interface, Op, OpView, OperationView, Result, ffi::*, index};

impl Interface {
    /// `WeightedBranchOpInterface`.
    pub const WEIGHTED_BRANCH: Self = Self::stock(graftInterfaceGetWeightedBranch);
}

impl<V: OpView + 'static> Op<V> {
    /// Lets a terminator say how likely each successor is, in the optional `array<i32>`
    /// attribute `branch_weights`, which this declares unless the op does. Not all
    /// weights may be zero.
    pub fn weighted_branch(self) -> Self {
        self.step(|op| unsafe { graftOpDefinitionAddWeightedBranch(op) })
    }
}

impl OperationView<'_> {
    /// A weight for each successor, or none at all. Fails if the op lacks the interface.
    pub fn branch_weights(self) -> Result<Vec<u32>> {
        let weights = index::query_constants(|weights| unsafe {
            graftOperationGetBranchWeights(self.to_raw(), weights)
        })?;
        Ok(weights.into_iter().map(|weight| weight as u32).collect())
    }
}
