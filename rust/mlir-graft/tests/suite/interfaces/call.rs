// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;
use melior::ir::{TypeLike, attribute::IntegerAttribute};

fn caller(name: &str, call: Call) -> Op {
    Op::new(name)
        .variadic_operand("inputs", ANY)
        .variadic_result("outputs", ANY)
        .call(call)
}

/// A call that consumes its first operand and produces its first result.
pub fn guarded() -> Call {
    Call::new()
        .forwarded_operands(|op| 1..op.operands().len())
        .forwarded_results(|op| 1..op.results().len())
}

/// `t.call`, by `call`, with its callee in a declared attribute.
pub fn direct(call: Call) -> Op {
    caller("call", call).attribute("callee", attributes::FLAT_SYMBOL_REF)
}

/// Passes 7 and a dead argument to a callee that returns the 7.
pub const PROGRAM: &str = r#"
    func.func private @id(%x: i32, %dead: f32) -> i32 { return %x : i32 }
    func.func @f(%token: i32, %y: f32) -> (i32, i32) {
      %seven = arith.constant 7 : i32
      %r:2 = "t.call"(%token, %seven, %y) <{callee = @id}> {mark} : (i32, i32, f32) -> (i32, i32) loc("site")
      return %r#0, %r#1 : i32, i32
    }"#;

#[test]
fn a_call_tells_its_callee_and_ranges() -> Result<()> {
    let host = Host::with([direct(guarded())]);
    let module = host.parse(PROGRAM);
    let call = find(&module, "t.call");
    assert!(call.has_interface(Interface::CALL));
    assert_eq!(call.callee()?, Callee::Symbol(host.attribute("@id")));
    assert_eq!(call.resolve_callee()?, Some(find(&module, "func.func")));
    assert_eq!(
        (call.forwarded_operands()?, call.forwarded_results()?),
        (1..3, 1..2)
    );
    refusal(
        find(&module, "func.return").callee(),
        ErrorKind::Unsupported,
    );
    Ok(())
}

#[test]
fn a_callee_is_an_operand_or_any_attribute() -> Result<()> {
    let either = Call::new().callee_with(|op| match op.has_attribute("target") {
        true => CalleeSlot::Attribute("target"),
        false => CalleeSlot::Operand(0),
    });
    let host = Host::with([
        caller("either", either).optional_attribute("target", attributes::SYMBOL_REF),
        caller("indirect", Call::new().callee(CalleeSlot::Operand(0))),
    ]);
    let module = host.parse(
        r#"func.func @f(%g: (i8) -> (), %x: i8) {
             "t.indirect"(%g, %x) : ((i8) -> (), i8) -> ()
             "t.either"(%g, %x) <{target = @f}> : ((i8) -> (), i8) -> ()
             return
           }"#,
    );
    let (indirect, direct) = (find(&module, "t.indirect"), find(&module, "t.either"));
    assert_eq!(indirect.callee()?, Callee::Value(indirect.operand(0)));
    assert_eq!(
        (indirect.forwarded_operands()?, indirect.resolve_callee()?),
        (1..2, None)
    );
    assert_eq!(
        (direct.callee()?, direct.forwarded_operands()?),
        (Callee::Symbol(host.attribute("@f")), 0..2)
    );
    Ok(())
}

#[test]
fn the_variadic_arguments_of_a_cpp_call_are_consumed() -> Result<()> {
    let host = Host::new();
    let module = host.parse(
        "llvm.func @log(i32, ...)
         llvm.func @f(%x: i32) {
           llvm.call @log(%x, %x) vararg(!llvm.func<void (i32, ...)>) : (i32, i32) -> ()
           llvm.return
         }",
    );
    assert_eq!(find(&module, "llvm.call").forwarded_operands()?, 0..1);
    Ok(())
}

#[test]
fn forwarded_values_are_checked_against_a_signature() -> Result<()> {
    let host = Host::with([direct(guarded())]);
    let wrong = PROGRAM.replace("%dead: f32", "%dead: f64");
    assert_has(
        &host.reject(&wrong),
        "expected operand type 'f64', but provided 'f32' for operand number 1",
    );

    let module = host.parse(PROGRAM);
    let call = find(&module, "t.call");
    call.verify_call()?;
    let mut signature = find(&module, "func.func").signature()?;
    call.verify_call_against(&signature)?;
    signature.results.clear();
    refusal(call.verify_call_against(&signature), ErrorKind::InvalidIr);
    assert_has(
        &host.diagnostics(),
        "incorrect number of results for callee: expected 0, but got 1",
    );
    Ok(())
}

#[test]
fn a_range_outside_the_op_makes_it_invalid() {
    for (start, end) in [(1, 4), (2, 1), (0, usize::MAX), (usize::MAX, usize::MAX)] {
        let host = Host::with([direct(guarded().forwarded_operands(move |_| start..end))]);
        assert_has(&host.reject(PROGRAM), "forwarded operands");
    }
}

#[test]
fn no_constant_crosses_between_compatible_types() {
    let widening =
        guarded().compatible_if(|_, ours, theirs| ours.to_string() == "i32" && theirs.is_integer());
    let source = PROGRAM.replace(
        "(%x: i32, %dead: f32) -> i32 { return %x : i32 }",
        "(%x: i8, %dead: f32) -> i8 { return %x : i8 }",
    );
    let output = Host::with([direct(widening)]).optimize(&source, "sccp");
    assert_has(&output, "return %0#0, %0#1");
    assert_has(&output, "return %arg0 : i8");
}

#[test]
fn an_op_hears_that_a_pass_resized_it() {
    let counting = Call::new()
        .forwarded_operands(|op| 1..1 + op.int_attribute("count").unwrap() as usize)
        .forwarded_results(|op| 1..op.results().len())
        .resize(|op, operands, _| {
            op.try_set_attribute(
                "count",
                IntegerAttribute::new(Type::index(op.context()), operands as i64),
            )
        });
    let source = PROGRAM.replace("callee = @id", "callee = @id, count = 2 : index");
    let output = Host::with([direct(counting).attribute("count", attributes::INDEX)])
        .optimize(&source, "remove-dead-values");
    assert_has(
        &output,
        "count = 1 : index}> {mark} : (i32, i32) -> (i32, i32)",
    );
}

#[test]
fn a_cpp_call_can_be_given_produced_results() -> Result<()> {
    let host = Host::new();
    let first_is_produced = Call::new().forwarded_results(|op| 1..op.results().len());
    Extension::new()
        .op(Op::new("func.call_indirect").refine_call(first_is_produced))
        .apply(&host.context)?;
    let module = host.parse(
        "func.func @f(%g: () -> (i1, i32)) {
           %r:2 = call_indirect %g() : () -> (i1, i32)
           return
         }",
    );
    assert_eq!(
        find(&module, "func.call_indirect").forwarded_results()?,
        1..2
    );
    Ok(())
}
