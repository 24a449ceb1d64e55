// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;
use types::{OP_HANDLE, PARAM_HANDLE, VALUE_HANDLE};

/// Runs `steps` with `%sums` standing for the two additions in a function.
fn run(op: Op, steps: &str) -> (Result<String>, String) {
    let host = Host::with_dialect(&dialect([op]).depends_on("transform"));
    let mut module = host.parse(&format!(
        r#"module attributes {{transform.with_named_sequence}} {{
             func.func @f(%x: i32) -> i32 {{
               %a = arith.addi %x, %x : i32
               %b = arith.addi %a, %x : i32
               return %b : i32
             }}
             transform.named_sequence @__transform_main(%root: !transform.any_op) {{
               %sums = transform.structured.match ops{{["arith.addi"]}} in %root
                 : (!transform.any_op) -> !transform.any_op
               {steps}
               transform.yield
             }}
           }}"#
    ));
    let outcome = module.run_pipeline("transform-interpreter");
    (outcome.map(|()| text(&module)), host.diagnostics())
}

fn multiply<'a>(sum: OperationView<'a>, rewriter: Rewriter<'a>) -> Result<OperationView<'a>> {
    let product = rewriter
        .at(sum.location())
        .op("arith.muli")
        .operands(sum.operands())
        .build()?;
    rewriter.replace(sum, product.results()).map(|()| product)
}

fn step() -> Op {
    Op::new("step").operand("target", OP_HANDLE)
}

const STEP: &str = r#""t.step"(%sums) : (!transform.any_op) -> ()"#;

#[test]
fn an_op_replaces_its_payload_and_hands_on_the_new() {
    let op = step()
        .result("products", OP_HANDLE)
        .consumes_handles()
        .modifies_payload()
        .transform(|op, state, rewriter| {
            let products = state.ops(op.operand("target"))?.into_iter().map(|sum| {
                rewriter.point_before(sum)?;
                multiply(sum, rewriter)
            });
            Ok(state.set_ops(op.result("products"), products.collect::<Result<Vec<_>>>()?)?)
        });
    let steps = r#"%new = "t.step"(%sums) : (!transform.any_op) -> !transform.any_op
                   transform.annotate %new "new" : !transform.any_op"#;
    let output = run(op, steps).0.unwrap();
    assert_has(&output, "%1 = arith.muli %0, %arg0 {new} : i32");
}

#[test]
fn a_consumed_handle_cannot_be_used_again() {
    let op = step()
        .consumes_handle("target")
        .modifies_payload()
        .transform(|_, _, _| Ok(()));
    let (outcome, diagnostics) = run(op, &[STEP, STEP].join("\n"));
    refusal(outcome, ErrorKind::InvalidIr);
    assert_has(&diagnostics, "invalidated");
}

#[test]
fn values_and_params_pass_through() {
    let op = Op::new("reverse")
        .operand("values", VALUE_HANDLE)
        .operand("params", PARAM_HANDLE)
        .result("lastValue", VALUE_HANDLE)
        .result("twice", PARAM_HANDLE)
        .transform(|op, state, _| {
            state.set_values(op.result(0), state.values(op.operand(0))?.pop())?;
            Ok(state.set_params(op.result(1), state.params(op.operand(1))?.repeat(2))?)
        });
    let steps = r#"
        %values = transform.get_result %sums[0] : (!transform.any_op) -> !transform.any_value
        %seven = transform.param.constant 7 -> !transform.any_param
        %last, %twice = "t.reverse"(%values, %seven)
          : (!transform.any_value, !transform.any_param) -> (!transform.any_value, !transform.any_param)
        %op = transform.get_defining_op %last : (!transform.any_value) -> !transform.any_op
        transform.annotate %op "last" : !transform.any_op
        transform.annotate %sums "n" = %twice : !transform.any_op, !transform.any_param"#;
    let output = run(op, steps).0.unwrap();
    assert_has(&output, "%0 = arith.addi %arg0, %arg0 {n = 7 : i64}");
    assert_has(&output, "%1 = arith.addi %0, %arg0 {last, n = 7 : i64}");
}

#[test]
fn only_a_silenceable_failure_can_be_suppressed() {
    let steps = r#"transform.sequence %sums : !transform.any_op failures(suppress) {
                   ^entry(%handle: !transform.any_op):
                     "t.step"(%handle) : (!transform.any_op) -> ()
                   }"#;
    run(
        step().transform(|_, _, _| Err(Rejection::new("gives up").silenceable())),
        steps,
    )
    .0
    .unwrap();
    let (outcome, diagnostics) = run(
        step().transform(|_, _, _| Err(Rejection::new("gives up"))),
        steps,
    );
    refusal(outcome, ErrorKind::InvalidIr);
    assert_has(&diagnostics, "'t.step' op gives up");
}

#[test]
fn building_needs_a_place() {
    let op = step().modifies_payload().transform(|op, state, rewriter| {
        Ok(multiply(state.ops(op.operand(0))?[0], rewriter).map(drop)?)
    });
    assert_has(
        &refusal(run(op, STEP).0, ErrorKind::CallbackFailed),
        "the rewriter points nowhere",
    );
}

#[test]
fn an_op_cannot_erase_itself() {
    let op = step()
        .modifies_payload()
        .transform(|op, _, rewriter| Ok(rewriter.erase(op)?));
    refusal(run(op, STEP).0, ErrorKind::CallbackFailed);
}

#[test]
fn a_descriptor_stands_for_patterns() {
    let op = Op::new("multiply").pattern_descriptor(|_, patterns| {
        patterns.add("arith.addi", |sum, rewriter| {
            multiply(sum, rewriter).map(drop)
        });
    });
    let steps = r#"%f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
                   transform.apply_patterns to %f { "t.multiply"() : () -> () } : !transform.any_op"#;
    assert_eq!(run(op, steps).0.unwrap().matches("arith.muli").count(), 2);
}
