// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `CastOpInterface`.

use crate::{
    Answer, Interface, Op, OpView, OperationView, Result,
    callback::{answer, model},
    ffi::*,
    list,
};
use melior::ir::Type;

impl Interface {
    /// `CastOpInterface`.
    pub const CAST: Self = Self::stock(graftInterfaceGetCast);
}

model!(CastModel for GraftCastModel {
    areCompatible(inputs: GraftTypeList, outputs: GraftTypeList, compatible: *mut bool);
});

impl<V: OpView + 'static> Op<V> {
    /// Says that the op turns its operands into values of other types, and does nothing
    /// where the types are equal. An op that is defined with it then folds to its operands.
    ///
    /// ```
    /// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
    /// # let registry = DialectRegistry::new();
    /// # register_all_dialects(&registry);
    /// # let context = Context::new_with_registry(&registry, true);
    /// use mlir_graft::{ContextExt, Dialect, ModuleExt, Op, types};
    ///
    /// let cast = Op::new("cast").operand("input", types::ANY).result("output", types::ANY);
    /// Dialect::new("calc").op(cast.pure().cast()).load(&context)?;
    ///
    /// let mut module = context.parse_module(
    ///     r#"func.func @f(%x: i8) -> i8 {
    ///          %y = "calc.cast"(%x) : (i8) -> i8
    ///          return %y : i8
    ///        }"#,
    /// )?;
    /// module.run_pipeline("canonicalize")?;
    /// assert!(module.print()?.contains("return %arg0"));
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn cast(self) -> Self {
        self.edit_model(graftOpDefinitionAddCast, |_: &mut CastModel| {})
    }

    /// Makes the op a [cast](Self::cast), and says whether it can turn some input types
    /// into some output types, of which there is at least one. That is part of verifying.
    pub fn cast_if<A: Answer<bool>>(
        self,
        compatible: impl for<'a> Fn(&[Type<'a>], &[Type<'a>]) -> A + Send + Sync + 'static,
    ) -> Self {
        self.edit_model(graftOpDefinitionAddCast, |model: &mut CastModel| {
            model.areCompatible = Some(Box::new(move |inputs, outputs, out| unsafe {
                answer(out, compatible(&list::types(inputs), &list::types(outputs)))
            }));
        })
    }
}

impl<'a> OperationView<'a> {
    /// Whether ops of this one's name can cast between these types. A C++ op is asked only about as
    /// many types as this one has.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn are_cast_compatible(
        self,
        inputs: impl IntoIterator<Item = Type<'a>>,
        outputs: impl IntoIterator<Item = Type<'a>>,
    ) -> Result<bool> {
        let (inputs, outputs) = (list::new_types(inputs), list::new_types(outputs));
        query(false, |compatible| unsafe {
            graftOperationAreCastCompatible(self.to_raw(), inputs.raw, outputs.raw, compatible)
        })
    }
}
