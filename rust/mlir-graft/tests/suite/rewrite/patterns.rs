// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

const SOURCE: &str = r#"
    func.func @f(%x: i32) -> i32 {
      %y = "t.double"(%x) : (i32) -> i32
      return %y : i32
    }"#;

fn to<'a>(name: &str, op: OperationView<'a>, rewriter: Rewriter<'a>) -> Result<()> {
    let new = rewriter.op(name).operands([op.operand(0); 2]).build()?;
    rewriter.replace(op, new.results())
}

#[test]
fn the_canonicalization_with_the_highest_benefit_wins() {
    let double = unary("double")
        .canonicalization(|op, rewriter| to("arith.muli", op, rewriter))
        .canonicalization_with_benefit(2, |op, rewriter| to("arith.addi", op, rewriter));
    assert_has(
        &Host::with([double]).optimize(SOURCE, "canonicalize"),
        "arith.addi %arg0, %arg0",
    );
}

#[test]
fn a_set_is_applied_to_a_module() -> Result<()> {
    let patterns = PatternSet::new()
        .add("t.double", |op, rewriter| to("arith.muli", op, rewriter))
        .add_with_benefit(ANY_OP, 2, |op, rewriter| match &*op.name() {
            "t.double" => to("arith.addi", op, rewriter),
            _ => Ok(()),
        });
    patterns.verify()?;
    let host = Host::with([unary("double")]);
    let mut module = host.parse(SOURCE);
    assert!(module.view_mut().apply_greedily(&patterns)?);
    assert_has(&text(&module), "arith.addi %arg0, %arg0");
    Ok(())
}

#[test]
fn a_pattern_that_only_builds_has_declined() -> Result<()> {
    let patterns = PatternSet::new().add("t.double", |op, rewriter| {
        rewriter
            .op("t.double")
            .operands(op.operands())
            .results([op.result(0).r#type()])
            .build()
            .map(drop)
    });
    let host = Host::with([unary("double")]);
    let mut module = host.parse(SOURCE);
    let before = text(&module);
    assert!(module.view_mut().apply_greedily(&patterns)?);
    assert_eq!(text(&module), before);
    Ok(())
}

#[test]
#[should_panic = "broken on purpose"]
fn a_panic_in_a_pattern_reaches_the_caller() {
    let patterns = PatternSet::new().add("t.double", |_, _| panic!("broken on purpose"));
    let host = Host::with([unary("double")]);
    let _ = host.parse(SOURCE).view_mut().apply_greedily(&patterns);
}

#[test]
fn a_pattern_cannot_erase_the_function_that_a_pass_runs_on() {
    let host = Host::with([
        unary("double").canonicalization(|op, rewriter| rewriter.erase(op.parent().unwrap()))
    ]);
    let mut module = host.parse(SOURCE);
    let outcome = module.run_pipeline("func.func(canonicalize)");
    assert_has(&refusal(outcome, ErrorKind::CallbackFailed), "'func.func'");
    assert_eq!(holder(&module, "t.double"), "func.func");
}
