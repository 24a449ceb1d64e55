// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

/// `t.when` passes its value through its body if the condition holds, and
/// otherwise straight to its result.
fn host() -> Host {
    let flow = RegionBranch::new(|_, source| match source {
        Point::Parent => vec![Edge::region(0), Edge::PARENT],
        Point::Region(_) => vec![Edge::PARENT],
    })
    .entry_operands(|_, _| Selection::From(1))
    .entry_successors(|_, constants| match constants.bool(0) {
        Some(true) => vec![Edge::region(0)],
        Some(false) => vec![Edge::PARENT],
        None => vec![Edge::region(0), Edge::PARENT],
    })
    .invocation_bounds(|_, _, _| 0..=1)
    .compatible_if(|op, _, _| op.has_attribute("loose"));
    let exit = RegionTerminator::new()
        .successor_operands(|_, _| Selection::Part("value"))
        .successors(|_, _| vec![Edge::PARENT]);
    Host::with([
        Op::new("when")
            .operand("cond", types::I1)
            .operand("value", ANY)
            .result("result", ANY)
            .region("body")
            .region_branch(flow),
        Op::new("exit")
            .operand("note", ANY)
            .operand("value", ANY)
            .traits([Trait::Terminator])
            .region_terminator(exit),
    ])
}

fn source(cond: &str) -> String {
    format!(
        r#"func.func @f(%unknown: i1, %x: i32) -> i32 {{
             %true = arith.constant true
             %false = arith.constant false
             %one = arith.constant 1 : i32
             %note = arith.muli %x, %x : i32
             %r = "t.when"({cond}, %one) ({{
             ^entry(%inner: i32):
               %two = arith.addi %inner, %inner : i32
               "t.exit"(%note, %two) : (i32, i32) -> ()
             }}) : (i1, i32) -> i32
             return %r : i32
           }}"#
    )
}

#[test]
fn constants_flow_along_the_edges_that_can_be_taken() {
    let host = host();
    for (cond, returned) in [
        ("%true", "return %c2_i32"),
        ("%false", "return %c1_i32"),
        ("%unknown", "return %1"),
    ] {
        assert_has(&host.optimize(&source(cond), "sccp"), returned);
    }
}

#[test]
fn an_op_sinks_into_a_region_that_runs_at_most_once() {
    let host = host();
    let mut module = host.parse(&source("%unknown"));
    host.expect(module.run_pipeline("control-flow-sink"));
    assert_eq!(holder(&module, "arith.muli"), "t.when");
}

#[test]
fn types_along_edges_are_verified() {
    let (host, narrow) = (
        host(),
        source("%true").replace("(%note, %two) : (i32, i32)", "(%note, %true) : (i32, i1)"),
    );
    assert_has(&host.reject(&narrow), "along control flow edge");
    host.parse(&narrow.replace("}) :", "}) {loose} :"));
}

#[test]
fn a_cpp_op_tells_its_edges() -> Result<()> {
    let host = Host::new();
    let module = host.parse(&in_loop("f", "arith.constant 1 : i32"));
    let edges = find(&module, "scf.for").region_successors(Point::Region(0))?;
    assert_eq!(
        edges,
        [Edge::region(0).setting(1..2), Edge::PARENT.setting(0..1)]
    );
    assert_eq!(
        (edges[0].target(), edges[0].sets(0), edges[0].sets(1)),
        (Point::Region(0), false, true)
    );
    Ok(())
}

#[test]
fn an_edge_to_a_missing_region_fails_the_callback() {
    let host = Host::with([Op::new("op")
        .region("body")
        .region_branch(RegionBranch::new(|_, _| vec![Edge::region(7)]))]);
    refusal(
        host.context.parse_module(r#""t.op"() ({}) : () -> ()"#),
        ErrorKind::CallbackFailed,
    );
}
