// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Released methods that also have the name that C and Java use.

use crate::*;

/// Declares methods that pass their arguments on, each with its receiver's type.
macro_rules! aliases {
    ($(
        $(#[$meta:meta])*
        $old:ident $([$($generics:tt)*])? ($self:ty $(, $argument:ident: $type:ty)* $(,)?)
            $(-> $result:ty)? = $new:ident, $note:literal;
    )*) => {$(
        #[doc = concat!("Another name for [`", stringify!($new), "`](Self::", stringify!($new), ").")]
        #[allow(clippy::missing_errors_doc, reason = "the other name says how it fails")]
        #[deprecated(since = "0.2.0", note = $note)]
        $(#[$meta])*
        pub fn $old $(<$($generics)*>)? (self: $self $(, $argument: $type)*) $(-> $result)? {
            self.$new($($argument),*)
        }
    )*};
}

impl Dialect {
    aliases! {
        extend_op(Self, op: Op) -> Self = amend_op, "use `amend_op`";
        extend_type_kind(Self, kind: Kind) -> Self = amend_type, "use `amend_type`";
        extend_attribute_kind(Self, kind: Kind) -> Self = amend_attribute, "use `amend_attribute`";
    }
}

impl Op {
    aliases! {
        canonicalize(
            Self,
            rewrite: impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
        ) -> Self = canonicalization, "use `canonicalization`";
        canonicalize_with_benefit(
            Self,
            benefit: u16,
            rewrite: impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
        ) -> Self = canonicalization_with_benefit, "use `canonicalization_with_benefit`";
        fold(
            Self,
            fold: impl for<'a> Fn(OperationView<'a>, Constants<'a>) -> Result<Fold<'a>> + Send + Sync + 'static,
        ) -> Self = folder, "use `folder`";
        verify(Self, verify: impl Fn(OperationView) -> Verdict + Send + Sync + 'static) -> Self
            = verifier, "use `verifier`";
        verify_regions(Self, verify: impl Fn(OperationView) -> Verdict + Send + Sync + 'static) -> Self
            = region_verifier, "use `region_verifier`";
        parent(Self, name: &str) -> Self = has_parent, "use `has_parent`";
        type_rule(Self, rule: TypeRule) -> Self = infer_types_from, "use `infer_types_from`";
    }
}

impl Kind {
    aliases! {
        verify(Self, verify: impl Fn(Parameters) -> Verdict + Send + Sync + 'static) -> Self
            = verifier, "use `verifier`";
    }
}

impl TypeConstraint {
    aliases! { summary(Self, summary: &str) -> Self = with_summary, "use `with_summary`"; }
}

impl AttributeConstraint {
    aliases! { summary(Self, summary: &str) -> Self = with_summary, "use `with_summary`"; }
}

impl PatternSet {
    aliases! {
        pattern(
            Self,
            root: &str,
            rewrite: impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
        ) -> Self = add, "use `add`";
        pattern_with_benefit(
            Self,
            root: &str,
            benefit: u16,
            rewrite: impl for<'a> Fn(OperationView<'a>, Rewriter<'a>) -> Result<()> + Send + Sync + 'static,
        ) -> Self = add_with_benefit, "use `add_with_benefit`";
    }
}

impl OperationMut<'_> {
    aliases! {
        apply_patterns(&mut Self, patterns: &PatternSet) -> Result<bool> = apply_greedily, "use `apply_greedily`";
        convert_partially(&mut Self, conversion: &Conversion) -> Result<()> = apply_partial, "use `apply_partial`";
        convert_fully(&mut Self, conversion: &Conversion) -> Result<()> = apply_full, "use `apply_full`";
    }
}

impl<'a> Rewriter<'a> {
    aliases! { move_here(Self, op: OperationView<'a>) -> Result<()> = move_op, "use `move_op`"; }
}

impl<'a> RegionView<'a> {
    aliases! { entry(Self) -> Option<BlockView<'a>> = entry_block, "use `entry_block`"; }
}

impl ValueView<'_> {
    aliases! {
        constant_bound(Self, comparison: Comparison) -> Result<Option<i64>> = compute_bound, "use `compute_bound`";
        constant_size_bound(Self, dimension: usize, comparison: Comparison) -> Result<Option<i64>>
            = compute_size_bound, "use `compute_size_bound`";
    }
}

impl Parser<'_> {
    aliases! {
        expect(Self, token: &str) -> Result<()> = token, "use `token`";
        accept(Self, token: &str) -> Result<bool> = optional_token, "use `optional_token`";
    }
}

impl<'a> Printer<'a> {
    aliases! {
        #[track_caller]
        op(Self) -> OperationView<'a> = operation, "use `operation`";
        region_without_arguments(Self, region: RegionView<'a>) -> Self
            = region_without_entry_arguments, "use `region_without_entry_arguments`";
        shadow_arguments(Self, region: RegionView<'a>, values: impl IntoIterator<Item = ValueView<'a>>) -> Self
            = shadow_entry_arguments, "use `shadow_entry_arguments`";
    }
}

impl Branch {
    aliases! {
        operands[A: Answer<SuccessorOperands>](
            Self,
            operands: impl Fn(OperationView, usize) -> A + Send + Sync + 'static,
        ) -> Self = successor_operands, "use `successor_operands`";
        taken[A: Answer<Option<usize>>](
            Self,
            taken: impl for<'a> Fn(OperationView<'a>, Constants<'a>) -> A + Send + Sync + 'static,
        ) -> Self = taken_successor, "use `taken_successor`";
    }
}

impl RegionTerminator {
    aliases! {
        operands[A: Answer<Selection>](Self, operands: impl Fn(OperationView, Point) -> A + Send + Sync + 'static)
            -> Self = successor_operands, "use `successor_operands`";
    }
}

impl Call {
    aliases! {
        on_resize[A: Answer<()>](Self, resize: impl Fn(AttributeEditor, usize, usize) -> A + Send + Sync + 'static)
            -> Self = resize, "use `resize`";
    }
}

impl<'a> Bounds<'a> {
    aliases! { state(Self, comparison: Comparison, expression: Expression<'a>) = add, "use `add`"; }
}
