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
        Op::new("jump")
            .variadic_operand("values", ANY)
            .successor("next")
            .traits([Trait::Terminator]),
        Op::new("scope")
            .region("body")
            .traits([Trait::SingleBlock, Trait::NoTerminator]),
    ];
    Host::with_dialect(&dialect(ops).depends_on("cf").type_kind(Kind::new("word")))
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
    host.expect(module.view_mut().apply_full(&conversion));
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
        host.expect(module.view_mut().apply_partial(&conversion));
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
        module.view_mut().apply_partial(&lowering()),
        ErrorKind::InvalidIr,
    );
    assert_has(&host.diagnostics(), "failed to legalize operation 't.cast'");
    assert_eq!(text(&module), before);

    let narrowing_stays =
        lowering().legal_if("t.cast", |op| op.result(0).r#type().to_string() == "i1");
    host.expect(module.view_mut().apply_partial(&narrowing_stays));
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
    host.expect(module.view_mut().apply_partial(&conversion));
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
        module.view_mut().apply_partial(&conversion),
        ErrorKind::CallbackFailed,
    );
    assert_eq!(holder(&module, "t.add"), "func.func");
}

const JUMP: &str = r#"
    func.func @f(%x: !t.word) -> !t.word {
      "t.jump"(%x)[^next] : (!t.word) -> ()
    ^next(%y: !t.word):
      return %y : !t.word
    }"#;

/// Lowers `t.jump` to a `cf.br`, to the block that `target` makes of its successor.
fn lower_jump(
    target: for<'a> fn(BlockView<'a>, ConversionRewriter<'a>) -> Result<BlockView<'a>>,
) -> Result<String> {
    let host = host();
    let mut module = host.parse(JUMP);
    let conversion =
        lowering()
            .structural_patterns()
            .pattern("t.jump", move |op, converted, rewriter| {
                let next = target(op.successor(0), rewriter)?;
                rewriter
                    .op("cf.br")
                    .operands(converted.operands())
                    .successor(next)
                    .build()?;
                rewriter.erase(op)
            });
    module.view_mut().apply_partial(&conversion)?;
    Ok(text(&module))
}

#[test]
fn a_successors_arguments_are_converted() -> Result<()> {
    let output = lower_jump(|old, rewriter| {
        let new = rewriter.convert_block(old)?;
        assert_eq!(rewriter.convert_block(new)?, new);
        assert_eq!(old.argument(0).r#type().to_string(), "!t.word");
        assert_eq!((old.parent(), old.operations().count()), (None, 0));
        Ok(new)
    })?;
    assert_has(&output, "cf.br ^bb1(%arg0 : i32)\n  ^bb1(%0: i32):");
    Ok(())
}

#[test]
fn a_walk_over_blocks_survives_their_replacement() -> Result<()> {
    lower_jump(|old, rewriter| {
        let mut blocks = old.parent().unwrap().region(0).blocks();
        blocks.next();
        let new = rewriter.convert_block(old)?;
        assert_eq!(blocks.collect::<Vec<_>>(), [new]);
        Ok(new)
    })
    .map(drop)
}

#[test]
fn a_replaced_block_cannot_be_converted_again() {
    let outcome = lower_jump(|old, rewriter| {
        rewriter.convert_block(old)?;
        rewriter.convert_block(old)
    });
    refusal(outcome, ErrorKind::CallbackFailed);
}

#[test]
fn a_replaced_block_cannot_be_branched_to() {
    let outcome = lower_jump(|old, rewriter| rewriter.convert_block(old).map(|_| old));
    assert_has(&refusal(outcome, ErrorKind::CallbackFailed), "replaced");
}

#[test]
#[should_panic = "the block has been replaced"]
fn a_replaced_block_cannot_be_built_in() {
    let _ = lower_jump(|old, rewriter| {
        let new = rewriter.convert_block(old)?;
        rewriter.point_at_end(old);
        rewriter.index(0).map(|_| new)
    });
}

#[test]
fn a_replaced_blocks_argument_cannot_replace_a_result() {
    let host = host();
    let mut module = host.parse(SOURCE);
    let conversion =
        lowering()
            .structural_patterns()
            .pattern_with_benefit("t.add", 2, |op, _, rewriter| {
                rewriter.replace(op, [op.operand(0)])
            });
    assert_has(
        &refusal(
            module.view_mut().apply_partial(&conversion),
            ErrorKind::CallbackFailed,
        ),
        "replaced",
    );
}

#[test]
fn a_conversion_that_leaves_invalid_ir_fails() {
    let host = host();
    let mut module = host.parse(JUMP);
    let conversion = lowering().legal("cf").pattern("t.jump", |op, _, rewriter| {
        rewriter.op("cf.br").successor(op.successor(0)).build()?;
        rewriter.erase(op)
    });
    assert_has(
        &refusal(
            module.view_mut().apply_partial(&conversion),
            ErrorKind::InvalidIr,
        ),
        "invalid",
    );
    assert_has(&host.diagnostics(), "branch has 0 operands");
}

#[test]
fn an_op_that_an_earlier_pattern_has_replaced_cannot_be_erased() {
    let host = host();
    let mut module = host.parse(
        r#"func.func @f(%x: i32) {
             %y = "t.add"(%x, %x) : (i32, i32) -> i32
             %z = "t.cast"(%y) : (i32) -> i32
             return
           }"#,
    );
    let conversion = lowering().pattern("t.cast", |op, _, rewriter| {
        rewriter.erase(op.operand(0).defining_op().unwrap())?;
        rewriter.erase(op)
    });
    let outcome = module.view_mut().apply_partial(&conversion);
    assert_has(
        &refusal(outcome, ErrorKind::CallbackFailed),
        "'t.add' twice",
    );
    host.expect(module.verify());
}
