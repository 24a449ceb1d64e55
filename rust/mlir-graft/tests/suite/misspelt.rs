// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! An operand or a result that the op does not declare is an error wherever it is named.

use crate::support::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

const SOURCE: &str = r#"
    func.func @f(%x: i32) -> i32 {
      %y = "t.op"(%x) : (i32) -> i32
      return %y : i32
    }"#;

/// Checks that `run` fails or panics, and suggests `meant`.
#[track_caller]
fn assert_suggests<T>(meant: &str, run: impl FnOnce() -> Result<T>) {
    let message = match catch_unwind(AssertUnwindSafe(run)) {
        Ok(Ok(_)) => panic!("the misspelt name was accepted"),
        Ok(Err(error)) => error.to_string(),
        Err(panic) => *panic.downcast::<String>().unwrap(),
    };
    assert_has(&message, &format!("did you mean '{meant}'?"));
}

#[track_caller]
fn assert_pipeline_suggests(op: Op, source: &str, pipeline: &str) {
    let host = Host::with([op]);
    assert_suggests("input", || {
        host.context.parse_module(source)?.run_pipeline(pipeline)
    });
}

#[test]
fn views_builders_and_rewriters() {
    let host = Host::with([unary("op")]);
    let mut module = host.parse(SOURCE);
    let op = find(&module, "t.op");
    assert_suggests("input", || Ok(op.operand("inptu")));
    assert_suggests("input", || Ok(op.operands_of("inptu")));
    assert_suggests("input", || op.range(PartKind::Operand, "inptu"));
    assert_suggests("input", || op.groups("inptu"));
    assert_suggests("input", || op.group("inptu", 0));
    assert_suggests("output", || Ok(op.result("outptu")));
    assert_suggests("output", || Ok(op.results_of("outptu")));
    assert_suggests("operands", || {
        Ok(find(&module, "func.return").operands_of("operand"))
    });
    assert_eq!(op.attribute("inptu"), None);

    let place = module.before(op).unwrap();
    let (start, x) = (|| place.builder().op("t.op"), op.operand(0));
    assert_suggests("input", || start().named_operand("inptu", x).build());
    assert_suggests("input", || start().groups("inptu", [[x]]).build());
    assert_suggests("input", || start().groups("inptu", [[x]; 0]).build());
    assert_suggests("output", || {
        start().named_result("outptu", x.r#type()).build()
    });
    drop(place);

    let setting = PatternSet::new().add("t.op", |op, rewriter| {
        rewriter.set_operands(op, "inptu", [])
    });
    assert_suggests("input", || module.view_mut().apply_greedily(&setting));
}

#[test]
fn constants_fail_the_callback_whatever_it_answers() {
    let folding = unary("op").folder(|_, constants| {
        assert_eq!(constants.int("inptu"), None);
        Ok(Fold::Declined)
    });
    assert_pipeline_suggests(folding, SOURCE, "canonicalize");

    let jump =
        Branch::new().taken_successor(|_, constants| constants.bool("inptu").map(usize::from));
    let jump = Op::new("op")
        .operand("input", ANY)
        .successor("next")
        .traits([Trait::Terminator])
        .branch(jump);
    let source =
        r#"func.func @f(%x: i1) { "t.op"(%x)[^next] : (i1) -> ()  ^next(%y: i1): return }"#;
    assert_pipeline_suggests(jump, source, "sccp");

    let regions = || RegionBranch::new(|_, _| Vec::new());
    let entering = regions().entry_successors(|_, constants| {
        constants.get("inptu");
        Vec::new()
    });
    let holder = Op::new("op")
        .operand("input", ANY)
        .region("body")
        .region_branch(entering);
    let source = r#"func.func @f(%x: i1) { "t.op"(%x) ({}) : (i1) -> ()  return }"#;
    assert_pipeline_suggests(holder, source, "sccp");
}

#[test]
fn adaptors_and_converted_operands() {
    let inferring = unary("op").infer_result_types(|op| Ok(vec![op.operand("inptu").r#type()]));
    assert_pipeline_suggests(inferring, SOURCE, "");

    let host = Host::with([unary("op")]);
    let conversion = Conversion::new()
        .illegal("t")
        .pattern("t.op", |op, operands, rewriter| {
            assert_suggests("input", || Ok(operands.operand("inptu")));
            assert_suggests("input", || Ok(operands.operands_of("inptu")));
            assert_suggests("input", || operands.operand_range("inptu"));
            assert_eq!(operands.attribute("inptu"), None);
            rewriter.replace(op, operands.operands())
        });
    host.expect(host.parse(SOURCE).view_mut().apply_partial(&conversion));
}

#[test]
fn selections_and_slots() {
    let host = Host::with([unary("op").destinations_with(|_| Selection::Part("inptu"))]);
    assert_suggests("input", || host.context.parse_module(SOURCE)?.verify());

    let syntax = |op: Op| {
        op.syntax(
            |parser| {
                parser.part("inptu");
                Ok(())
            },
            |printer| assert!(printer.part("inptu").is_empty()),
        )
    };
    let host = Host::with([syntax(unary("op"))]);
    assert_suggests("input", || host.context.parse_module("%0 = t.op"));
    assert_suggests("input", || {
        text(&host.parse(SOURCE));
        host.context.take_failure()
    });
}

#[test]
fn definitions() {
    type Declare = fn(Op) -> Op;
    let declarations: [(&str, Declare); 8] = [
        ("input", |op| op.effect(EffectKind::Read, "inptu")),
        ("input", |op| op.destination("inptu")),
        ("input", |op| op.view_source("inptu")),
        ("input", |op| op.may_alias("output", "inptu")),
        ("output", |op| op.may_alias("outptu", "input")),
        ("output", |op| op.result_name("outptu", "name")),
        ("input", |op| op.all_types_match(["inptu", "output"])),
        ("input", |op| {
            op.transform(|_, _, _| Ok(())).consumes_handle("inptu")
        }),
    ];
    for (meant, declare) in declarations {
        assert_suggests(meant, || dialect([declare(unary("op"))]).verify());
    }
}
