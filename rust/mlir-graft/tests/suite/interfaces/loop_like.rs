// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

const SOURCE: &str = r#"
    func.func @f(%n: index, %x: i32) {
      %r = "t.repeat"(%n, %x) ({
      ^entry(%i: index, %carried: i32):
        %invariant = arith.muli %x, %x : i32
        %next = arith.addi %carried, %invariant : i32
        "t.next"(%next) : (i32) -> ()
      }) : (index, i32) -> i32
      return
    }"#;

fn host(make_loop: impl FnOnce(Op) -> Op) -> Host {
    Host::with([
        make_loop(
            Op::new("repeat")
                .operand("count", ANY)
                .operand("init", ANY)
                .result("last", ANY)
                .region("body"),
        ),
        Op::new("next")
            .operand("value", ANY)
            .traits([Trait::Terminator]),
    ])
}

fn described(op: Op) -> Op {
    op.loop_like_with(|op, this| {
        let counter = op.region(0).entry_block().unwrap().argument(0);
        this.region(0)
            .induction_variable(counter, 0, op.operand("count"), 1);
        this.inits(Selection::Part("init"))
            .iteration_arguments(0, 1..)
            .yielded_values(0, ..)
            .results(..1);
    })
}

#[test]
fn invariant_ops_are_hoisted() {
    let host = host(Op::loop_like);
    let mut module = host.parse(SOURCE);
    host.expect(module.run_pipeline("loop-invariant-code-motion"));
    assert_eq!(
        [holder(&module, "arith.muli"), holder(&module, "arith.addi")],
        ["func.func", "t.repeat"]
    );
}

#[test]
fn a_loop_tells_how_it_counts() -> Result<()> {
    let host = host(described);
    let module = host.parse(SOURCE);
    let op = find(&module, "t.repeat");
    let bounds = op.loop_bounds()?;
    assert_eq!(
        bounds.variables,
        [op.region(0).entry_block().unwrap().argument(0)]
    );
    assert_eq!(
        [bounds.lower, bounds.upper, bounds.steps].concat(),
        [0.into(), Index::Value(op.operand(0)), 1.into()]
    );
    refusal(module.view().loop_bounds(), ErrorKind::Unsupported);
    Ok(())
}

#[test]
fn carried_types_are_verified() {
    assert_has(
        &host(described).reject(&SOURCE.replace("i32) -> i32", "i32) -> f32")),
        "different type",
    );
}
