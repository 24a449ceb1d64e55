// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `TransformOpInterface` and `PatternDescriptorOpInterface`.

use crate::{
    Answer, Interface, Op, OpView, OperationView, Result, Rewriter, TypedOp, ValueView, Verdict,
    callback::{model, view_of},
    error::check,
    ffi::*,
    list,
    rewrite::add_pattern,
};
use melior::ir::Attribute;
use std::marker::PhantomData;

/// What the handles of a running script stand for.
///
/// The getters take an operand of the transform op, and the setters a result. A
/// result that is not set is empty.
#[derive(Clone, Copy)]
pub struct TransformState<'a> {
    raw: GraftTransformState,
    _scope: Invariant<'a>,
}

/// Declares the getter and the setter for one kind of payload.
macro_rules! payloads {
    ($($get:ident, $set:ident: $item:ident = $read:ident, $new:ident, $get_raw:ident, $set_raw:ident;)*) => {$(
        #[doc = concat!("The ", stringify!($get), " that a handle stands for.")]
        ///
        /// # Errors
        ///
        /// For a value that is no operand of the transform op, and for a handle of another kind.
        pub fn $get(self, handle: ValueView<'a>) -> Result<Vec<$item<'a>>> {
            query(list::$new([]), |payload| unsafe { $get_raw(self.raw, handle.to_raw(), payload.raw) })
                .map(|payload| unsafe { list::$read(payload.raw) })
        }

        #[doc = concat!("Makes a handle stand for ", stringify!($get), ".")]
        ///
        /// # Errors
        ///
        /// For a value that is no result of the transform op, and for a handle of another kind.
        pub fn $set(self, handle: ValueView<'a>, $get: impl IntoIterator<Item = $item<'a>>) -> Result<()> {
            let payload = list::$new($get);
            unsafe { check($set_raw(self.raw, handle.to_raw(), payload.raw)) }
        }
    )*};
}

impl<'a> TransformState<'a> {
    payloads! {
        ops, set_ops: OperationView = ops, new_ops,
            graftTransformStateGetOps, graftTransformStateSetOps;
        values, set_values: ValueView = values, new_values,
            graftTransformStateGetValues, graftTransformStateSetValues;
        params, set_params: Attribute = attributes, new_attributes,
            graftTransformStateGetParams, graftTransformStateSetParams;
    }
}

/// Where a pattern descriptor puts its patterns, each as
/// [`PatternSet::add`](crate::PatternSet::add) describes.
pub struct Patterns(GraftPatternSet);

impl Patterns {
    /// Adds a pattern for the ops of a full name, or for [`ANY_OP`](crate::ANY_OP).
    pub fn add(
        &self,
        root: &str,
        rewrite: impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
    ) {
        self.add_with_benefit(root, 1, rewrite);
    }

    /// Adds a pattern with another benefit than 1. Higher ones are tried first.
    pub fn add_with_benefit(
        &self,
        root: &str,
        benefit: u16,
        rewrite: impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
    ) {
        unsafe { add_pattern(self.0, root, benefit, rewrite) }
    }

    /// Adds a pattern for the op `V`, which is given its typed view.
    pub fn rewrite<V: TypedOp + 'static>(
        &self,
        rewrite: impl for<'a> Fn(V::At<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
    ) {
        self.add(V::NAME, move |op, rewriter| rewrite(V::wrap(op), rewriter));
    }
}

impl Interface {
    /// `TransformOpInterface`.
    pub const TRANSFORM: Self = Self::stock(graftInterfaceGetTransform);
    /// `PatternDescriptorOpInterface`.
    pub const PATTERN_DESCRIPTOR: Self = Self::stock(graftInterfaceGetPatternDescriptor);
}

model!(TransformModel for GraftTransformModel {
    apply(op: MlirOperation, state: GraftTransformState, rewriter: MlirRewriterBase, verdict: GraftVerdict);
});

model!(DescriptorModel for GraftPatternDescriptorModel {
    populatePatterns(op: MlirOperation, patterns: GraftPatternSet);
});

impl<V: OpView + 'static> Op<V> {
    /// Makes the op a step of transform scripts. It only reads its operands'
    /// handles and the payload, unless the next methods say otherwise.
    ///
    /// The rewriter keeps other handles up to date, and points nowhere at first.
    /// A rejection is definite unless it is
    /// [`silenceable`](crate::Rejection::silenceable).
    pub fn transform(
        self,
        apply: impl for<'a> Fn(V::At<'a>, TransformState<'a>, Rewriter<'a>) -> Verdict<'a>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let model = TransformModel {
            apply: Some(Box::new(move |op, raw, rewriter, verdict| unsafe {
                Rewriter::run(op, rewriter, |op, rewriter| {
                    apply(
                        V::wrap(op),
                        TransformState {
                            raw,
                            _scope: PhantomData,
                        },
                        rewriter,
                    )
                    .or_else(|rejection| rejection.deliver(verdict))
                })
            })),
        };
        self.model(graftOpDefinitionAddTransform, model)
    }

    /// Says that the op consumes the handle of a declared operand. It must if it
    /// erases or replaces that payload.
    pub fn consumes_handle(self, operand: &str) -> Self {
        self.named_step(operand, |op, operand| unsafe {
            graftOpDefinitionConsumeHandle(op, operand)
        })
    }

    /// Says that the op consumes the handles of all its operands.
    pub fn consumes_handles(self) -> Self {
        self.consumes_handle("")
    }

    /// Says that the op changes the payload.
    pub fn modifies_payload(self) -> Self {
        self.step(|op| unsafe { graftOpDefinitionModifyPayload(op) })
    }

    /// Lets the op stand for patterns in the region of `transform.apply_patterns`.
    pub fn pattern_descriptor<A: Answer<()>>(
        self,
        populate: impl Fn(V::At<'_>, &Patterns) -> A + Send + Sync + 'static,
    ) -> Self {
        let model = DescriptorModel {
            populatePatterns: Some(Box::new(move |op, set| {
                populate(unsafe { view_of::<V>(op) }, &Patterns(set)).into_result()
            })),
        };
        self.model(graftOpDefinitionAddPatternDescriptor, model)
    }
}
