// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The `calc` dialect. As a shared library, it is a plugin for stock `mlir-opt`.

#![forbid(unsafe_code)]

use mlir_graft::{
    Call, Dialect, Kind, Op, PartKind, Size,
    attributes::{FLAT_SYMBOL_REF, STRING},
    types::{self, ANY, I32, ranked_tensor_of},
};

mlir_graft::plugin!("calc", |plugin| plugin.add_dialect(&dialect()));

pub fn dialect() -> Dialect {
    Dialect::new("calc")
        .depends_on("arith")
        .depends_on("tensor")
        .type_kind(status())
        .ops([div(), transpose(), try_call()])
}

/// `!calc.status<"io">` says whether a call failed, and with which family of errors.
fn status() -> Kind {
    Kind::new("status").parameter("family", STRING)
}

/// An unsigned division, which traps only on zero.
fn div() -> Op {
    Op::new("div")
        .operand("lhs", I32)
        .operand("rhs", I32)
        .result("quotient", I32)
        .format("$lhs `,` $rhs attr-dict")
        .no_memory_effect()
        .speculatable_if(|op| !op.operand("rhs").may_equal(0))
}

/// Each size of the result is the other size of the input.
fn transpose() -> Op {
    let matrix = ranked_tensor_of(ANY).with_rank(2..=2);
    Op::new("transpose")
        .operand("input", matrix.clone())
        .result("output", matrix)
        .format("$input attr-dict `:` type($input) `to` type($output)")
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
        .result("status", types::kind("calc.status"))
        .variadic_result("values", ANY)
        .format("$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, results)")
        .call(Call::new().forwarded_results(|op| op.range(PartKind::Result, "values")))
}
