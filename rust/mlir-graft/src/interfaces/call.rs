// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `CallOpInterface`, with forwarded operands and results.

use crate::{
    Answer, AttributeEditor, Builder, Fits, Interface, Op, OpView, OperationView, Result,
    Signature, Untyped, ValueView,
    callback::{Of, answer, compatibility, model, view_of},
    error::check,
    ffi::*,
    list,
};
use melior::ir::{Attribute, Type};
use std::{marker::PhantomData, ops::Range};

/// Where a call keeps its callee. Passes both read and replace it there.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum CalleeSlot {
    /// A direct call: the symbol in the attribute of this name.
    Attribute(&'static str),
    /// An indirect call: the operand at this position.
    Operand(usize),
}

/// What a call calls.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Callee<'a> {
    /// A symbol reference.
    Symbol(Attribute<'a>),
    /// A function value.
    Value(ValueView<'a>),
}

impl Interface {
    /// `CallOpInterface`. Every call has it, also one that hides it from MLIR
    /// between passes.
    pub const CALL: Self = Self::stock(graftInterfaceGetCall);
}

model!(CallModel for GraftCallModel {
    locateCallee(op: MlirOperation, callee: GraftCallee);
    getForwardedOperands(op: MlirOperation, start: *mut isize, count: *mut isize);
    getForwardedResults(op: MlirOperation, start: *mut isize, count: *mut isize);
    areTypesCompatible(op: MlirOperation, call: MlirType, callee: MlirType, compatible: *mut bool);
    expand(op: MlirOperation, builder: MlirRewriterBase, returned: GraftValueList, produced: GraftValueList);
    resize(op: MlirOperation, operands: isize, results: isize);
});

/// How an op calls.
///
/// Its *forwarded* operands go to the callee, and its forwarded results receive
/// what the callee returns. The op itself *consumes* its other operands and
/// *produces* its other results. Stock passes stay correct on such calls.
#[must_use]
pub struct Call<V = Untyped>(CallModel, Of<V>);

impl Default for Call {
    fn default() -> Self {
        Self::typed()
    }
}

impl Call {
    /// A call of the symbol in the attribute `callee` that forwards everything.
    pub fn new() -> Self {
        Self::typed()
    }
}

impl<V: OpView + 'static> Call<V> {
    /// Starts a model as [`new`](Call::new) does, whose callbacks are
    /// given the typed view `V`.
    pub fn typed() -> Self {
        Self(Default::default(), PhantomData)
    }

    /// Says where every instance keeps its callee.
    pub fn callee(self, slot: CalleeSlot) -> Self {
        self.callee_with(move |_| slot)
    }

    /// Asks a callback where each instance keeps its callee.
    pub fn callee_with<A: Answer<CalleeSlot>>(
        mut self,
        locate: impl Fn(V::At<'_>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.locateCallee = Some(Box::new(move |op, callee| unsafe {
            match locate(view_of::<V>(op)).into_result()? {
                CalleeSlot::Attribute(name) => graftCalleeSetAttribute(callee, string(name)),
                CalleeSlot::Operand(index) => graftCalleeSetOperand(callee, signed(index)),
            }
            Ok(())
        }));
        self
    }

    /// Says which operands are forwarded; by default, all but an indirect
    /// callee. A range that does not fit the op makes the op invalid.
    pub fn forwarded_operands<A: Answer<Range<usize>>>(
        mut self,
        range: impl Fn(V::At<'_>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.getForwardedOperands = Some(Box::new(range_callback::<V, _>(range)));
        self
    }

    /// Says which results are forwarded; by default, all.
    pub fn forwarded_results<A: Answer<Range<usize>>>(
        mut self,
        range: impl Fn(V::At<'_>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.getForwardedResults = Some(Box::new(range_callback::<V, _>(range)));
        self
    }

    /// Accepts some unequal pairs of the call's type and the callee's.
    pub fn compatible_if<A: Answer<bool>>(
        mut self,
        compatible: impl for<'a> Fn(V::At<'a>, Type<'a>, Type<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.areTypesCompatible = Some(Box::new(compatibility::<V, _>(compatible)));
        self
    }

    /// Does what the op did besides calling, once the callee has been inlined.
    ///
    /// The callback gets a stand-in with the call's operands and attributes, a
    /// builder after the inlined body, and what that body returned. It answers
    /// with a value for each produced result. A call with a forwarded range or
    /// with compatible types is inlined only if it has this too. For compatible types
    /// alone, its dialect's [call conversion](crate::Inliner::materialize_call_conversion)
    /// is enough.
    pub fn expand(
        mut self,
        expand: impl for<'a> Fn(V::At<'a>, Builder<'a>, &[ValueView<'a>]) -> Result<Vec<ValueView<'a>>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.expand = Some(Box::new(move |op, builder, returned, produced| unsafe {
            let (op, builder) = Builder::with_view::<V>(op, builder);
            list::set_values(produced, expand(op, builder, &list::values(returned))?);
            Ok(())
        }));
        self
    }

    /// Hears how many forwarded operands and results a pass has left. Only an op
    /// that counts them in an attribute of its own needs this, to update it.
    pub fn resize<A: Answer<()>>(
        mut self,
        resize: impl Fn(AttributeEditor, usize, usize) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.resize = Some(Box::new(move |op, operands, results| {
            resize(
                unsafe { AttributeEditor::from_raw(op) },
                operands as usize,
                results as usize,
            )
            .into_result()
        }));
        self
    }
}

