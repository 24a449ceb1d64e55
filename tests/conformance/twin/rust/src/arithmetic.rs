// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Twins of `arith` ops.

use mlir_graft::{
    Op, Trait, attributes,
    types::{BOOL_LIKE, SIGNLESS_INTEGER_OR_INDEX_LIKE as INTEGER_LIKE},
};

const PREDICATES: [&str; 10] = [
    "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge",
];

pub fn ops() -> Vec<Op> {
    vec![addi(), divsi(), cmpi()]
}

fn binary(name: &str) -> Op {
    Op::new(name)
        .operand("lhs", INTEGER_LIKE)
        .operand("rhs", INTEGER_LIKE)
}

fn addi() -> Op {
    let none = "#arith.overflow<none>";
    let flags = attributes::same_kind_as(none, "Integer overflow arith flags");
    binary("arith.addi")
        .attribute_with_default("overflowFlags", flags, none)
        .result("result", INTEGER_LIKE)
        .traits([Trait::Commutative, Trait::SameOperandsAndResultType])
        .pure()
}

fn divsi() -> Op {
    binary("arith.divsi")
        .attribute("isExact", attributes::UNIT)
        .result("result", INTEGER_LIKE)
        .traits([Trait::SameOperandsAndResultType])
        .no_memory_effect()
        .speculatable_if(|op| {
            let divisor = op.operand("rhs");
            !divisor.may_equal(0) && !divisor.may_equal(-1)
        })
}

fn cmpi() -> Op {
    binary("arith.cmpi")
        .attribute(
            "predicate",
            attributes::enumeration(64, PREDICATES.into_iter().zip(0..)),
        )
        .result("result", BOOL_LIKE)
        .traits([Trait::SameTypeOperands])
        .pure()
}
