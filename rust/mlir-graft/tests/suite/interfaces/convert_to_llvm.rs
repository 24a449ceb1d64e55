// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{jit::compile, support::*};
use melior::ir::r#type::IntegerType;
use mlir_graft::dialects::arith;

const SOURCE: &str = r#"
    func.func @twice(%x: !t.word) -> !t.word {
      %y = "t.twice"(%x) : (!t.word) -> !t.word
      return %y : !t.word
    }"#;

fn lowering() -> Conversion {
    Conversion::new()
        .convert_type(|context, r#type| {
            Ok((r#type.kind_name() == "t.word").then(|| IntegerType::new(context, 32).into()))
        })
        .pattern("t.twice", |op, converted, b| {
            let input = converted.operand("input");
            b.replace(op, arith::addi(b, input, input)?)
        })
}

fn definition(lowering: &Conversion) -> Dialect {
    dialect([unary("twice"), unary("other")])
        .type_kind(Kind::new("word"))
        .conversion_to_llvm(lowering)
}

#[test]
fn one_stock_pass_lowers_the_dialect_with_the_others() -> Result<()> {
    let host = Host::with_dialect(&definition(&lowering()));
    let lowered = host.optimize(SOURCE, "convert-to-llvm");
    assert_has(&lowered, "llvm.func @twice(%arg0: i32) -> i32");
    assert_has(&lowered, "llvm.add %arg0, %arg0 : i32");

    let jit = compile(&host.parse(SOURCE), &JitOptions::new())?;
    assert_eq!(jit.function("twice")?.call::<i32>(21)?, 42);
    Ok(())
}

#[test]
fn an_op_without_a_pattern_fails_the_pass() {
    let host = Host::with_dialect(&definition(&lowering()));
    let mut module = host.parse(&SOURCE.replace("t.twice", "t.other"));
    refusal(module.run_pipeline("convert-to-llvm"), ErrorKind::InvalidIr);
    assert_has(
        &host.diagnostics(),
        "failed to legalize operation 't.other'",
    );
}

#[test]
fn a_type_that_becomes_several_fails_the_pass() {
    let several = lowering().expand_type(|converter, r#type| {
        Ok((r#type.kind_name() == "t.word").then(|| vec![Type::index(converter.context()); 2]))
    });
    let host = Host::with_dialect(&definition(&several));
    let error = host
        .parse(SOURCE)
        .run_pipeline("convert-to-llvm")
        .unwrap_err();
    assert_has(&format!("{error:#}"), "t.word");
}
