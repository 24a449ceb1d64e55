// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{
    Adaptor, Answer, Borrows, Builder, ConversionRewriter, Converter, OperationView, Result,
    TypedOp, ValueView,
    callback::{Model, answer, borrowing, model},
    context,
    error::check,
    ffi::*,
    list,
};
use melior::{Context, ir::Type};

model!(LegalityModel for GraftLegalityModel {
    isLegal(op: MlirOperation, legal: *mut bool);
});

model!(TypeConversionModel for GraftTypeConversionModel {
    convertType(original: MlirType, converted: *mut MlirType);
    materialize(builder: MlirRewriterBase, location: MlirLocation, input: MlirValue, expected: MlirType, result: *mut MlirValue);
});

model!(TypeExpansionModel for GraftTypeExpansionModel {
    expandType(original: MlirType, converter: GraftConverter, expanded: GraftTypeList, applies: *mut bool);
    materialize(builder: MlirRewriterBase, location: MlirLocation, inputs: GraftValueList, expected: GraftTypeList, results: GraftValueList);
});

model!(PatternModel for GraftConversionPatternModel {
    rewrite(op: MlirOperation, operands: GraftAdaptor, rewriter: MlirRewriterBase, converter: GraftConverter);
});

/// A lowering: what is legal, how types convert, and patterns. Like
/// a dialect, it belongs to no context. [`OperationMut`](crate::OperationMut)
/// applies it.
///
/// A legality is for an op's full name, that of an interface or a trait of your own,
/// a dialect's name or [`ANY_OP`](crate::ANY_OP). The first of those that fits an op
/// counts, and of its interfaces the one that was named first.
///
/// Its callbacks may [borrow](Borrows), and are dropped with it.
///
/// ```
/// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
/// # let registry = DialectRegistry::new();
/// # register_all_dialects(&registry);
/// # let context = Context::new_with_registry(&registry, true);
/// use mlir_graft::{ContextExt, Conversion, Dialect, ModuleExt, Op, types};
///
/// let zero = Op::new("zero").result("output", types::INDEX).format("attr-dict");
/// Dialect::new("calc").depends_on("arith").op(zero).load(&context)?;
/// let lowering = Conversion::new()
///     .legal("arith")
///     .illegal("calc")
///     .pattern("calc.zero", |op, _, rewriter| rewriter.replace(op, [rewriter.index(0)?]));
///
/// let mut module = context.parse_module("%0 = calc.zero")?;
/// module.view_mut().apply_partial(&lowering)?;
/// assert!(module.print()?.contains("arith.constant 0 : index"));
/// # Ok::<(), mlir_graft::Error>(())
/// ```
#[must_use]
pub struct Conversion<B = Borrows<'static>>(pub(crate) Owned<GraftConversion>, B);

// Only owners change a conversion, and its callbacks are `Send + Sync`.
unsafe impl Send for Conversion<Borrows<'_>> {}
unsafe impl Sync for Conversion<Borrows<'_>> {}

impl<'f> Conversion<Borrows<'f>> {
    /// Starts a conversion.
    pub fn new() -> Self {
        Self(
            unsafe { Owned::new(graftConversionCreate(), graftConversionDestroy) },
            Borrows::new(),
        )
    }

    /// Says that ops may stay.
    pub fn legal(self, name: &str) -> Self {
        self.legality(name, GraftLegal)
    }

    /// Says that ops must go.
    pub fn illegal(self, name: &str) -> Self {
        self.legality(name, GraftIllegal)
    }

    /// Says that ops may stay once none of their operands', results', regions' or
    /// successors' types needs converting.
    pub fn legal_if_types_are(self, name: &str) -> Self {
        self.legality(name, GraftLegalIfTypesAre)
    }

    /// Asks a callback which ops may stay.
    pub fn legal_if<A: Answer<bool>>(
        self,
        name: &str,
        legal: impl Fn(OperationView) -> A + Send + Sync + 'f,
    ) -> Self {
        let model = LegalityModel {
            isLegal: unsafe {
                borrowing!(move |op: MlirOperation, out: *mut bool| {
                    answer(out, legal(OperationView::from_raw(op)))
                })
            },
        };
        unsafe { graftConversionSetDynamicLegality(self.0.raw, string(name), &model.into_raw()) };
        self
    }

