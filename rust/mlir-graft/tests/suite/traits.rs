// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Traits, and asking for traits and interfaces.

use crate::support::*;

#[test]
fn any_op_answers_for_its_traits_and_interfaces() {
    let host = Host::with([unary("op")
        .traits([Trait::SameOperandsAndResultType])
        .pure()]);
    let module = host.parse(&in_loop("f", r#""t.op"(%x) : (i32) -> i32"#));
    let (ours, theirs) = (find(&module, "t.op"), find(&module, "scf.yield"));
    assert!(ours.has_trait(Trait::SameOperandsAndResultType) && !ours.has_trait(Trait::Terminator));
    assert!(theirs.has_trait(Trait::Terminator) && !theirs.has_trait(Trait::Commutative));
    assert!(ours.has_interface(Interface::SPECULATION) && !ours.has_interface(Interface::CALL));
    assert_eq!(Interface::SPECULATION.name(), "ConditionallySpeculatable");
}

#[test]
fn an_op_name_answers_too() {
    let context = &Host::new().context;
    assert!(
        context
            .op_has_trait("arith.addi", Trait::Commutative)
            .unwrap()
    );
    assert!(
        !context
            .op_has_trait("arith.subi", Trait::Commutative)
            .unwrap()
    );
    assert!(
        context
            .op_has_interface("func.call", Interface::CALL)
            .unwrap()
    );
    refusal(
        context.op_has_trait("arith.absent", Trait::Commutative),
        ErrorKind::NotFound,
    );
}

#[test]
fn traits_bring_their_stock_verifiers() {
    let host = Host::with([
        Op::new("same")
            .variadic_operand("inputs", ANY)
            .result("output", ANY)
            .traits([Trait::SameOperandsAndResultType]),
        Op::new("child").has_parent("func.func"),
        Op::new("end").traits([Trait::Terminator]),
        Op::new("other_end").traits([Trait::Terminator]),
        Op::new("scope").region("body").implicit_terminator("t.end"),
    ]);
    assert_has(
        &host.reject(&in_loop("f", r#""t.same"(%n) : (index) -> i32"#)),
        "requires the same type",
    );
    assert_has(
        &host.reject(r#""t.child"() : () -> ()"#),
        "expects parent op 'func.func'",
    );
    assert_has(
        &host.reject(r#""t.scope"() ({ "t.other_end"() : () -> () }) : () -> ()"#),
        "expects regions to end with 't.end'",
    );
}

#[test]
fn only_a_graph_region_allows_cycles() {
    let scope = |name| {
        Op::new(name)
            .region("body")
            .traits([Trait::SingleBlock, Trait::NoTerminator])
    };
    let host = Host::with([
        scope("graph").graph_region("body"),
        scope("ordered"),
        unary("op"),
    ]);
    let cycle = |name| format!(r#""{name}"() ({{ %x = "t.op"(%x) : (i32) -> i32 }}) : () -> ()"#);
    host.parse(&cycle("t.graph"));
    assert_has(&host.reject(&cycle("t.ordered")), "does not dominate");
}

#[test]
fn results_can_be_held_to_broadcasts_and_floats() {
    let op = Op::new("op")
        .variadic_operand("inputs", ANY)
        .result("output", ANY);
    let host =
        Host::with([op.traits([Trait::ResultsBroadcastableShape, Trait::ResultsAreFloatLike])]);
    let giving = |result| {
        format!(
            r#"func.func @f(%a: tensor<2x1xf32>, %b: tensor<3xf32>) {{
                 %r = "t.op"(%a, %b) : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<{result}>
                 return
               }}"#
        )
    };
    host.parse(&giving("2x3xf32"));
    assert_has(&host.reject(&giving("2x4xf32")), "not broadcast compatible");
    assert_has(&host.reject(&giving("2x3xi32")), "floating point");
}
