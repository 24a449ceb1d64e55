// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Twins of `arith` and `complex` ops.

use crate::{folds, ranges, tensors};
use mlir_graft::{
    BufferDeallocation, Builder, Comparison, Op, Result, Trait, TypeExt, ValueView, attributes,
    melior::ir::{Attribute, AttributeLike, Type, TypeLike, r#type::IntegerType},
    types::{ANY, BOOL_LIKE, COMPLEX, I1, SIGNLESS_INTEGER_OR_INDEX_LIKE as INTEGER_LIKE},
};

pub const NO_OVERFLOW_FLAGS: &str = "#arith.overflow<none>";
pub const PREDICATES: [&str; 10] = [
    "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge",
];

pub fn ops() -> Vec<Op> {
    vec![
        addi(),
        divsi(),
        cmpi(),
        addui_extended(),
        select(),
        complex_constant(),
    ]
}

pub fn materialize<'a>(
    builder: Builder<'a>,
    value: Attribute<'a>,
    r#type: Type<'a>,
) -> Result<Option<ValueView<'a>>> {
    if !value.is_array() || !r#type.is_complex() {
        return Ok(None);
    }
    let op = builder
        .op("twin.complex.constant")
        .attribute("value", value)
        .results([r#type])
        .build()?;
    Ok(Some(op.result(0)))
}

fn binary(name: &str) -> Op {
    Op::new(name)
        .operand("lhs", INTEGER_LIKE)
        .operand("rhs", INTEGER_LIKE)
}

fn addi() -> Op {
    binary("arith.addi")
        .attribute_with_default(
            "overflowFlags",
            attributes::kind("arith.overflow"),
            NO_OVERFLOW_FLAGS,
        )
        .result("result", INTEGER_LIKE)
        .traits([Trait::Commutative, Trait::SameOperandsAndResultType])
        .pure()
        .overflow_flags()
        .vector_unroll()
        .folder(folds::addi)
        .canonicalization(folds::merge_constant_addends)
        .infer_int_ranges(ranges::addi)
        .bound_index(|op, _, bounds| {
            bounds.add(
                Comparison::Equal,
                bounds.index(op.operand("lhs")) + bounds.index(op.operand("rhs")),
            );
        })
}

fn divsi() -> Op {
    binary("arith.divsi")
        .attribute("isExact", attributes::UNIT)
        .result("result", INTEGER_LIKE)
        .traits([Trait::SameOperandsAndResultType])
        .format("$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)")
        .no_memory_effect()
        .speculatable_if(|op| {
            let divisor = op.operand("rhs");
            !divisor.may_equal(0) && !divisor.may_equal(-1)
        })
        .folder(folds::divsi)
}

fn cmpi() -> Op {
    binary("arith.cmpi")
        .attribute(
            "predicate",
            attributes::int_enum(64, PREDICATES.into_iter().zip(0..)),
        )
        .result("result", BOOL_LIKE)
        .traits([Trait::SameTypeOperands])
        .types_match_with(
            "result has the shape of lhs",
            "lhs",
            "result",
            |context, lhs| lhs.with_element_type(IntegerType::new(context, 1)),
        )
        .format("$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)")
        .pure()
        .folder(folds::cmpi)
}

fn addui_extended() -> Op {
    binary("arith.addui_extended")
        .result("sum", INTEGER_LIKE)
        .result("overflow", BOOL_LIKE)
        .traits([Trait::Commutative])
        .all_types_match(["lhs", "rhs", "sum"])
        .format("$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)")
        .result_name("sum", "sum")
        .result_name("overflow", "overflow")
        .pure()
        .folder(folds::addui_extended)
        .canonicalization(folds::drop_unused_overflow)
}

fn select() -> Op {
    Op::new("arith.select")
        .operand("cond", I1)
        .operand("a", ANY)
        .operand("b", ANY)
        .result("result", ANY)
        .all_types_match(["a", "b", "result"])
        .pure()
        .infer_int_ranges_from_known(ranges::select)
        .bufferizable(tensors::select())
        .select_like()
        .vector_unroll()
        .buffer_deallocation(select_ownership())
}

fn select_ownership() -> BufferDeallocation {
    BufferDeallocation::new().materialize_ownership(|op, _, deallocator, builder| {
        let [Some(a), Some(b)] = ["a", "b"].map(|name| deallocator.ownership(op.operand(name)))
        else {
            return Ok(None);
        };
        builder
            .op("arith.select")
            .operands([op.operand("cond"), a, b])
            .build_value()
            .map(Some)
    })
}

fn complex_constant() -> Op {
    Op::new("complex.constant")
        .attribute("value", attributes::ARRAY)
        .result("complex", COMPLEX)
        .format("$value attr-dict `:` type($complex)")
        .result_name("complex", "cst")
        .constant_value("value")
        .pure()
}
