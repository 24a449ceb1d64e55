// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The benchmark dialect. `../cpp/Bench.td` is its model.

use crate::cost::{Costed, Cycles};
use mlir_graft::{
    Builder, Call, Dialect, Fold, Inliner, InterfaceDefinition, Op, Result, Rewriter, Size,
    ValueView, attributes,
    melior::ir::{Attribute, Type, attribute::IntegerAttribute, r#type::IntegerType},
    op,
    types::{ANY, I64, ranked_tensor_of},
};

#[op("bench.constant", format = "$value attr-dict")]
pub struct Constant {
    #[attribute]
    value: i64,
    #[result(I64)]
    result: Value,
}

#[op("bench.add", format = "$lhs `,` $rhs attr-dict", traits(Commutative))]
pub struct Add {
    #[operand(I64)]
    lhs: Value,
    #[operand(I64)]
    rhs: Value,
    #[result(I64)]
    result: Value,
}

#[op("bench.div", format = "$lhs `,` $rhs attr-dict")]
pub struct Div {
    #[operand(I64)]
    lhs: Value,
    #[operand(I64)]
    rhs: Value,
    #[result(I64)]
    result: Value,
}

#[op(
    "bench.scale",
    format = "$input `,` $factor attr-dict `:` type($input)",
    same_type(input, result)
)]
struct Scale {
    #[operand(ranked_tensor_of(ANY))]
    input: Value,
    #[attribute]
    factor: i64,
    #[result(ranked_tensor_of(ANY))]
    result: Value,
}

fn materialize<'a>(
    builder: Builder<'a>,
    value: Attribute<'a>,
    r#type: Type<'a>,
) -> Result<Option<ValueView<'a>>> {
    match (
        IntegerAttribute::try_from(value),
        IntegerType::try_from(r#type),
    ) {
        (Ok(value), Ok(r#type)) if r#type.width() == 64 => {
            Ok(Some(constant(builder, value.value())?.result()))
        }
        _ => Ok(None),
    }
}

fn fold_add<'a>(add: Add<'a>, constants: AddConstants<'a>) -> Result<Fold<'a>> {
    Ok(match constants.int(Add::RHS) {
        None => Fold::Declined,
        Some(0) => Fold::value(add.lhs()),
        Some(rhs) => constants.int(Add::LHS).map_or(Fold::Declined, |lhs| {
            Fold::constant(IntegerAttribute::new(
                add.result().r#type(),
                lhs.wrapping_add(rhs),
            ))
        }),
    })
}

/// Changes `(x + a) + b` in place to `x + (a + b)`.
fn join_constants<'a>(add: Add<'a>, rewriter: Rewriter<'a>) -> Result<()> {
    if let Some(inner) = add.lhs().defining_op().and_then(|op| op.cast::<Add>())
        && let Some(second) = add.rhs().constant_int()
        && let Some(first) = inner.rhs().constant_int()
    {
        let sum = constant(rewriter, first.wrapping_add(second))?;
        rewriter.set_operand(*add, 0, inner.lhs())?;
        rewriter.set_operand(*add, 1, sum.result())?;
    }
    Ok(())
}

fn fold_div<'a>(div: Div<'a>, constants: DivConstants<'a>) -> Result<Fold<'a>> {
    Ok(match constants.int(Div::RHS) {
        Some(1) => Fold::value(div.lhs()),
        _ => Fold::Declined,
    })
}

fn call() -> Op {
    Op::new("call")
        .attribute("callee", attributes::FLAT_SYMBOL_REF)
        .variadic_operand("arguments", ANY)
        .variadic_result("values", ANY)
        .format("$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $values)")
        .call(Call::new())
}

pub fn define() -> Dialect {
    let add = Add::define()
        .implement::<dyn Costed>(Cycles::<1>)
        .pure()
        .folder(fold_add)
        .canonicalization(join_constants);
    let div = Div::define()
        .implement::<dyn Costed>(Cycles::<20>)
        .no_memory_effect()
        .speculatable_if(|div| !div.rhs().may_equal(0))
        .folder(fold_div);
    let scale = Scale::define()
        .pure()
        .reify_dimension(|scale, builder, _, dimension| {
            builder.dim(scale.input(), dimension).map(Size::Value)
        });
    Dialect::new("bench")
        .depends_on("arith")
        .depends_on("tensor")
        .inliner(Inliner::new())
        .interface(InterfaceDefinition::of::<dyn Costed>())
        .materialize_constants(materialize)
        .op(Constant::define().pure().constant_value(Constant::VALUE))
        .op(add)
        .op(div)
        .op(scale)
        .op(call())
}
