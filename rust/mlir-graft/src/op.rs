// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The parts of an op: operands, results, attributes, regions, successors and
//! verifiers. Traits and each interface add their methods in their own files.

use crate::{
    AttributeConstraint, Callback, OpView, TypeConstraint, TypedOp, Untyped, Verdict,
    callback::{Model, Of, model, view_of},
    ffi::*,
};
use std::{any::Any, marker::PhantomData, ops::RangeBounds};

/// An op's definition, for a [`Dialect`](crate::Dialect), or the models for an
/// existing op, for an [`Extension`](crate::Extension).
///
/// Its methods never fail: its owner reports the first mistake. The name of a
/// part has letters, digits and `_`, and that of an attribute is any text without
/// control characters. No two parts share one.
///
/// Its callbacks are given the op as a `V`: an [`OperationView`](crate::OperationView),
/// or the view of a [`TypedOp`].
///
/// ```
/// # let context = mlir_graft::melior::Context::new();
/// use mlir_graft::{ContextExt, Dialect, ModuleExt, Op, types};
///
/// let neg = Op::new("neg")
///     .operand("input", types::I32)
///     .result("output", types::I32)
///     .format("$input attr-dict")
///     .pure();
/// let zero = Op::new("zero").result("output", types::I32).format("attr-dict").pure();
/// Dialect::new("calc").op(neg).op(zero).load(&context)?;
///
/// let mut module = context.parse_module("%0 = calc.zero  %1 = calc.neg %0")?;
/// module.run_pipeline("canonicalize")?;
/// assert!(!module.print()?.contains("calc."));
/// # Ok::<(), mlir_graft::Error>(())
/// ```
#[must_use]
pub struct Op<V = Untyped> {
    name: String,
    /// Whether the name is a typed op's, and so starts with its dialect's.
    has_full_name: bool,
    _view: Of<V>,
    /// C has no op outside a dialect or extension, so calls wait for one.
    steps: Vec<Box<dyn Step>>,
}

trait Step: Any + Send {
    fn apply(self: Box<Self>, op: GraftOpDefinition);
}

impl<F: FnOnce(GraftOpDefinition) + Send + 'static> Step for F {
    fn apply(self: Box<Self>, op: GraftOpDefinition) {
        self(op);
    }
}

type AddModel<M> = unsafe extern "C" fn(GraftOpDefinition, *const <M as Model>::Raw);

struct ModelStep<M: Model> {
    model: M,
    add: AddModel<M>,
}

impl<M: Model> Step for ModelStep<M> {
    fn apply(self: Box<Self>, op: GraftOpDefinition) {
        unsafe { (self.add)(op, &self.model.into_raw()) }
    }
}

impl Op {
    /// Starts an op.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            has_full_name: false,
            _view: PhantomData,
            steps: Vec::new(),
        }
    }

    /// Starts an op whose callbacks are given the typed view `V`, and which has nothing
    /// else yet. It is for an [`Extension`](crate::Extension) or
    /// [`amend_op`](crate::Dialect::amend_op). The `define` of a declared op starts here.
    pub fn of<V: TypedOp + 'static>() -> Op<V> {
        Op {
            name: V::NAME.to_owned(),
            has_full_name: true,
            _view: PhantomData,
            steps: Vec::new(),
        }
    }
}

