// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `InferTypeOpInterface`.

use crate::{
    Adaptor, Answer, Callback, Interface, Op, OpView, OperationView, Rejection, Result,
    callback::{answer, model},
    ffi::*,
    list,
};
use melior::ir::Type;

impl Interface {
    /// `InferTypeOpInterface`. As in ODS, an op has it without a callback if each
    /// result's type is fixed, or follows from its traits and type rules.
    pub const INFER_TYPE: Self = Self::stock(graftInterfaceGetInferType);
}

model!(InferTypeModel for GraftInferTypeModel {
    inferResultTypes(adaptor: GraftAdaptor, results: GraftTypeList, verdict: GraftVerdict);
    refineResultTypes(adaptor: GraftAdaptor, results: GraftTypeList, verdict: GraftVerdict);
    areResultTypesCompatible(inferred: GraftTypeList, actual: GraftTypeList, compatible: *mut bool);
});

impl<V: OpView + 'static> Op<V> {
    /// Gives a type for each result, or rejects the operands. The op's verifier
    /// compares them with those it has.
    ///
    /// ```
    /// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
    /// # let registry = DialectRegistry::new();
    /// # register_all_dialects(&registry);
    /// # let context = Context::new_with_registry(&registry, true);
    /// use mlir_graft::{ContextExt, Dialect, ModuleExt, Op, types};
    ///
    /// let copy = Op::new("copy")
    ///     .operand("input", types::ANY)
    ///     .result("output", types::ANY)
    ///     .format("$input attr-dict `:` type($input)")
    ///     .infer_result_types(|op| Ok(vec![op.operand("input").r#type()]));
    /// Dialect::new("calc").op(copy).load(&context)?;
    ///
    /// let module = context.parse_module("%x = arith.constant 1 : i8  %y = calc.copy %x : i8")?;
    /// let copy = module.view().walk().find(|op| op.is("calc.copy")).unwrap();
    /// assert_eq!(copy.result(0).r#type().to_string(), "i8");
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn infer_result_types(
        self,
        infer: impl for<'a> Callback<V::Adaptor<'a>, Result<Vec<Type<'a>>, Rejection<'a>>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.edit_model(
            graftOpDefinitionAddInferType,
            |model: &mut InferTypeModel| {
                model.inferResultTypes = Some(Box::new(move |adaptor, results, verdict| unsafe {
                    deliver(
                        infer(V::wrap_adaptor(Adaptor::from_raw(adaptor))),
                        results,
                        verdict,
                    )
                }));
            },
        )
    }

    /// Takes the types that the op has, and gives them back, perhaps more precise,
    /// or rejects them. By default they must be compatible with the inferred ones.
    pub fn refine_result_types(
        self,
        refine: impl for<'a> Fn(V::Adaptor<'a>, Vec<Type<'a>>) -> Result<Vec<Type<'a>>, Rejection<'a>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.edit_model(
            graftOpDefinitionAddInferType,
            |model: &mut InferTypeModel| {
                model.refineResultTypes = Some(Box::new(move |adaptor, results, verdict| unsafe {
                    deliver(
                        refine(
                            V::wrap_adaptor(Adaptor::from_raw(adaptor)),
                            list::types(results),
                        ),
                        results,
                        verdict,
                    )
                }));
            },
        )
    }

    /// Accepts some unequal pairs of the inferred types and the actual ones.
    pub fn result_types_compatible_if<A: Answer<bool>>(
        self,
        compatible: impl for<'a> Fn(&[Type<'a>], &[Type<'a>]) -> A + Send + Sync + 'static,
    ) -> Self {
        self.edit_model(
            graftOpDefinitionAddInferType,
            |model: &mut InferTypeModel| {
                model.areResultTypesCompatible =
                    Some(Box::new(move |inferred, actual, out| unsafe {
                        answer(
                            out,
                            compatible(&list::types(inferred), &list::types(actual)),
                        )
                    }));
            },
        )
    }
}

unsafe fn deliver(
    types: Result<Vec<Type>, Rejection>,
    results: GraftTypeList,
    verdict: GraftVerdict,
) -> Result<()> {
    unsafe {
        types
            .map(|types| list::set_types(results, types))
            .or_else(|rejection| rejection.deliver(verdict))
    }
}

impl<'a> OperationView<'a> {
    /// What the op infers from its current operands.
    ///
    /// # Errors
    ///
    /// A rejection of the operands is `InvalidIr`, and a diagnostic. `Unsupported` if the op lacks
    /// the interface, and `InvalidIr` if it was left malformed. A callback's failure is returned.
    pub fn infer_result_types(self) -> Result<Vec<Type<'a>>> {
        query(list::new_types([]), |results| unsafe {
            graftOperationInferResultTypes(self.to_raw(), results.raw)
        })
        .map(|results| unsafe { list::types(results.raw) })
    }
}
