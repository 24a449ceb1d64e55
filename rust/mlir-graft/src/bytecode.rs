// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Versions of a dialect in bytecode.

use crate::{
    Dialect, OperationMut, Verdict,
    callback::{Model, model},
    context,
    ffi::*,
};
use melior::{
    Context,
    ir::{Attribute, AttributeLike},
};
use std::collections::BTreeMap;

model!(UpgradeModel for GraftUpgradeModel {
    upgradeAttributes(version: isize, name: *const MlirStringRef, attributes: *mut MlirAttribute, verdict: GraftVerdict);
    upgrade(version: isize, root: MlirOperation, rewriter: MlirRewriterBase, verdict: GraftVerdict);
});

/// An op as a file of an earlier version has it, before it is created.
#[derive(Debug)]
#[non_exhaustive]
pub struct StoredOp<'a> {
    /// The context that reads the file.
    pub context: &'a Context,
    /// The op's full name.
    pub name: &'a str,
    /// Its inherent attributes, to change.
    pub attributes: BTreeMap<&'a str, Attribute<'a>>,
}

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
        self.0.upgradeAttributes =
            Some(Box::new(move |version, name, dictionary, verdict| unsafe {
                let context = mlirAttributeGetContext(*dictionary);
                let entries = (0..mlirDictionaryAttrGetNumElements(*dictionary)).map(|index| {
                    let entry = mlirDictionaryAttrGetElement(*dictionary, index);
                    to_str(mlirIdentifierStr(entry.name))
                        .map(|name| (name, Attribute::from_raw(entry.attribute)))
                });
                let mut op = StoredOp {
                    context: context::borrow(context),
                    name: to_str(*name)?,
                    attributes: entries.collect::<Result<_, _>>()?,
                };
                if let Err(rejection) = upgrade(version as usize, &mut op) {
                    return rejection.deliver(verdict);
                }
                let entries = op.attributes.into_iter();
                let entries: Vec<_> = entries
                    .map(|(name, value)| {
                        mlirNamedAttributeGet(
                            mlirIdentifierGet(context, string(name)),
                            value.to_raw(),
                        )
                    })
                    .collect();
                dictionary.write(mlirDictionaryAttrGet(
                    context,
                    signed(entries.len()),
                    entries.as_ptr(),
                ));
                Ok(())
            }));
        self
    }

    /// Changes the IR once the whole file has been read, before it is verified.
    /// MLIR does not call it for a file without a version, so give a dialect
    /// version 1 from its first release.
    pub fn ir(
        mut self,
        upgrade: impl for<'a> Fn(usize, &mut OperationMut<'a>) -> Verdict<'a> + Send + Sync + 'static,
    ) -> Self {
        self.0.upgrade = Some(Box::new(move |version, root, _, verdict| unsafe {
            upgrade(version as usize, &mut OperationMut::from_raw(root))
                .or_else(|rejection| rejection.deliver(verdict))
        }));
        self
    }
}

impl Dialect {
    /// Gives the dialect a version, of 1 or more. Bytecode records it, a file of a
    /// later one is refused, and one of an earlier one is upgraded.
    ///
    /// A tool that lacks the dialect cannot read a file that has its version.
    /// Adding an optional or defaulted attribute to an op needs no new one.
    pub fn version(self, version: usize, upgrade: Upgrade) -> Self {
        unsafe { graftDialectSetVersion(self.0.raw, signed(version), &upgrade.0.into_raw()) };
        self
    }
}