impl<V: OpView + 'static> Op<V> {
    /// Gives the op the one type that a list of several needs. The callbacks that it
    /// has keep their view, and later ones are given an `OperationView`.
    pub fn untyped(self) -> Op {
        Op {
            name: self.name,
            has_full_name: self.has_full_name,
            _view: PhantomData,
            steps: self.steps,
        }
    }

    /// The name without that of `dialect`, or why the op is not one of that.
    pub(crate) fn mnemonic(&self, dialect: &str) -> Result<&str, String> {
        match self.name.split_once('.') {
            _ if !self.has_full_name => Ok(&self.name),
            Some((prefix, mnemonic)) if prefix == dialect => Ok(mnemonic),
            _ => Err(format!("the op '{}' is not one of this dialect", self.name)),
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn step(mut self, step: impl FnOnce(GraftOpDefinition) + Send + 'static) -> Self {
        self.steps.push(Box::new(step));
        self
    }

    /// A step that passes a string.
    pub(crate) fn named_step(
        self,
        name: &str,
        step: impl FnOnce(GraftOpDefinition, MlirStringRef) + Send + 'static,
    ) -> Self {
        let name = name.to_owned();
        self.step(move |op| step(op, string(&name)))
    }

    /// Adds a whole model.
    pub(crate) fn model<M: Model>(mut self, add: AddModel<M>, model: M) -> Self {
        self.steps.push(Box::new(ModelStep { model, add }));
        self
    }

    /// Sets callbacks in the op's model of type `M`, which is added if need be.
    pub(crate) fn edit_model<M: Model>(
        mut self,
        add: AddModel<M>,
        edit: impl FnOnce(&mut M),
    ) -> Self {
        let mut steps = self.steps.iter_mut();
        match steps.find_map(|step| (&mut **step as &mut dyn Any).downcast_mut::<ModelStep<M>>()) {
            Some(step) => {
                edit(&mut step.model);
                self
            }
            None => self.model(add, M::default()).edit_model(add, edit),
        }
    }

    pub(crate) unsafe fn apply(self, op: GraftOpDefinition) {
        self.steps.into_iter().for_each(|step| step.apply(op));
    }
}

/// Declares the methods that add a named part, with or without a constraint.
macro_rules! parts {
    ($($(#[$doc:meta])* $method:ident($($constraint:ident: $type:ty)?) = $add:ident;)*) => {$(
        $(#[$doc])*
        pub fn $method(self, name: &str $(, $constraint: $type)?) -> Self {
            self.named_step(name, move |op, name| unsafe { $add(op, name $(, $constraint.create())?) })
        }
    )*};
}

model!(VerifierModel for GraftVerifierModel {
    verify(op: MlirOperation, verdict: GraftVerdict);
    verifyRegions(op: MlirOperation, verdict: GraftVerdict);
});

impl<V: OpView + 'static> Op<V> {
    parts! {
        /// Adds an operand.
        operand(constraint: TypeConstraint) = graftOpDefinitionAddOperand;
        /// Adds an operand that may be absent.
        optional_operand(constraint: TypeConstraint) = graftOpDefinitionAddOptionalOperand;
        /// Adds any number of operands. An op with several optional or variadic
        /// ones needs `AttrSizedOperandSegments` or `SameVariadicOperandSize`.
        variadic_operand(constraint: TypeConstraint) = graftOpDefinitionAddVariadicOperand;
        /// Adds a result.
        result(constraint: TypeConstraint) = graftOpDefinitionAddResult;
        /// Adds a result that may be absent.
        optional_result(constraint: TypeConstraint) = graftOpDefinitionAddOptionalResult;
        /// Adds any number of results. An op with several optional or variadic
        /// ones needs `AttrSizedResultSegments` or `SameVariadicResultSize`.
        variadic_result(constraint: TypeConstraint) = graftOpDefinitionAddVariadicResult;
        /// Adds an inherent attribute.
        attribute(constraint: AttributeConstraint) = graftOpDefinitionAddAttribute;
        /// Adds an inherent attribute that may be absent.
        optional_attribute(constraint: AttributeConstraint) = graftOpDefinitionAddOptionalAttribute;
        /// Adds a region.
        region() = graftOpDefinitionAddRegion;
        /// Adds any number of regions, after all others.
        variadic_region() = graftOpDefinitionAddVariadicRegion;
        /// Adds a successor. The op needs the trait `Terminator`.
        successor() = graftOpDefinitionAddSuccessor;
        /// Adds any number of successors, after all others.
        variadic_successor() = graftOpDefinitionAddVariadicSuccessor;
    }

    /// `VariadicOfVariadic`: adds any number of [groups](crate::OperationView::groups) of
    /// operands. Their sizes are the `array<i32>` attribute `sizes`, which this
    /// declares unless the op does.
    pub fn variadic_of_variadic_operand(
        self,
        name: &str,
        constraint: TypeConstraint,
        sizes: &str,
    ) -> Self {
        let sizes = sizes.to_owned();
        self.named_step(name, move |op, name| unsafe {
            graftOpDefinitionAddVariadicOfVariadicOperand(
                op,
                name,
                constraint.create(),
                string(&sizes),
            );
        })
    }

    /// `DefaultValuedAttr`: an op created without the attribute gets the one
    /// that `default` spells, as in `0 : i64`.
    pub fn attribute_with_default(
        self,
        name: &str,
        constraint: AttributeConstraint,
        default: &str,
    ) -> Self {
        let default = default.to_owned();
        self.named_step(name, move |op, name| unsafe {
            graftOpDefinitionAddAttributeWithDefault(
                op,
                name,
                constraint.create(),
                string(&default),
            );
        })
    }

    /// `DefaultValuedOptionalAttr`: the attribute may stay absent, and then
    /// reads as `default` through [`OperationView::attribute`](crate::OperationView::attribute).
    pub fn optional_attribute_with_default(
        self,
        name: &str,
        constraint: AttributeConstraint,
        default: &str,
    ) -> Self {
        let default = default.to_owned();
        self.named_step(name, move |op, name| unsafe {
            graftOpDefinitionAddOptionalAttributeWithDefault(
                op,
                name,
                constraint.create(),
                string(&default),
            );
        })
    }

    /// Limits the number of blocks in a region that has been added.
    pub fn block_count(self, region: &str, count: impl RangeBounds<usize>) -> Self {
        let (minimum, maximum) = limits(count);
        self.named_step(region, move |op, region| unsafe {
            graftOpDefinitionSetRegionBlockCount(op, region, minimum, maximum);
        })
    }

    /// Adds a verifier. It runs once the op's counts, constraints and traits
    /// hold, before the ops in its regions are verified. To look up symbols,
    /// use [`Op::verify_symbol_uses`] instead.
    pub fn verifier(
        self,
        verify: impl for<'a> Callback<V::At<'a>, Verdict<'a>> + Send + Sync + 'static,
    ) -> Self {
        let model = VerifierModel {
            verify: Some(Box::new(verifier::<V>(verify))),
            verifyRegions: None,
        };
        self.model(graftOpDefinitionAddVerifier, model)
    }

    /// Adds a verifier that runs after the ops in the op's regions have been
    /// verified.
    pub fn region_verifier(
        self,
        verify: impl for<'a> Callback<V::At<'a>, Verdict<'a>> + Send + Sync + 'static,
    ) -> Self {
        let model = VerifierModel {
            verify: None,
            verifyRegions: Some(Box::new(verifier::<V>(verify))),
        };
        self.model(graftOpDefinitionAddVerifier, model)
    }
}

pub(crate) fn verifier<V: OpView>(
    verify: impl for<'a> Callback<V::At<'a>, Verdict<'a>>,
) -> impl Fn(MlirOperation, GraftVerdict) -> crate::Result<()> {
    move |op, verdict| unsafe {
        verify(view_of::<V>(op)).or_else(|rejection| rejection.deliver(verdict))
    }
}
