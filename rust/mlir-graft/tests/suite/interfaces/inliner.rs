// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::call::{PROGRAM, direct, guarded};
use crate::support::*;

fn host(inliner: Inliner) -> Host {
    Host::with_dialect(
        &dialect([
            direct(guarded().expand(|op, builder, returned| {
                let status = builder
                    .op("arith.xori")
                    .operands([op.operand(0), returned[0]])
                    .build()?;
                Ok(vec![status.result(0)])
            })),
            unary("op"),
            Op::new("scope")
                .region("body")
                .traits([Trait::SingleBlock, Trait::NoTerminator]),
            Op::new("func")
                .region("body")
                .traits([Trait::IsolatedFromAbove])
                .function(),
            Op::new("blocks").region("body"),
            Op::new("return")
                .operand("value", I32)
                .traits([Trait::Terminator])
                .pure(),
            Op::new("return_negated")
                .operand("value", I32)
                .traits([Trait::Terminator]),
        ])
        .depends_on("cf")
        .inliner(inliner),
    )
}

fn inline(inliner: Inliner, source: &str) -> String {
    host(inliner).optimize(source, "inline{default-pipeline=}")
}

/// Calls a `t.func` with this body.
fn calling(body: &str) -> String {
    format!(
        r#""t.func"() <{{sym_name = "g", sym_visibility = "private", function_type = (i32) -> i32}}> ({{
           ^entry(%x: i32): {body}
           }}) : () -> ()
           func.func @f(%x: i32) -> i32 {{
             %r:2 = "t.call"(%x, %x) <{{callee = @g}}> : (i32, i32) -> (i32, i32)
             return %r#1 : i32
           }}"#
    )
}

fn negate<'a>(terminator: OperationView<'a>, builder: Builder<'a>) -> Result<ValueView<'a>> {
    let zero = builder.constant(Attribute::parse(builder.context(), "0 : i32").unwrap())?;
    Ok(builder
        .op("arith.subi")
        .operands([zero, terminator.operand(0)])
        .build()?
        .result(0))
}

#[test]
fn an_inlined_call_is_expanded() {
    let output = inline(Inliner::new(), PROGRAM);
    assert_has(&output, "%0 = arith.xori %arg0, %c7_i32");
    assert_has(&output, "return %0, %c7_i32");
    assert_lacks(&output, "call");
}

#[test]
fn a_call_with_produced_results_stays_without_an_expansion() {
    let host = Host::with_dialect(&dialect([direct(guarded())]).inliner(Inliner::new()));
    assert_has(&host.optimize(PROGRAM, "inline"), "t.call");
}

#[test]
fn a_call_can_be_forbidden() {
    let except = |name: &'static str| {
        Inliner::new().call_legal_if(move |call, callee, _| {
            Ok(!(call.has_attribute("mark") && callee.symbol_name()? == name))
        })
    };
    assert_has(&inline(except("id"), PROGRAM), "t.call");
    assert_lacks(&inline(except("other"), PROGRAM), "t.call");
}

#[test]
fn an_op_can_allow_being_moved_but_not_cloned() {
    let movable = || Inliner::new().op_legal_if(|_, _, inlining| inlining == Inlining::Move);
    let source = r#"
        func.func private @g(%x: i32) { %y = "t.op"(%x) : (i32) -> i32  return }
        func.func @f(%x: i32) { call @g(%x) : (i32) -> ()  return }"#;
    assert_lacks(&inline(movable(), source), "call @g");
    assert_has(
        &inline(movable(), &source.replace("private", "")),
        "call @g",
    );
}

#[test]
fn a_region_can_refuse_a_body() {
    let only_short = || {
        Inliner::new().region_legal_if(|owner, destination, source, _| {
            assert_eq!(owner.region(0), destination);
            source.blocks().flat_map(BlockView::operations).count() == 1
        })
    };
    let source = |body| {
        format!(
            r#"func.func @g(%x: i1) {{ {body} return }}
               func.func @f(%x: i1) {{ "t.scope"() ({{ func.call @g(%x) : (i1) -> () }}) : () -> ()  return }}"#
        )
    };
    assert_lacks(&inline(only_short(), &source("")), "call @g");
    assert_has(
        &inline(only_short(), &source(r#"cf.assert %x, "no""#)),
        "call @g",
    );
}

#[test]
fn a_terminator_says_what_it_returns() {
    let inliner = Inliner::new()
        .returned_values(|terminator, builder| Ok(vec![negate(terminator, builder)?]));
    let output = inline(inliner, &calling(r#""t.return_negated"(%x) : (i32) -> ()"#));
    assert_has(&output, "%0 = arith.subi %c0_i32, %arg0");
    assert_has(&output, "return %0");
}

#[test]
fn a_terminator_branches_to_the_continuation() {
    let inliner = Inliner::new().branch_to_continuation(|terminator, builder, continuation| {
        let value = negate(terminator, builder)?;
        builder
            .op("cf.br")
            .operands([value])
            .successor(continuation)
            .build()
            .map(drop)
    });
    let output = inline(
        inliner,
        &calling(r#"cf.br ^exit  ^exit: "t.return_negated"(%x) : (i32) -> ()"#),
    );
    assert_has(&output, "cf.br ^bb2(%0 : i32)");
    assert_lacks(&output, "t.return_negated");
}

#[test]
fn a_terminator_that_may_not_return_stays_behind_its_call() {
    let exit = r#""t.return_negated"(%x) : (i32) -> ()"#;
    for body in [exit.to_owned(), format!("cf.br ^exit  ^exit: {exit}")] {
        assert_has(&inline(Inliner::new(), &calling(&body)), "t.call");
    }
}

#[test]
fn a_pure_terminator_returns_its_operands() {
    let exit = r#""t.return"(%x) : (i32) -> ()"#;
    for body in [exit.to_owned(), format!("cf.br ^exit  ^exit: {exit}")] {
        assert_lacks(&inline(Inliner::new(), &calling(&body)), "t.call");
    }
}

#[test]
fn a_region_of_one_block_takes_in_several_only_if_it_says_so() {
    let source = r#"
        func.func @g() { cf.br ^exit  ^exit: return }
        func.func @f(%x: i32) {
          "t.blocks"() ({ func.call @g() : () -> ()  "t.return"(%x) : (i32) -> () }) : () -> ()
          return
        }"#;
    assert_has(&inline(Inliner::new(), source), "call @g");
    assert_lacks(
        &inline(Inliner::new().region_legal_if(|_, _, _, _| true), source),
        "call @g",
    );
}
