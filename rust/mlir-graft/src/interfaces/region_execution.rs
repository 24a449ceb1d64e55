// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! How often a region runs, and whether those runs overlap.

use crate::{Op, OpView, OperationView, Result, ffi::*};

c_enum! {
    /// How a region runs each time its op does. Bufferization writes in place by
    /// it, and allocations leave loops by it.
    RegionExecution {
        /// Any number of times, of which several may be under way at once.
        InParallel = GraftRegionRunsInParallel,
        /// Any number of times, one after another.
        InSequence = GraftRegionRunsInSequence,
        /// Once, or not at all.
        Once = GraftRegionRunsOnce,
    }
}

impl<V: OpView + 'static> Op<V> {
    /// Says how a region that has been added runs. An
    /// [`Extension`](crate::Extension) cannot.
    ///
    /// A region of which nothing is said may repeat, in parallel. It runs once if
    /// the op is no loop and its [edges](crate::RegionBranch) show no way back to it.
    ///
    /// ```
    /// use mlir_graft::{Dialect, Op, RegionExecution};
    ///
    /// let repeat = Op::new("repeat")
    ///     .region("body")
    ///     .loop_like()
    ///     .region_execution("body", RegionExecution::InSequence);
    /// Dialect::new("calc").op(repeat).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn region_execution(self, region: &str, execution: RegionExecution) -> Self {
        self.named_step(region, move |op, region| unsafe {
            graftOpDefinitionSetRegionExecution(op, region, execution as i32)
        })
    }
}

impl OperationView<'_> {
    /// What may be assumed of the region at a position, for a C++ op too.
    ///
    /// # Errors
    ///
    /// If there is no such region. `InvalidIr` if the op was left malformed. A callback's failure
    /// is returned.
    pub fn region_execution(self, region: usize) -> Result<RegionExecution> {
        query(0, |execution| unsafe {
            graftOperationGetRegionExecution(self.to_raw(), signed(region), execution)
        })?
        .try_into()
    }
}
