// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Types that follow from other types.

use crate::support::*;
use melior::ir::{TypeLike, r#type::FunctionType};

/// `t.apply %f(%x, ...)`, whose function's type follows from all the others.
fn apply(rule: impl FnOnce(TypeRule) -> TypeRule) -> Op {
    let signature = TypeRule::new(
        "it fits the function",
        ["inputs", "outputs"],
        "function",
        |sources| {
            Ok(vec![
                FunctionType::new(sources.context(), &sources.get(0), &sources.get(1)).into(),
            ])
        },
    );
    Op::new("apply")
        .operand("function", ANY)
        .variadic_operand("inputs", ANY)
        .variadic_result("outputs", ANY)
        .infer_types_from(rule(signature))
        .format("$function `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)")
}

const MISFIT: &str = r#"
    func.func @f(%g: () -> (), %x: i8) {
      "t.apply"(%g, %x) : (() -> (), i8) -> ()
      return
    }"#;

#[test]
fn an_operands_type_follows_from_several_others() {
    let host = Host::with([apply(|rule| rule)]);
    host.assert_round_trip(
        "func.func @f(%arg0: (i8, i8) -> f32, %arg1: i8) {
           %0 = t.apply %arg0(%arg1, %arg1) : (i8, i8) -> f32
           return
         }",
    );
    assert_has(
        &host.reject(MISFIT),
        "failed to verify that it fits the function",
    );
}

#[test]
fn a_rule_can_accept_unequal_types() {
    let host = Host::with([apply(|rule| {
        rule.matches_if(|_, actual| actual.is_function())
    })]);
    host.parse(MISFIT);
    assert_has(
        &host.reject(&MISFIT.replace("() -> ()", "i1")),
        "it fits the function",
    );
}

#[test]
fn chained_rules_infer_results_when_an_op_is_built() -> Result<()> {
    let host = Host::with([unary("split")
        .result("element", ANY)
        .all_types_match(["input", "output"])
        .types_match_with("it is an element", "output", "element", |_, whole| {
            Ok(whole.element_or_self())
        })]);
    let module = host.parse("func.func @f(%t: tensor<2xi8>) { return }");
    let (function, point) = (
        find(&module, "func.func"),
        module.before(find(&module, "func.return"))?,
    );
    let tensor = function.region(0).entry_block().unwrap().argument(0);

    let op = point.builder().op("t.split").operands([tensor]).build()?;
    assert!(
        op.results()
            .map(ValueView::r#type)
            .eq([tensor.r#type(), host.r#type("i8")])
    );
    Ok(())
}

#[test]
fn rules_may_run_both_ways() {
    let both_ways = |name, shown| {
        unary(name)
            .types_match_with("forth", "input", "output", |_, same| Ok(same))
            .types_match_with("back", "output", "input", |_, same| Ok(same))
            .format(&format!("$input attr-dict `:` type(${shown})"))
    };
    Host::with([both_ways("forth", "input"), both_ways("back", "output")]).assert_round_trip(
        "%0 = ub.poison : i8
         %1 = t.forth %0 : i8
         %2 = t.back %1 : i8",
    );
}
