// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Twins of `memref` ops.

use crate::{memory_spaces, slots};
use mlir_graft::{
    Bounds, Comparison, EffectKind, Index, Op, OperationView, Rejection, Resource, Trait, TypeExt,
    ValueView, Verdict, attributes,
    melior::ir::{ShapedTypeLike, r#type::MemRefType},
    types::{ANY, INDEX, memref_of, ranked_or_unranked_memref_of},
};

pub fn ops() -> Vec<Op> {
    vec![
        aligned(Op::new("memref.alloc"))
            .variadic_operand("dynamicSizes", INDEX)
            .variadic_operand("symbolOperands", INDEX)
            .result("memref", memref_of(ANY))
            .traits([Trait::AttrSizedOperandSegments])
            .format(
                "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)",
            )
            .result_name("memref", "alloc")
            .effect(EffectKind::Allocate, "memref")
            .verifier(verify_alloc),
        slots::allocation(aligned(Op::new("memref.alloca")))
            .variadic_operand("sizes", INDEX)
            .variadic_operand("symbols", INDEX)
            .result("memref", memref_of(ANY))
            .traits([Trait::AttrSizedOperandSegments])
            .resource_effect(
                EffectKind::Allocate,
                Some("memref"),
                Resource::automatic_allocation_scope(),
            )
            .bound_size(bound_alloca),
        Op::new("memref.dealloc")
            .operand("memref", ranked_or_unranked_memref_of(ANY))
            .format("$memref attr-dict `:` type($memref)")
            .effect(EffectKind::Free, "memref"),
        access(Op::new("memref.load"), "result")
            .result("result", ANY)
            .format("$memref `[` $indices `]` attr-dict `:` type($memref)")
            .effect(EffectKind::Read, "memref"),
        access(Op::new("memref.store").operand("value", ANY), "value")
            .format("$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)")
            .effect(EffectKind::Write, "memref"),
    ]
}

fn aligned(op: Op) -> Op {
    op.optional_attribute("alignment", attributes::I64.positive().power_of_two())
        .alignment()
}

fn access(op: Op, element: &str) -> Op {
    let summary = format!("{element} has the element type of memref");
    slots::access(aligned(op))
        .operand("memref", memref_of(ANY))
        .variadic_operand("indices", INDEX)
        .optional_attribute_with_default("nontemporal", attributes::BOOL, "false")
        .memory_space_cast_consumer(memory_spaces::in_place())
        .types_match_with(&summary, "memref", element, |_, memref| {
            Ok(memref.element_or_self())
        })
        .verifier(|op| {
            if op.operand("memref").rank() != Some(op.operands_of("indices").len()) {
                return Err(Rejection::new("needs one index for each dimension"));
            }
            Ok(())
        })
}

fn bound_alloca<'a>(
    op: OperationView<'a>,
    memref: ValueView<'a>,
    dimension: usize,
    bounds: Bounds<'a>,
) {
    let dynamic_before = (0..dimension)
        .filter(|&earlier| memref.static_size(earlier).is_none())
        .count();
    let dynamic = || {
        op.operands_of("sizes")
            .nth(dynamic_before)
            .map(Index::Value)
    };
    if let Some(size) = memref
        .static_size(dimension)
        .map(Index::Constant)
        .or_else(dynamic)
    {
        bounds.add(Comparison::Equal, bounds.index(size));
    }
}

fn verify_alloc(op: OperationView) -> Verdict {
    let memref = op.result("memref");
    let r#type = MemRefType::try_from(memref.r#type())?;

    let dynamic = (0..r#type.rank()).filter(|&dimension| memref.static_size(dimension).is_none());
    if op.operands_of("dynamicSizes").len() != dynamic.count() {
        return Err(Rejection::new("needs one size for each dynamic dimension"));
    }

    let layout = r#type.affine_map();
    let symbols = if layout.is_identity() {
        0
    } else {
        layout.symbol_count()
    };
    if op.operands_of("symbolOperands").len() != symbols {
        return Err(Rejection::new(
            "needs one operand for each symbol of the layout",
        ));
    }
    Ok(())
}
