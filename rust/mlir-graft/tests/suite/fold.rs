// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Folders and constants.

use crate::support::*;
use melior::ir::{TypeLike, attribute::IntegerAttribute};

fn negate() -> Op {
    unary("negate").pure().folder(|op, constants| {
        let input = op.operand("input");
        Ok(match (constants.int("input"), input.defining_op()) {
            (Some(number), _) => Fold::constant(IntegerAttribute::new(input.r#type(), -number)),
            (_, Some(inner)) if inner.name() == "t.negate" => Fold::value(inner.operand(0)),
            _ => Fold::Declined,
        })
    })
}

fn literal() -> Op {
    Op::new("literal")
        .attribute("value", attributes::INTEGER)
        .result("output", ANY)
        .constant_value("value")
        .pure()
}

/// A function with this body, which defines `%y` from `%x` and `%seven`.
fn returning(body: &str) -> String {
    format!(
        "func.func @f(%x: i32) -> i32 {{ %seven = arith.constant 7 : i32  {body}  return %y : i32 }}"
    )
}

const NEGATE_SEVEN: &str = r#"%y = "t.negate"(%seven) : (i32) -> i32"#;

#[test]
fn an_op_folds_to_a_value_or_a_stock_constant() {
    let host = Host::with_dialect(&dialect([negate()]).stock_constants());
    let twice = r#"%once = "t.negate"(%x) : (i32) -> i32  %y = "t.negate"(%once) : (i32) -> i32"#;
    assert_has(
        &host.optimize(&returning(twice), "canonicalize"),
        "return %arg0",
    );
    assert_has(
        &host.optimize(&returning(NEGATE_SEVEN), "canonicalize"),
        "arith.constant -7 : i32",
    );
}

#[test]
fn a_dialect_builds_its_own_constants() {
    let host = Host::with_dialect(&dialect([negate(), literal()]).materialize_constants(
        |builder, value, r#type| {
            if r#type.is_index() {
                return Ok(None);
            }
            Ok(Some(
                builder
                    .op("t.literal")
                    .attribute("value", value)
                    .results([r#type])
                    .build()?
                    .result(0),
            ))
        },
    ));
    let source = returning(NEGATE_SEVEN);
    assert_has(
        &host.optimize(&source, "canonicalize"),
        r#""t.literal"() <{value = -7 : i32}>"#,
    );
    assert_has(
        &host.optimize(&source.replace("i32", "index"), "canonicalize"),
        "arith.constant -7 : index",
    );
}

#[test]
fn several_results_fold_at_once() {
    let swap = unary("swap")
        .operand("other", ANY)
        .result("second", ANY)
        .pure()
        .folder(|op, constants| {
            Ok(constants.get(1).map_or(Fold::Declined, |other| {
                Fold::Replace(vec![Folded::Constant(other), Folded::Value(op.operand(0))])
            }))
        });
    let body =
        r#"%a, %b = "t.swap"(%x, %seven) : (i32, i32) -> (i32, i32)  %y = arith.subi %a, %b : i32"#;
    let output = Host::with_dialect(&dialect([swap]).stock_constants())
        .optimize(&returning(body), "canonicalize");
    assert_has(&output, "arith.subi %c7_i32, %arg0");
}

#[test]
fn an_op_folds_in_place() {
    let skip = unary("skip").folder(|op, _| {
        let Some(inner) = op
            .operand(0)
            .defining_op()
            .filter(|_| op.has_attribute("pending"))
        else {
            return Ok(Fold::Declined);
        };
        let done = Attribute::unit(op.context());
        Ok(Fold::InPlace(vec![
            Change::Operand(0, inner.operand(0)),
            Change::Attribute("pending", None),
            Change::Attribute("done", Some(done)),
        ]))
    });
    let body =
        r#"%sum = arith.addi %x, %seven : i32  %y = "t.skip"(%sum) {pending} : (i32) -> i32"#;
    assert_has(
        &Host::with([skip]).optimize(&returning(body), "canonicalize"),
        r#""t.skip"(%arg0) {done}"#,
    );
}

#[test]
fn a_fold_to_another_type_fails_the_callback() {
    let host = Host::with([unary("cast").folder(|op, _| Ok(Fold::value(op.operand(0))))]);
    let mut module = host.parse(&returning(
        r#"%b = arith.constant true  %y = "t.cast"(%b) : (i1) -> i32"#,
    ));
    refusal(
        module.run_pipeline("canonicalize"),
        ErrorKind::CallbackFailed,
    );
    assert_eq!(find_all(&module, "t.cast").len(), 1);
}
