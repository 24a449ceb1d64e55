// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The `tl` dialect.

use crate::{
    shapes::{self, Binary, ShapeInference, Unary},
    simplify,
};
use mlir_graft::{
    ContextExt, Dialect, EffectKind, Inliner, Op, Resource, TypeConstraint, TypeExt, ValueView,
    attributes,
    melior::{Context, ir::Type},
    op, types,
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

fn any_matrix() -> TypeConstraint {
    types::ranked_tensor_of(types::F64).with_rank(2..=2)
}

fn may_be_alike<'a>(one: Type<'a>, other: Type<'a>) -> bool {
    one == other || one.static_size(0).is_none() || other.static_size(0).is_none()
}

/// A matrix with the given elements.
#[op("tl.literal", format = "$value attr-dict", same_type(value, result))]
pub struct Literal {
    #[attribute(attributes::ELEMENTS)]
    value: Attribute,
    #[result(any_matrix())]
    result: Value,
}

/// Exchanges rows and columns.
#[op(
    "tl.transpose",
    format = "$input attr-dict `:` type($input) `->` type($result)"
)]
pub struct Transpose {
    #[operand(any_matrix())]
    input: Value,
    #[result(any_matrix())]
    result: Value,
}

/// Gives its matrix unchanged, with more or less known of its shape.
#[op(
    "tl.cast",
    format = "$input attr-dict `:` type($input) `->` type($result)"
)]
pub struct Cast {
    #[operand(any_matrix())]
    input: Value,
    #[result(any_matrix())]
    result: Value,
}

/// Declares ops that differ only in their names.
macro_rules! binary {
    ($($view:ident = $name:literal),*) => {$(
        #[op(
            $name,
            format = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)"
        )]
        pub struct $view {
            #[operand(any_matrix())]
            lhs: Value,
            #[operand(any_matrix())]
            rhs: Value,
            #[result(any_matrix())]
            result: Value,
        }
    )*};
}
binary!(Add = "tl.add", Mul = "tl.mul", Matmul = "tl.matmul");

#[op("tl.print", format = "$input attr-dict `:` type($input)")]
pub struct Print {
    #[operand(any_matrix())]
    input: Value,
}

#[op("tl.func", traits(IsolatedFromAbove))]
pub struct Func {
    #[attribute]
    sym_name: &str,
    #[attribute]
    sym_visibility: Option<&str>,
    #[attribute]
    function_type: Type,
    #[region]
    body: Region,
}

#[op(
    "tl.call",
    format = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, results)"
)]
pub struct Call {
    #[attribute(symbol)]
    callee: &str,
    #[operand(any_matrix())]
    arguments: Vec<Value>,
    #[result(any_matrix())]
    result: Value,
}

#[op(
    "tl.return",
    traits(Terminator, ReturnLike),
    parents(Func),
    format = "($value^ `:` type($value))? attr-dict"
)]
pub struct Return {
    #[operand(any_matrix())]
    value: Option<Value>,
}

pub fn dialect() -> Dialect {
    let transposing = Transpose::define()
        .pure()
        .implement::<dyn ShapeInference>(Unary(|[rows, columns]| [columns, rows]))
        .folder(simplify::double_transpose);

    let multiplying = Matmul::define()
        .pure()
        .implement::<dyn ShapeInference>(Binary(|[rows, inner], [other, columns]| {
            (inner == other).then_some([rows, columns])
        }));

    let function = Func::define().function().function_syntax();
    let calling = Call::define().call(
        mlir_graft::Call::new().compatible_if(|_, passed, taken| may_be_alike(passed, taken)),
    );

    let casting = Cast::define()
        .pure()
        .cast_if(|inputs, outputs| may_be_alike(inputs[0], outputs[0]))
        .implement::<dyn ShapeInference>(Unary(|shape| shape));

    let inliner = Inliner::new().materialize_call_conversion(|builder, value, r#type| {
        Ok(Some(cast(builder, r#type, value)?.result()))
    });

    Dialect::new("tl")
        .interface(shapes::interface())
        .inliner(inliner)
        .op(Literal::define().pure())
        .op(transposing)
        .op(casting)
        .ops([Add::define().untyped(), Mul::define().untyped()].map(elementwise))
        .op(multiplying)
        .op(Print::define().resource_effect(EffectKind::Write, None, Resource::named("Console")))
        .op(function)
        .op(calling)
        .op(Return::define().pure())
}

fn elementwise(op: Op) -> Op {
    op.pure()
        .implement::<dyn ShapeInference>(Binary(|lhs, rhs| (lhs == rhs).then_some(lhs)))
        .canonicalization(simplify::transpose_last)
}
