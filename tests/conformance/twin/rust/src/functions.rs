// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Twins of `func` ops, and the dialect's inliner.

use mlir_graft::{
    Call, Callee, Inliner, Op, OperationView, Rejection, SymbolTables, Trait, ValueView, Verdict,
    Visibility,
    attributes::{DICTIONARY, FLAT_SYMBOL_REF, SYMBOL_REF, UNIT, array_of},
    melior::ir::{Type, r#type::IntegerType},
    types::ANY,
};

const FUNCTIONS: [&str; 2] = ["func.func", "twin.func.func"];

pub fn ops() -> Vec<Op> {
    vec![
        Op::new("func.func")
            .attribute("no_inline", UNIT)
            .region("body")
            .traits([
                Trait::IsolatedFromAbove,
                Trait::AutomaticAllocationScope,
                Trait::AffineScope,
            ])
            .function(),
        Op::new("func.call")
            .variadic_operand("operands", ANY)
            .attribute("callee", FLAT_SYMBOL_REF)
            .optional_attribute("arg_attrs", array_of(DICTIONARY))
            .optional_attribute("res_attrs", array_of(DICTIONARY))
            .attribute("no_inline", UNIT)
            .variadic_result("results", ANY)
            .format("$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)")
            .call(Call::new())
            .verify_symbol_uses(verify_callee),
        FUNCTIONS
            .into_iter()
            .fold(Op::new("func.return"), Op::has_parent)
            .variadic_operand("operands", ANY)
            .traits([Trait::Terminator, Trait::ReturnLike])
            .pure()
            .verifier(verify_return),
        Op::new("test.overridden_symbol_visibility").visibility_with(|_| Visibility::Private),
        Op::new("test.conversion_call_op")
            .variadic_operand("operands", ANY)
            .attribute("callee", SYMBOL_REF)
            .variadic_result("outputs", ANY)
            .call(Call::new().compatible_if(|_, _, _| true)),
        Op::new("test.cast")
            .variadic_operand("inputs", ANY)
            .result("result", ANY),
    ]
}

pub fn inliner() -> Inliner {
    Inliner::new()
        .call_legal_if(|call, callee, _| {
            !call.has_attribute("no_inline") && !callee.has_attribute("no_inline")
        })
        .materialize_call_conversion(|builder, value, r#type| {
            if !is_convertible(value.r#type()) || !is_convertible(r#type) {
                return Ok(None);
            }
            builder
                .op("twin.test.cast")
                .operands([value])
                .results([r#type])
                .build_value()
                .map(Some)
        })
}

fn is_convertible(r#type: Type) -> bool {
    IntegerType::try_from(r#type)
        .is_ok_and(|integer| integer.is_signless() && matches!(integer.width(), 16 | 32))
}

fn verify_callee<'a>(call: OperationView<'a>, tables: SymbolTables<'a>) -> Verdict<'a> {
    if let Callee::Symbol(symbol) = call.callee()?
        && let Some(callee) = tables.lookup(call, symbol)
        && FUNCTIONS.contains(&&*callee.name())
    {
        return Ok(());
    }
    Err(Rejection::new("does not reference a valid function"))
}

fn verify_return(op: OperationView) -> Verdict {
    let function = op.parent().expect("the parent has been checked");
    if !op
        .operands()
        .map(ValueView::r#type)
        .eq(function.signature()?.results)
    {
        return Err(Rejection::new("does not match the function's result types"));
    }
    Ok(())
}
