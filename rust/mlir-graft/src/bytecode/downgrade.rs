// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::steps;
use crate::{
    Dialect, OperationMut, StoredKind, StoredOp, Verdict,
    callback::{Model, model},
    ffi::*,
};

model!(DowngradeModel for GraftDowngradeModel {
    downgrade(version: isize, root: MlirOperation, rewriter: MlirRewriterBase, verdict: GraftVerdict);
    downgradeAttributes(version: isize, name: *const MlirStringRef, attributes: *mut MlirAttribute, verdict: GraftVerdict);
    downgradeParameters(version: isize, name: *const MlirStringRef, parameters: *mut MlirAttribute, verdict: GraftVerdict);
});

/// How to write files for a dialect's earlier versions: the steps of an
/// [`Upgrade`](crate::Upgrade) in reverse. Each callback is given the file's version,
/// and refuses to write the file by a rejection.
#[derive(Default)]
#[must_use]
pub struct Downgrade(DowngradeModel);

impl Downgrade {
    /// Writes files that differ only in their version.
    pub fn new() -> Self {
        Self::default()
    }

    /// Changes a copy of the IR, before anything is written. It need not stay valid.
    pub fn ir(
        mut self,
        downgrade: impl for<'a> Fn(usize, &mut OperationMut<'a>) -> Verdict<'a> + Send + Sync + 'static,
    ) -> Self {
        self.0.downgrade = Some(steps::ir(downgrade));
        self
    }

    /// Changes the ops that declare attributes or segment sizes. It is asked once
    /// about those that are alike.
    pub fn attributes(
        mut self,
        downgrade: impl for<'a> Fn(usize, &mut StoredOp<'a>) -> Verdict<'a> + Send + Sync + 'static,
    ) -> Self {
        self.0.downgradeAttributes = Some(steps::attributes(downgrade));
        self
    }

    /// Changes each type and attribute of the dialect.
    pub fn parameters(
        mut self,
        downgrade: impl for<'a> Fn(usize, &mut StoredKind<'a>) -> Verdict<'a> + Send + Sync + 'static,
    ) -> Self {
        self.0.downgradeParameters = Some(steps::parameters(downgrade));
        self
    }
}

impl Dialect {
    /// Lets [`to_bytecode_for`](crate::ModuleExt::to_bytecode_for) write the dialect's
    /// versions from `oldest_version` on.
    pub fn downgrade(self, oldest_version: usize, downgrade: Downgrade) -> Self {
        let model = downgrade.0.into_raw();
        unsafe { graftDialectSetDowngrade(self.0.raw, signed(oldest_version), &model) };
        self
    }
}
