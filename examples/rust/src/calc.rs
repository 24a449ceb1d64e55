// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The `calc` dialect.

use mlir_graft::{
    Call, Dialect, Op, PartKind, Size,
    attributes::FLAT_SYMBOL_REF,
    types::{ANY, I1, I32, ranked_tensor_of},
};

pub fn dialect() -> Dialect {
    Dialect::new("calc")
        .depends_on("arith")
        .depends_on("tensor")
        .ops([div(), transpose(), try_call()])
}

/// An unsigned division, which traps only on zero.
fn div() -> Op {
    Op::new("div")
        .operand("lhs", I32)
        .operand("rhs", I32)
        .result("quotient", I32)
        .no_memory_effect()
        .speculatable_if(|op| !op.operand("rhs").may_equal(0))
}

/// Each size of the result is the other size of the input.
fn transpose() -> Op {
    let matrix = ranked_tensor_of(ANY).with_rank(2..=2);
    Op::new("transpose")
        .operand("input", matrix.clone())
        .result("output", matrix)
        .pure()
        .reify_dimension(|op, builder, _result, dimension| {
            builder
                .dim(op.operand("input"), 1 - dimension)
                .map(Size::Value)
        })
}

/// The status is the op's own, and the callee gives the rest.
fn try_call() -> Op {
    Op::new("try_call")
        .attribute("callee", FLAT_SYMBOL_REF)
        .variadic_operand("arguments", ANY)
        .result("ok", I1)
        .variadic_result("values", ANY)
        .call(Call::new().forwarded_results(|op| op.range(PartKind::Result, "values")))
}
