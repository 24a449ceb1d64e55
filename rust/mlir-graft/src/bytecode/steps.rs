// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The callbacks that upgrades and downgrades have in common.

use crate::{OperationMut, Result, Verdict, context, ffi::*};
use melior::{
    Context,
    ir::{Attribute, AttributeLike},
};
use std::collections::BTreeMap;

/// An op as a file has it: before an upgrade creates it, or as a downgrade writes it.
#[derive(Debug)]
#[non_exhaustive]
pub struct StoredOp<'a> {
    /// The context that reads or writes the file.
    pub context: &'a Context,
    /// The op's full name.
    pub name: &'a str,
    /// Its inherent attributes, to change.
    pub attributes: BTreeMap<&'a str, Attribute<'a>>,
}

/// A type or an attribute as a file has it: before an upgrade creates it, or as a
/// downgrade writes it.
#[derive(Debug)]
#[non_exhaustive]
pub struct StoredKind<'a> {
    /// The context that reads or writes the file.
    pub context: &'a Context,
    /// The full name of its kind, as in `!calc.money` or `#calc.mode`.
    pub name: &'a str,
    /// The parameters that are present, to change.
    pub parameters: BTreeMap<&'a str, Attribute<'a>>,
}

type DictionaryStep = Box<
    dyn Fn(isize, *const MlirStringRef, *mut MlirAttribute, GraftVerdict) -> Result<()>
        + Send
        + Sync,
>;
type TreeStep =
    Box<dyn Fn(isize, MlirOperation, MlirRewriterBase, GraftVerdict) -> Result<()> + Send + Sync>;

pub(super) fn attributes(
    step: impl for<'a> Fn(usize, &mut StoredOp<'a>) -> Verdict<'a> + Send + Sync + 'static,
) -> DictionaryStep {
    Box::new(move |version, name, dictionary, verdict| unsafe {
        let mut op = StoredOp {
            context: context::borrow(mlirAttributeGetContext(*dictionary)),
            name: to_str(*name)?,
            attributes: read(*dictionary)?,
        };
        step(version as usize, &mut op)
            .map(|()| replace(dictionary, op.attributes))
            .or_else(|rejection| rejection.deliver(verdict))
    })
}

pub(super) fn parameters(
    step: impl for<'a> Fn(usize, &mut StoredKind<'a>) -> Verdict<'a> + Send + Sync + 'static,
) -> DictionaryStep {
    Box::new(move |version, name, dictionary, verdict| unsafe {
        let mut kind = StoredKind {
            context: context::borrow(mlirAttributeGetContext(*dictionary)),
            name: to_str(*name)?,
            parameters: read(*dictionary)?,
        };
        step(version as usize, &mut kind)
            .map(|()| replace(dictionary, kind.parameters))
            .or_else(|rejection| rejection.deliver(verdict))
    })
}

pub(super) fn ir(
    step: impl for<'a> Fn(usize, &mut OperationMut<'a>) -> Verdict<'a> + Send + Sync + 'static,
) -> TreeStep {
    Box::new(move |version, root, _, verdict| unsafe {
        step(version as usize, &mut OperationMut::from_raw(root))
            .or_else(|rejection| rejection.deliver(verdict))
    })
}

unsafe fn read<'a>(dictionary: MlirAttribute) -> Result<BTreeMap<&'a str, Attribute<'a>>> {
    (0..unsafe { mlirDictionaryAttrGetNumElements(dictionary) })
        .map(|index| unsafe {
            let entry = mlirDictionaryAttrGetElement(dictionary, index);
            to_str(mlirIdentifierStr(entry.name))
                .map(|name| (name, Attribute::from_raw(entry.attribute)))
        })
        .collect()
}

unsafe fn replace(dictionary: *mut MlirAttribute, entries: BTreeMap<&str, Attribute>) {
    unsafe {
        let context = mlirAttributeGetContext(*dictionary);
        let entries: Vec<_> = entries
            .into_iter()
            .map(|(name, value)| {
                mlirNamedAttributeGet(mlirIdentifierGet(context, string(name)), value.to_raw())
            })
            .collect();
        dictionary.write(mlirDictionaryAttrGet(
            context,
            signed(entries.len()),
            entries.as_ptr(),
        ));
    }
}
