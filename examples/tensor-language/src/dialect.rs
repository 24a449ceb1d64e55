// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The `tl` dialect.

use crate::{
    shapes::{self, Binary, ShapeInference, Unary},
    simplify,
};
use mlir_graft::{
    Call, ContextExt, Dialect, EffectKind, Inliner, Op, Resource, Trait, TypeConstraint, TypeExt,
    ValueView, attributes,
    melior::{Context, ir::Type},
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
        .interface(shapes::interface())
        .inliner(inliner())
        .ops([
            literal(),
            transpose(),
            elementwise("add"),
            elementwise("mul"),
            matmul(),
            print(),
        ])
        .ops([function(), call(), cast(), r#return()])
}

fn any_matrix() -> TypeConstraint {
    types::ranked_tensor_of(types::F64).with_rank(2..=2)
}

/// An op that gives a matrix, whose shape may be left unknown.
fn expression(name: &str) -> Op {
    Op::new(name).result("result", any_matrix()).pure()
}

fn literal() -> Op {
    expression("literal")
        .attribute("value", attributes::ELEMENTS)
        .all_types_match(["value", "result"])
        .format("$value attr-dict")
}

fn transpose() -> Op {
    expression("transpose")
        .operand("input", any_matrix())
        .format("$input attr-dict `:` type($input) `->` type($result)")
        .implement::<dyn ShapeInference>(Unary(|[rows, columns]| [columns, rows]))
        .folder(simplify::double_transpose)
}

/// An op on two matrices. `combine` gives its shape, if theirs fit together.
fn binary(name: &'static str, combine: fn([i64; 2], [i64; 2]) -> Shape) -> Op {
    expression(name)
        .operand("lhs", any_matrix())
        .operand("rhs", any_matrix())
        .format("$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)")
        .implement::<dyn ShapeInference>(Binary {
            verb: name,
            combine,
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
        .call(Call::new().compatible_if(|_, passed, taken| may_be_alike(passed, taken)))
}

fn may_be_alike<'a>(one: Type<'a>, other: Type<'a>) -> bool {
    one == other || one.static_size(0).is_none() || other.static_size(0).is_none()
}

/// The same matrix, with more or less known of its shape.
fn cast() -> Op {
    expression("cast")
        .operand("input", any_matrix())
        .format("$input attr-dict `:` type($input) `->` type($result)")
        .cast_if(|inputs, outputs| may_be_alike(inputs[0], outputs[0]))
        .implement::<dyn ShapeInference>(Unary(|shape| shape))
}

fn inliner() -> Inliner {
    Inliner::new().materialize_call_conversion(|builder, value, r#type| {
        let cast = builder.op("tl.cast").operands([value]).results([r#type]);
        cast.build_value().map(Some)
    })
}

fn r#return() -> Op {
    Op::new("return")
        .optional_operand("value", any_matrix())
        .has_parent("tl.func")
        .traits([Trait::Terminator, Trait::ReturnLike])
        .format("($value^ `:` type($value))? attr-dict")
        .pure()
}
