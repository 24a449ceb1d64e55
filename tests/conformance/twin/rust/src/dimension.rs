// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The twin of `memref.dim`.

use mlir_graft::{
    Builder, Op, OperationView, Result, RuntimeChecks,
    melior::ir::{attribute::IntegerAttribute, r#type::IntegerType},
    types::{ANY, INDEX, ranked_or_unranked_memref_of},
};

const SIGNED_LESS: i64 = 2;
const SIGNED_GREATER_OR_EQUAL: i64 = 5;

pub fn op() -> Op {
    Op::new("memref.dim")
        .operand("source", ranked_or_unranked_memref_of(ANY))
        .operand("index", INDEX)
        .result("result", INDEX)
        .no_memory_effect()
        .shaped_dim()
        .runtime_verifiable(check_index)
}

fn check_index<'a>(
    op: OperationView<'a>,
    builder: Builder<'a>,
    checks: RuntimeChecks<'a>,
) -> Result<()> {
    let compare = |predicate, bound| {
        let predicate = IntegerAttribute::new(IntegerType::new(op.context(), 64).into(), predicate);
        builder
            .op("arith.cmpi")
            .attribute("predicate", predicate)
            .operands([op.operand("index"), bound])
            .build_value()
    };
    let rank = builder
        .op("memref.rank")
        .operands([op.operand("source")])
        .build_value()?;
    let above = compare(SIGNED_GREATER_OR_EQUAL, builder.index(0)?)?;
    let below = compare(SIGNED_LESS, rank)?;
    let within = builder
        .op("arith.andi")
        .operands([above, below])
        .build_value()?;
    checks.add(within, "index is out of bounds")
}
