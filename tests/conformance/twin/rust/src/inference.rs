// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Ops whose types are inferred.

use mlir_graft::{
    Op, Rejection, TypeRule, ValueView, attributes,
    melior::ir::r#type::TupleType,
    types::{ANY, SIGNLESS_INTEGER, tensor_of},
};

pub fn ops() -> Vec<Op> {
    vec![
        Op::new("test.op_with_infer_type_if")
            .operand("x", tensor_of(ANY))
            .operand("y", tensor_of(ANY))
            .result("result", tensor_of(ANY))
            .infer_result_types(
                |op| match [op.operand("x").r#type(), op.operand("y").r#type()] {
                    [x, y] if x == y => Ok(vec![x]),
                    [x, y] => Err(Rejection::at(
                        op.location(),
                        format!("operand type mismatch '{x}' vs '{y}'"),
                    )),
                },
            ),
        Op::new("test.format_infer_type_all_types")
            .variadic_operand("args", ANY)
            .variadic_result("outs", ANY)
            .infer_result_types(|op| Ok(op.operands().map(ValueView::r#type).collect()))
            .format("`(` operands `)` attr-dict `:` type($args)"),
        Op::new("second")
            .operand("first", SIGNLESS_INTEGER)
            .operand("pair", ANY)
            .result("result", ANY)
            .infer_types_from(tuple_of(["first", "result"], "pair"))
            .format("attr-dict $first `,` $pair `:` type($first) `->` type($result)")
            .pure(),
        Op::new("pair")
            .operand("lhs", ANY)
            .operand("rhs", ANY)
            .result("result", ANY)
            .infer_types_from(tuple_of(["lhs", "rhs"], "result"))
            .format("$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)")
            .pure(),
        Op::new("tagged")
            .attribute("tag", attributes::INTEGER)
            .variadic_operand("values", ANY)
            .result("result", ANY)
            .infer_types_from(tuple_of(["tag", "values"], "result"))
            .format("$tag `(` $values `)` attr-dict `:` type($values)")
            .pure(),
    ]
}

fn tuple_of(sources: [&str; 2], target: &str) -> TypeRule {
    let summary = format!("{target} is the tuple of {}", sources.join(" and "));
    TypeRule::new(&summary, sources, target, |sources| {
        Ok(vec![
            TupleType::new(sources.context(), &sources.all()).into(),
        ])
    })
}
