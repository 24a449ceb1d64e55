// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `twin.call`: a call that consumes a token and produces a status.

use mlir_graft::{
    Builder, Call, Op, OperationView, Rejection, Result, ValueView, Verdict, attributes,
    melior::ir::{TypeLike, attribute::IntegerAttribute},
    types::{ANY, I32},
};
use std::ops::Range;

pub fn op() -> Op {
    let call = Call::new()
        .forwarded_operands(forwarded_operands)
        .forwarded_results(forwarded_results)
        .compatible_if(|op, ours, theirs| {
            op.has_attribute("loose") && ours.is_integer() && theirs.is_integer()
        })
        .expand(|op, builder, _| Ok(vec![status(op, builder)?]));
    Op::new("call")
        .operand("token", I32)
        .variadic_operand("arguments", ANY)
        .attribute("callee", attributes::FLAT_SYMBOL_REF)
        .optional_attribute("extra", attributes::I32)
        .attribute("status_last", attributes::UNIT)
        .attribute("loose", attributes::UNIT)
        .variadic_result("results", ANY)
        .call(call)
        .verifier(verify_status)
}

/// With an `extra` that is negative or too large, this does not fit the op.
fn forwarded_operands(op: OperationView) -> Range<usize> {
    let extra = op.int_attribute("extra").unwrap_or(0) as isize;
    1..op.operands().len().saturating_add_signed(-extra)
}

/// With no result, this does not fit the op.
fn forwarded_results(op: OperationView) -> Range<usize> {
    match op.results().len() {
        count @ 1.. if op.has_attribute("status_last") => 0..count - 1,
        count => 1..count,
    }
}

fn verify_status(op: OperationView) -> Verdict {
    let mut results = op.results();
    let status = if op.has_attribute("status_last") {
        results.next_back()
    } else {
        results.next()
    };
    if status.is_some_and(|status| status.r#type() != op.operand("token").r#type()) {
        return Err(Rejection::new("must have a status of type i32"));
    }
    Ok(())
}

fn status<'a>(op: OperationView<'a>, builder: Builder<'a>) -> Result<ValueView<'a>> {
    let token = op.operand(0);
    let offset = builder.constant(IntegerAttribute::new(token.r#type(), 1000))?;
    Ok(builder
        .op("arith.addi")
        .operands([token, offset])
        .build()?
        .result(0))
}
