// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Normal forms: attributes that name a property of IR, and check it.

use crate::{
    AttributeEditor, Callback, Interface, Kind, Op, OpView, OperationView, Parameters, Result,
    Verdict,
    callback::{Model, model, view_of},
    error::check,
    ffi::*,
    list,
    version::require_same_mlir,
};
use melior::{dialect::DialectRegistry, ir::Attribute};

model!(NormalFormModel for GraftNormalFormModel {
    check(form: MlirAttribute, op: MlirOperation, verdict: GraftVerdict);
});

impl Kind {
    /// Makes a kind of attribute a normal form, with its check on an op.
    ///
    /// A rejection is definite unless it is
    /// [`silenceable`](crate::Rejection::silenceable). The check may set the
    /// op's discardable attributes. The dialect then also does what
    /// [`register_normal_forms`] does.
    pub fn normal_form(
        self,
        holds: impl for<'a> Fn(Parameters<'a>, AttributeEditor<'a>) -> Verdict<'a>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let model = NormalFormModel {
            check: Some(Box::new(move |form, op, verdict| unsafe {
                holds(
                    Parameters::from_raw(graftAttributeGetParameters(form)),
                    AttributeEditor::from_raw(op),
                )
                .or_else(|rejection| rejection.deliver(verdict))
            })),
        };
        self.step(|kind| unsafe { graftKindDefinitionAddNormalForm(kind, &model.into_raw()) })
    }
}

impl Interface {
    /// `NormalFormCheckedOpInterface`.
    pub const FORM_GUARANTEE: Self = Self::stock(graftInterfaceGetFormGuarantee);
}

model!(GuaranteeModel for GraftFormGuaranteeModel {
    getNormalForms(op: MlirOperation, forms: GraftAttributeList);
});

impl<V: OpView + 'static> Op<V> {
    /// Gives the normal forms that the op guarantees. Its verifier checks them,
    /// after the ops in its regions, and handles need not check them again.
    pub fn guaranteed_forms(
        self,
        forms: impl for<'a> Callback<V::At<'a>, Result<Vec<Attribute<'a>>>> + Send + Sync + 'static,
    ) -> Self {
        let model = GuaranteeModel {
            getNormalForms: Some(Box::new(move |op, out| unsafe {
                forms(view_of::<V>(op)).map(|forms| list::set_attributes(out, forms))
            })),
        };
        self.model(graftOpDefinitionAddFormGuarantee, model)
    }
}

impl<'a> OperationView<'a> {
    /// The normal forms that the op guarantees.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn guaranteed_forms(self) -> Result<Vec<Attribute<'a>>> {
        query(list::new_attributes([]), |forms| unsafe {
            graftOperationGetGuaranteedForms(self.to_raw(), forms.raw)
        })
        .map(|forms| unsafe { list::attributes(forms.raw) })
    }
}

/// Checks forms on ops, op by op, with no script and no diagnostic.
///
/// # Errors
///
/// A definite failure ends the check, and is `InvalidIr`. Otherwise the first silenceable one is
/// `Silenceable`. `InvalidArgument` for an attribute that is no form, two forms of one kind, or
/// several contexts.
pub fn check_normal_forms<'a>(
    forms: impl IntoIterator<Item = Attribute<'a>>,
    ops: impl IntoIterator<Item = OperationView<'a>>,
) -> Result<()> {
    let (forms, ops) = (list::new_attributes(forms), list::new_ops(ops));
    unsafe { check(graftCheckNormalForms(forms.raw, ops.raw)) }
}

/// Adds `transform.payload` and `!transform.normalized_op` to the registry's contexts.
///
/// # Errors
///
/// `IncompatibleLibrary` if the process has a second copy of MLIR or of the library.
pub fn register_normal_forms(registry: &DialectRegistry) -> Result<()> {
    require_same_mlir()?;
    unsafe { check(graftRegisterNormalForms(registry.to_raw())) }
}
