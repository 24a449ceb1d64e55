// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Verifying a dialect's discardable attributes, wherever they stand.

use crate::{
    Dialect, OperationView, Result, Verdict,
    callback::{Model, model},
    ffi::*,
};
use melior::ir::Attribute;

model!(VerifierModel for GraftAttributeVerifierModel {
    verifyOnOp(op: MlirOperation, name: MlirIdentifier, value: MlirAttribute, verdict: GraftVerdict);
    verifyOnArgument(op: MlirOperation, argument: isize, name: MlirIdentifier, value: MlirAttribute, verdict: GraftVerdict);
    verifyOnResult(op: MlirOperation, result: isize, name: MlirIdentifier, value: MlirAttribute, verdict: GraftVerdict);
});

/// A callback gets the attribute's name, with the dialect's prefix, and its value.
/// Several run in order, until one rejects.
impl Dialect {
    /// Verifies the dialect's attributes, such as `calc.note`, on an op of any dialect.
    /// It runs once the op's own rules hold, before the ops in its regions are verified.
    pub fn op_attribute_verifier(
        self,
        verify: impl for<'a> Fn(OperationView<'a>, &str, Attribute<'a>) -> Verdict<'a>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let verify = positional(move |op, _, name, value| verify(op, name, value));
        self.attribute_verifier(VerifierModel {
            verifyOnOp: Some(Box::new(move |op, name, value, verdict| {
                verify(op, 0, name, value, verdict)
            })),
            ..VerifierModel::default()
        })
    }

    /// Verifies the dialect's attributes on the argument at a position of a function.
    pub fn argument_attribute_verifier(
        self,
        verify: impl for<'a> Fn(OperationView<'a>, usize, &str, Attribute<'a>) -> Verdict<'a>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.attribute_verifier(VerifierModel {
            verifyOnArgument: Some(Box::new(positional(verify))),
            ..VerifierModel::default()
        })
    }

    /// Verifies the dialect's attributes on the result at a position of a function.
    pub fn result_attribute_verifier(
        self,
        verify: impl for<'a> Fn(OperationView<'a>, usize, &str, Attribute<'a>) -> Verdict<'a>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.attribute_verifier(VerifierModel {
            verifyOnResult: Some(Box::new(positional(verify))),
            ..VerifierModel::default()
        })
    }

    fn attribute_verifier(self, model: VerifierModel) -> Self {
        unsafe { graftDialectAddAttributeVerifier(self.0.raw, &model.into_raw()) };
        self
    }
}

fn positional(
    verify: impl for<'a> Fn(OperationView<'a>, usize, &str, Attribute<'a>) -> Verdict<'a>,
) -> impl Fn(MlirOperation, isize, MlirIdentifier, MlirAttribute, GraftVerdict) -> Result<()> {
    move |op, position, name, value, verdict| unsafe {
        let name = String::from_utf8_lossy(to_bytes(mlirIdentifierStr(name)));
        verify(
            OperationView::from_raw(op),
            position as usize,
            &name,
            Attribute::from_raw(value),
        )
        .or_else(|rejection| rejection.deliver(verdict))
    }
}
