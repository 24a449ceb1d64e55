// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;
use melior::ir::r#type::IntegerType;

pub const SOURCE: &str = r#"
    func.func @f(%x: !t.word) -> !t.word {
      %y = "t.add"(%x, %x) : (!t.word, !t.word) -> !t.word
      return %y : !t.word
    }"#;

pub fn host() -> Host {
    let ops = [
        unary("add").operand("other", ANY),
        unary("cast"),
        Op::new("scope")
            .region("body")
            .traits([Trait::SingleBlock, Trait::NoTerminator]),
    ];
    Host::with_dialect(&dialect(ops).type_kind(Kind::new("word")))
}

/// Lowers `!t.word` to `i32`, and `t.add` to `arith.addi`.
pub fn lowering() -> Conversion {
    Conversion::new()
        .legal("arith")
        .illegal("t")
        .convert_type(|context, r#type| {
            Ok((r#type.kind_name() == "t.word").then(|| IntegerType::new(context, 32).into()))
        })
        .pattern("t.add", |op, converted, rewriter| {
            let r#type = rewriter.convert_type(op.result(0).r#type())?;
            let sum = rewriter
                .op("arith.addi")
                .operands(converted.operands())
                .results([r#type])
                .build()?;
            rewriter.replace(op, sum.results())
        })
}

#[test]
fn ops_and_types_are_lowered_to_stock_ones() {
    let host = host();
    let mut module = host.parse(SOURCE);
    let conversion = lowering().legal("builtin.module").structural_patterns();
    host.expect(conversion.verify());
    host.expect(module.view_mut().convert_fully(&conversion));
    assert_has(
        &text(&module),
        "func.func @f(%arg0: i32) -> i32 {\n    %0 = arith.addi %arg0, %arg0 : i32",
    );
    host.expect(module.verify());
}

#[test]
fn casts_stand_where_converted_and_unconverted_ops_meet() {
    let host = host();
    let convert = |conversion| {
        let mut module = host.parse(SOURCE);
        host.expect(module.view_mut().convert_partially(&conversion));
        ["builtin.unrealized_conversion_cast", "t.cast"]
            .map(|name| !find_all(&module, name).is_empty())
    };
    assert_eq!(convert(lowering()), [true, false]);
    let casting = lowering()
        .legal("t.cast")
        .materialize(|builder, input, r#type| {
            Ok(Some(
                builder
                    .op("t.cast")
                    .operands([input])
                    .results([r#type])
                    .build()?
                    .result(0),
            ))
        });
    assert_eq!(convert(casting), [false, true]);
}

#[test]
fn an_op_that_cannot_be_converted_leaves_the_ir_as_it_was() {
    let host = host();
    let mut module =
        host.parse(&SOURCE.replace("return", r#"%z = "t.cast"(%y) : (!t.word) -> i1  return"#));
    let before = text(&module);
    refusal(
        module.view_mut().convert_partially(&lowering()),
        ErrorKind::InvalidIr,
    );
    assert_has(&host.diagnostics(), "failed to legalize operation 't.cast'");
    assert_eq!(text(&module), before);

    let narrowing_stays =
        lowering().legal_if("t.cast", |op| op.result(0).r#type().to_string() == "i1");
    host.expect(module.view_mut().convert_partially(&narrowing_stays));
}

#[test]
fn a_regions_arguments_are_converted() {
    let host = host();
    let mut module = host.parse(
        r#""t.scope"() ({ ^entry(%x: !t.word): %y = "t.add"(%x, %x) : (!t.word, !t.word) -> !t.word }) : () -> ()"#,
    );
    let conversion =
        lowering()
            .legal_if_types_are("t.scope")
            .pattern("t.scope", |op, _, rewriter| {
                let new = rewriter.op("t.scope").build()?;
                rewriter.move_region(op.region(0), new.region(0))?;
                rewriter.convert_region(new.region(0))?;
                rewriter.erase(op)?;
                assert_eq!(op.name(), "t.scope");
                Ok(())
            });
    host.expect(module.view_mut().convert_partially(&conversion));
    assert_has(
        &text(&module),
        "^bb0(%arg0: i32):\n    %0 = arith.addi %arg0, %arg0",
    );
}

#[test]
fn a_pattern_cannot_erase_the_op_that_is_being_converted() {
    let host = host();
    let mut module = host.parse(SOURCE);
    let conversion = Conversion::new()
        .illegal("builtin.module")
        .pattern(ANY_OP, |op, _, rewriter| rewriter.erase(op));
    refusal(
        module.view_mut().convert_partially(&conversion),
        ErrorKind::CallbackFailed,
    );
    assert_eq!(holder(&module, "t.add"), "func.func");
}