    /// Asks a callback which instances of the op `V` may stay.
    pub fn legal_op_if<V: TypedOp + 'static>(
        self,
        legal: impl Fn(V::At<'_>) -> bool + Send + Sync + 'f,
    ) -> Self {
        self.legal_if(V::NAME, move |op| legal(V::wrap(op)))
    }

    /// Adds a callback that converts a type, or declines. Later ones are asked
    /// first, and a type that all decline stays as it is.
    pub fn convert_type(
        self,
        convert: impl for<'a> Fn(&'a Context, Type<'a>) -> Result<Option<Type<'a>>> + Send + Sync + 'f,
    ) -> Self {
        self.type_conversion(TypeConversionModel {
            convertType: unsafe {
                borrowing!(move |original: MlirType, out: *mut MlirType| {
                    let context = context::borrow(mlirTypeGetContext(original));
                    answer(
                        out,
                        type_or_null(convert(context, Type::from_raw(original))?),
                    )
                })
            },
            materialize: None,
        })
    }

    /// Adds a callback that turns a type into any number of types, or declines with `None`.
    /// Its [`Converter`] converts the types that this one is made of. It takes its turn with
    /// the callbacks of [`convert_type`](Self::convert_type): later ones are asked first.
    ///
    /// ```
    /// use mlir_graft::{Conversion, melior::ir::r#type::TupleType};
    ///
    /// let flattening = Conversion::new().expand_type(|converter, r#type| {
    ///     let Ok(tuple) = TupleType::try_from(r#type) else { return Ok(None) };
    ///     let mut flat = Vec::new();
    ///     for index in 0..tuple.type_count() {
    ///         flat.extend(converter.expand_type(tuple.r#type(index)?)?);
    ///     }
    ///     Ok(Some(flat))
    /// });
    /// flattening.verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn expand_type(
        self,
        expand: impl for<'a> Fn(Converter<'a>, Type<'a>) -> Result<Option<Vec<Type<'a>>>>
        + Send
        + Sync
        + 'f,
    ) -> Self {
        self.type_expansion(TypeExpansionModel {
            expandType: unsafe {
                borrowing!(move |original: MlirType,
                                 converter: GraftConverter,
                                 expanded: GraftTypeList,
                                 applies: *mut bool| {
                    let context = context::borrow(mlirTypeGetContext(original));
                    let converter = Converter::from_raw(converter, context);
                    let types = expand(converter, Type::from_raw(original))?;
                    applies.write(types.is_some());
                    list::set_types(expanded, types.into_iter().flatten());
                    Ok(())
                })
            },
            materialize: None,
        })
    }

    /// Adds a callback that builds a value of a given type from another, where
    /// converted and unconverted ops meet. If all decline, a
    /// `builtin.unrealized_conversion_cast` stays there.
    pub fn materialize(
        self,
        materialize: impl for<'a> Fn(
            Builder<'a>,
            ValueView<'a>,
            Type<'a>,
        ) -> Result<Option<ValueView<'a>>>
        + Send
        + Sync
        + 'f,
    ) -> Self {
        self.type_conversion(TypeConversionModel {
            convertType: None,
            materialize: unsafe {
                borrowing!(move |builder: MlirRewriterBase,
                                 location: MlirLocation,
                                 input: MlirValue,
                                 expected: MlirType,
                                 out: *mut MlirValue| {
                    let result = materialize(
                        Builder::from_raw(builder, location),
                        ValueView::from_raw(input),
                        Type::from_raw(expected),
                    )?;
                    answer(out, result.map_or(NULL_VALUE, ValueView::to_raw))
                })
            },
        })
    }

    /// Adds a callback that builds a value of each of some types from some values, where
    /// converted and unconverted ops meet: several from the one that they stand for, or that
    /// one from the several, or from none. If all decline with `None`, a
    /// `builtin.unrealized_conversion_cast` stays there. Values of other types fail the callback.
    pub fn materialize_values(
        self,
        materialize: impl for<'a> Fn(
            Builder<'a>,
            &[ValueView<'a>],
            &[Type<'a>],
        ) -> Result<Option<Vec<ValueView<'a>>>>
        + Send
        + Sync
        + 'f,
    ) -> Self {
        self.type_expansion(TypeExpansionModel {
            expandType: None,
            materialize: unsafe {
                borrowing!(move |builder: MlirRewriterBase,
                                 location: MlirLocation,
                                 inputs: GraftValueList,
                                 expected: GraftTypeList,
                                 results: GraftValueList| {
                    let built = materialize(
                        Builder::from_raw(builder, location),
                        &list::values(inputs),
                        &list::types(expected),
                    )?;
                    list::set_values(results, built.into_iter().flatten());
                    Ok(())
                })
            },
        })
    }

    /// Adds a pattern for any `root` that [`PatternSet::add`](crate::PatternSet::add) takes.
    ///
    /// Its adaptor has the op's operands at their converted types, but the old value
    /// for one that has become none or several: ask [`ConversionRewriter::values`] for those.
    ///
    /// It has applied if it has replaced, erased or changed the op. Otherwise it has
    /// declined, and all that it did is undone.
    pub fn pattern(
        self,
        root: &str,
        rewrite: impl for<'a> Fn(OperationView<'a>, Adaptor<'a>, ConversionRewriter<'a>) -> Result<()>
        + Send
        + Sync
        + 'f,
    ) -> Self {
        self.pattern_with_benefit(root, 1, rewrite)
    }

    /// Adds a pattern with another benefit than 1. Higher ones are tried first.
    pub fn pattern_with_benefit(
        self,
        root: &str,
        benefit: u16,
        rewrite: impl for<'a> Fn(OperationView<'a>, Adaptor<'a>, ConversionRewriter<'a>) -> Result<()>
        + Send
        + Sync
        + 'f,
    ) -> Self {
        let model = PatternModel {
            rewrite: unsafe {
                borrowing!(move |op: MlirOperation,
                                 operands: GraftAdaptor,
                                 rewriter: MlirRewriterBase,
                                 converter: GraftConverter| {
                    let (op, builder) = Builder::with_op(op, rewriter);
                    let rewriter = ConversionRewriter::new(builder, converter);
                    rewrite(op, Adaptor::from_raw(operands), rewriter)
                })
            },
        };
        unsafe {
            graftConversionAddPattern(
                self.0.raw,
                string(root),
                benefit as isize,
                &model.into_raw(),
            )
        };
        self
    }

    /// Adds a pattern for the op `V`, which is given its typed view and its converted
    /// operands by name. It applies as those of [`pattern`](Self::pattern) do.
    pub fn lower<V: TypedOp + 'static>(
        self,
        lower: impl for<'a> Fn(V::At<'a>, V::Adaptor<'a>, ConversionRewriter<'a>) -> Result<()>
        + Send
        + Sync
        + 'f,
    ) -> Self {
        self.lower_with_benefit::<V>(1, lower)
    }

    /// Adds a pattern for the op `V` with another benefit than 1. Higher ones are tried first.
    pub fn lower_with_benefit<V: TypedOp + 'static>(
        self,
        benefit: u16,
        lower: impl for<'a> Fn(V::At<'a>, V::Adaptor<'a>, ConversionRewriter<'a>) -> Result<()>
        + Send
        + Sync
        + 'f,
    ) -> Self {
        self.pattern_with_benefit(V::NAME, benefit, move |op, operands, rewriter| {
            lower(V::wrap(op), V::wrap_adaptor(operands), rewriter)
        })
    }

    /// Adds patterns that convert the types in functions, their `ReturnLike`
    /// terminators, `func.call`, `scf` ops, and any [branch](crate::Op::branch)
    /// together with its successors. Those ops are then legal once their types
    /// are, unless they are given a legality by their full names.
    pub fn structural_patterns(self) -> Self {
        unsafe { graftConversionAddStructuralPatterns(self.0.raw) };
        self
    }

    /// Reports the first mistake in the conversion, if any.
    ///
    /// # Errors
    ///
    /// The first mistake, such as a pattern whose root is no name.
    pub fn verify(&self) -> Result<()> {
        unsafe { check(graftConversionVerify(self.0.raw)) }
    }

    fn legality(self, name: &str, legality: GraftLegality) -> Self {
        unsafe { graftConversionSetLegality(self.0.raw, string(name), legality) };
        self
    }

    fn type_conversion(self, model: TypeConversionModel) -> Self {
        unsafe { graftConversionAddTypeConversion(self.0.raw, &model.into_raw()) };
        self
    }

    fn type_expansion(self, model: TypeExpansionModel) -> Self {
        unsafe { graftConversionAddTypeExpansion(self.0.raw, &model.into_raw()) };
        self
    }
}

impl Default for Conversion<Borrows<'_>> {
    fn default() -> Self {
        Self::new()
    }
}