fn range_callback<V: OpView, A: Answer<Range<usize>>>(
    range: impl Fn(V::At<'_>) -> A,
) -> impl Fn(MlirOperation, *mut isize, *mut isize) -> Result<()> {
    move |op, start, count| unsafe {
        let range = range(view_of::<V>(op)).into_result()?;
        // A reversed range gives a negative count, which the library rejects.
        count.write(signed(range.end) - signed(range.start));
        answer(start, signed(range.start))
    }
}

impl<V: OpView + 'static> Op<V> {
    /// Makes the op a call, which is checked against its callee's signature.
    ///
    /// ```
    /// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
    /// # let registry = DialectRegistry::new();
    /// # register_all_dialects(&registry);
    /// # let context = Context::new_with_registry(&registry, true);
    /// use mlir_graft::{Call, ContextExt, Dialect, ModuleExt, Op, attributes, types};
    ///
    /// let call = Op::new("call")
    ///     .attribute("callee", attributes::FLAT_SYMBOL_REF)
    ///     .variadic_operand("arguments", types::ANY)
    ///     .variadic_result("values", types::ANY)
    ///     .call(Call::new());
    /// Dialect::new("calc").op(call).load(&context)?;
    ///
    /// let module = context.parse_module(
    ///     r#"func.func private @f()
    ///        "calc.call"() <{callee = @f}> : () -> ()"#,
    /// )?;
    /// let call = module.view().walk().find(|op| op.is("calc.call")).unwrap();
    /// assert_eq!(call.resolve_callee()?.unwrap().symbol_name()?, "f");
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn call(self, call: Call<impl Fits<V>>) -> Self {
        self.model(graftOpDefinitionAddCall, call.0)
    }

    /// For an extension: says which results of a C++ call op are forwarded. The
    /// op keeps its own callee and arguments, so `call` must leave those alone.
    pub fn refine_call(self, call: Call<impl Fits<V>>) -> Self {
        self.model(graftOpDefinitionAddForwardedResults, call.0)
    }
}

/// These take any call, a C++ one too, and fail for an op that is none.
impl<'a> OperationView<'a> {
    /// What the op calls.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    #[expect(clippy::missing_panics_doc, reason = "the library always answers")]
    pub fn callee(self) -> Result<Callee<'a>> {
        unsafe {
            let (symbol, value) = query((NULL_ATTRIBUTE, NULL_VALUE), |(symbol, value)| {
                graftOperationGetCallee(self.to_raw(), symbol, value)
            })?;
            let symbol = Attribute::from_option_raw(symbol).map(Callee::Symbol);
            let value = ValueView::from_option_raw(value).map(Callee::Value);
            Ok(symbol
                .or(value)
                .expect("the library answers with one of the two"))
        }
    }

    /// The callable op that the callee resolves to.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn resolve_callee(self) -> Result<Option<Self>> {
        query(NULL_OPERATION, |callable| unsafe {
            graftOperationResolveCallee(self.to_raw(), callable)
        })
        .map(|callable| unsafe { Self::from_option_raw(callable) })
    }

    /// The positions of the operands that go to the callee.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn forwarded_operands(self) -> Result<Range<usize>> {
        query_range(|start, count| unsafe {
            graftOperationGetForwardedOperands(self.to_raw(), start, count)
        })
    }

    /// The positions of the results that come from the callee.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn forwarded_results(self) -> Result<Range<usize>> {
        query_range(|start, count| unsafe {
            graftOperationGetForwardedResults(self.to_raw(), start, count)
        })
    }

    /// Pairs the forwarded values with the callee's signature. A callee that resolves to no
    /// callable passes.
    ///
    /// # Errors
    ///
    /// A mismatch is `InvalidIr`, and a diagnostic. `Unsupported` if the op lacks the interface,
    /// and `InvalidIr` if it was left malformed. A callback's failure is returned.
    pub fn verify_call(self) -> Result<()> {
        unsafe { check(graftOperationVerifyCall(self.to_raw())) }
    }

    /// Pairs the forwarded values with the given signature.
    ///
    /// # Errors
    ///
    /// A mismatch is `InvalidIr`, and a diagnostic. `Unsupported` if the op lacks the interface,
    /// and `InvalidIr` if it was left malformed. A callback's failure is returned.
    pub fn verify_call_against(self, signature: &Signature) -> Result<()> {
        let (inputs, results) = (
            list::new_types(signature.inputs.iter().copied()),
            list::new_types(signature.results.iter().copied()),
        );
        unsafe {
            check(graftOperationVerifyCallAgainst(
                self.to_raw(),
                inputs.raw,
                results.raw,
            ))
        }
    }
}
