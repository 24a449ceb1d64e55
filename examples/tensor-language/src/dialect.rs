// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The `tl` dialect.

use crate::simplify;
use mlir_graft::{
    Call, ContextExt, Dialect, EffectKind, Inliner, Op, Rejection, Resource, Trait, TypeConstraint,
    TypeExt, ValueView, attributes,
    melior::{
        Context,
        ir::{AttributeLike, Type},
    },
    types,
};

/// Rows and columns, once they are known.
pub type Shape = Option<[i64; 2]>;

pub const UNKNOWN: Shape = None;

pub fn matrix(context: &Context, shape: Shape) -> Type<'_> {
    let sizes = shape.map_or([None; 2], |shape| shape.map(Some));
    context
        .tensor_type(&sizes, Type::float64(context))
        .expect("sizes are not negative")
}

pub fn shape_of(value: ValueView) -> Shape {
    Some([value.static_size(0)?, value.static_size(1)?])
}

pub fn dialect() -> Dialect {
    Dialect::new("tl")
        .inliner(Inliner::new())
        .ops([
            literal(),
            transpose(),
            elementwise("add"),
            elementwise("mul"),
            matmul(),
            print(),
        ])
        .ops([function(), call(), r#return()])
}

fn any_matrix() -> TypeConstraint {
    types::ranked_tensor_of(types::F64).with_rank(2..=2)
}

/// An op that gives a matrix, whose shape may be left unknown.
fn expression(name: &str) -> Op {
    Op::new(name)
        .result("result", any_matrix())
        .pure()
        .result_types_compatible_if(|_inferred, actual| actual[0].static_size(0).is_none())
}

fn literal() -> Op {
    expression("literal")
        .attribute("value", attributes::ELEMENTS)
        .format("$value attr-dict `->` type($result)")
        .infer_result_types(|op| {
            Ok(op
                .attribute("value")
                .iter()
                .map(AttributeLike::r#type)
                .collect())
        })
}

fn transpose() -> Op {
    expression("transpose")
        .operand("input", any_matrix())
        .format("$input attr-dict `:` type($input) `->` type($result)")
        .infer_result_types(|op| {
            let shape = shape_of(op.operand("input")).map(|[rows, columns]| [columns, rows]);
            Ok(vec![matrix(op.context(), shape)])
        })
        .folder(simplify::double_transpose)
}

/// An op on two matrices. `combine` gives its shape, if theirs fit together.
fn binary(name: &'static str, combine: fn([i64; 2], [i64; 2]) -> Shape) -> Op {
    expression(name)
        .operand("lhs", any_matrix())
        .operand("rhs", any_matrix())
        .format("$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)")
        .infer_result_types(move |op| {
            let Some((lhs, rhs)) = shape_of(op.operand("lhs")).zip(shape_of(op.operand("rhs")))
            else {
                return Ok(vec![matrix(op.context(), UNKNOWN)]);
            };
            match combine(lhs, rhs) {
                None => Err(Rejection::at(
                    op.location(),
                    format!("cannot {name} {lhs:?} and {rhs:?}"),
                )),
                shape => Ok(vec![matrix(op.context(), shape)]),
            }
        })
}

fn elementwise(name: &'static str) -> Op {
    binary(name, |lhs, rhs| (lhs == rhs).then_some(lhs)).canonicalization(simplify::transpose_last)
}

fn matmul() -> Op {
    binary("matmul", |[rows, inner], [other, columns]| {
        (inner == other).then_some([rows, columns])
    })
}

fn print() -> Op {
    Op::new("print")
        .operand("input", any_matrix())
        .format("$input attr-dict `:` type($input)")
        .resource_effect(EffectKind::Write, None, Resource::named("Console"))
}

fn function() -> Op {
    Op::new("func")
        .region("body")
        .traits([Trait::IsolatedFromAbove])
        .function()
        .function_syntax()
}

fn call() -> Op {
    Op::new("call")
        .attribute("callee", attributes::FLAT_SYMBOL_REF)
        .variadic_operand("arguments", any_matrix())
        .result("result", any_matrix())
        .format("$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, results)")
        .call(Call::new())
}

fn r#return() -> Op {
    Op::new("return")
        .optional_operand("value", any_matrix())
        .has_parent("tl.func")
        .traits([Trait::Terminator, Trait::ReturnLike])
        .format("($value^ `:` type($value))? attr-dict")
        .pure()
}
