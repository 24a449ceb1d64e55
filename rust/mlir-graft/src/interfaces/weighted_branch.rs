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
    ///
    /// ```
    /// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
    /// # let registry = DialectRegistry::new();
    /// # register_all_dialects(&registry);
    /// # let context = Context::new_with_registry(&registry, true);
    /// use mlir_graft::{ContextExt, Dialect, ModuleExt, Op, Trait};
    ///
    /// let fork = Op::new("fork").variadic_successor("ways").traits([Trait::Terminator]);
    /// Dialect::new("calc").op(fork.weighted_branch()).load(&context)?;
    ///
    /// let module = context.parse_module(
    ///     r#"func.func @f() {
    ///          "calc.fork"()[^hot, ^cold] <{branch_weights = array<i32: 9, 1>}> : () -> ()
    ///        ^hot: return
    ///        ^cold: return
    ///        }"#,
    /// )?;
    /// let fork = module.view().walk().find(|op| op.is("calc.fork")).unwrap();
    /// assert_eq!(fork.branch_weights()?, [9, 1]);
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn weighted_branch(self) -> Self {
        self.step(|op| unsafe { graftOpDefinitionAddWeightedBranch(op) })
    }
}

impl OperationView<'_> {
    /// A weight for each successor, or none at all.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn branch_weights(self) -> Result<Vec<u32>> {
        let weights = index::query_constants(|weights| unsafe {
            graftOperationGetBranchWeights(self.to_raw(), weights)
        })?;
        Ok(weights.into_iter().map(|weight| weight as u32).collect())
    }
}
