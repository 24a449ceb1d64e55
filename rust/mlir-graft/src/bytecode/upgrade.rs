// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::steps;
use crate::{
    Dialect, OperationMut, StoredKind, StoredOp, Verdict,
    callback::{Model, model},
    ffi::*,
};

model!(UpgradeModel for GraftUpgradeModel {
    upgradeAttributes(version: isize, name: *const MlirStringRef, attributes: *mut MlirAttribute, verdict: GraftVerdict);
    upgrade(version: isize, root: MlirOperation, rewriter: MlirRewriterBase, verdict: GraftVerdict);
    upgradeParameters(version: isize, name: *const MlirStringRef, parameters: *mut MlirAttribute, verdict: GraftVerdict);
});

/// How to read files of a dialect's earlier versions. Each callback is given the
/// file's version, and refuses the file by a rejection.
#[derive(Default)]
#[must_use]
pub struct Upgrade(UpgradeModel);

impl Upgrade {
    /// Reads them as they are.
    pub fn new() -> Self {
        Self::default()
    }

    /// Changes each op that was stored with inherent attributes.
    pub fn attributes(
        mut self,
        upgrade: impl for<'a> Fn(usize, &mut StoredOp<'a>) -> Verdict<'a> + Send + Sync + 'static,
    ) -> Self {
        self.0.upgradeAttributes = Some(steps::attributes(upgrade));
        self
    }

    /// Changes each type and attribute that was stored by its parameters, as all are
    /// in a dialect with a version. It may be asked about one several times.
    pub fn parameters(
        mut self,
        upgrade: impl for<'a> Fn(usize, &mut StoredKind<'a>) -> Verdict<'a> + Send + Sync + 'static,
    ) -> Self {
        self.0.upgradeParameters = Some(steps::parameters(upgrade));
        self
    }

    /// Changes the IR once the whole file has been read, before it is verified. An op
    /// whose segment sizes no longer fit its definition must be given new ones, or be
    /// replaced.
    ///
    /// MLIR does not call it for a file without a version, so give a dialect
    /// version 1 from its first release.
    pub fn ir(
        mut self,
        upgrade: impl for<'a> Fn(usize, &mut OperationMut<'a>) -> Verdict<'a> + Send + Sync + 'static,
    ) -> Self {
        self.0.upgrade = Some(steps::ir(upgrade));
        self
    }
}

impl Dialect {
    /// Gives the dialect a version, of 1 or more. Bytecode records it, a file of a
    /// later one is refused, and one of an earlier one is upgraded.
    ///
    /// A tool that lacks the dialect cannot read a file that has its version.
    /// Adding an optional or defaulted attribute or parameter needs no new one.
    pub fn version(self, version: usize, upgrade: Upgrade) -> Self {
        unsafe { graftDialectSetVersion(self.0.raw, signed(version), &upgrade.0.into_raw()) };
        self
    }
}
