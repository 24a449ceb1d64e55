// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;
use melior::ir::TypeLike;

/// `t.try` goes to its first successor with a value that it makes, or to its
/// second with its own operand.
fn attempt(branch: Branch) -> Op {
    let branch = branch.successor_operands(|_, successor| match successor {
        0 => SuccessorOperands {
            produced: 1,
            forwarded: Selection::Range(0..0),
        },
        _ => SuccessorOperands {
            produced: 0,
            forwarded: Selection::Part("fallback"),
        },
    });
    Op::new("try")
        .operand("works", types::I1)
        .variadic_operand("fallback", ANY)
        .variadic_successor("targets")
        .traits([Trait::Terminator])
        .branch(branch.taken_successor(|_, constants| {
            constants.bool("works").map(|works| usize::from(!works))
        }))
}

const SOURCE: &str = r#"
    func.func @f() -> i32 {
      %works = arith.constant false
      %seven = arith.constant 7 : i32
      "t.try"(%works, %seven)[^made, ^exit] : (i1, i32) -> ()
    ^made(%made: i32):
      cf.br ^exit(%made : i32)
    ^exit(%x: i32):
      return %x : i32
    }"#;

#[test]
fn constants_follow_the_taken_edge_and_not_produced_values() {
    let host = Host::with([attempt(Branch::new())]);
    assert_has(&host.optimize(SOURCE, "sccp"), "return %c7_i32");
    assert_has(
        &host.optimize(&SOURCE.replace("false", "true"), "sccp"),
        "return %1",
    );
}

#[test]
fn a_query_tells_forwarded_from_produced() -> Result<()> {
    let host = Host::with([attempt(Branch::new())]);
    let module = host.parse(SOURCE);
    let op = find(&module, "t.try");
    assert_eq!(
        (op.successor_operands(0)?, op.successor_operands(1)?),
        (vec![None], vec![Some(op.operand(1))])
    );
    refusal(module.view().successor_operands(0), ErrorKind::Unsupported);
    Ok(())
}

#[test]
fn types_must_be_equal_or_compatible() {
    let wider = SOURCE
        .replace("%x: i32", "%x: i64")
        .replace("return %x : i32", "return %seven : i32")
        .replace("cf.br ^exit(%made : i32)", "return %made : i32");
    assert_has(
        &Host::with([attempt(Branch::new())]).reject(&wider),
        "type mismatch",
    );
    Host::with([attempt(
        Branch::new().compatible_if(|_, _, argument| argument.is_integer()),
    )])
    .parse(&wider);
}

#[test]
fn a_selection_outside_the_op_fails_the_callback() {
    for selection in [
        Selection::Part("absent"),
        Selection::Segment(0),
        Selection::From(3),
        Selection::Range(1..usize::MAX),
    ] {
        let branch = Branch::new().successor_operands(move |_, _| selection.clone());
        let host = Host::with([Op::new("try")
            .variadic_operand("all", ANY)
            .variadic_successor("targets")
            .traits([Trait::Terminator])
            .branch(branch)]);
        refusal(host.context.parse_module(SOURCE), ErrorKind::CallbackFailed);
    }
}

#[test]
fn passes_resize_only_a_branch_that_says_where_its_operands_go() {
    let source = r#"
        func.func @f(%x: i32) -> i32 {
          %p = memref.alloca() : memref<i32>
          memref.store %x, %p[] : memref<i32>
          "t.fork"()[^store, ^exit] <{operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
        ^store:
          %one = arith.constant 1 : i32
          memref.store %one, %p[] : memref<i32>
          cf.br ^exit
        ^exit:
          %y = memref.load %p[] : memref<i32>
          return %y : i32
        }"#;
    let promote = |branch| {
        let fork = Op::new("fork")
            .variadic_operand("to_left", ANY)
            .variadic_operand("to_right", ANY)
            .successor("left")
            .successor("right")
            .traits([Trait::Terminator, Trait::AttrSizedOperandSegments])
            .branch(branch);
        Host::with([fork]).optimize(source, "mem2reg")
    };
    assert_has(&promote(Branch::new()), "memref.alloca");
    assert_has(
        &promote(Branch::new().successor_operands(|_, successor| Selection::Segment(successor))),
        r#""t.fork"(%arg0)"#,
    );
}
