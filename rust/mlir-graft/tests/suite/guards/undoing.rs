// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! A pattern that declines, fails or spoils an op leaves no trace.

use crate::support::*;

const SOURCE: &str = "
    func.func @f(%a: i32, %b: i32) -> i1 {
      %sum = arith.addi %a, %b : i32
      %less = arith.cmpi ult, %sum, %b : i32
      return %less : i1
    }";

/// Applies a pattern to the comparison, and checks that the IR is as it was.
#[track_caller]
fn undone(pattern: for<'a> fn(OperationView<'a>, Rewriter<'a>) -> Result<()>) -> Result<bool> {
    let host = Host::new();
    host.context.get_or_load_dialect("scf");
    let mut module = host.parse(SOURCE);
    let before = text(&module);
    let patterns = PatternSet::new().add("arith.cmpi", pattern);
    let outcome = module.view_mut().apply_greedily(&patterns);
    host.expect(module.verify());
    assert_eq!(text(&module), before);
    outcome
}

#[test]
fn a_pattern_that_leaves_an_op_invalid() {
    let without_predicate = undone(|op, rewriter| {
        rewriter.set_operand(op, 0, op.operand(1))?;
        rewriter.remove_attribute(op, "predicate")
    });
    assert_has(&without_predicate.unwrap_err().to_string(), "arith.cmpi");

    let mistyped =
        undone(|op, rewriter| rewriter.set_type(op.operand(0), Type::index(op.context())));
    assert!(mistyped.is_err());
}

#[test]
fn a_pattern_that_fails_after_a_change() {
    let outcome = undone(|op, rewriter| {
        let sum = op.operand(0).defining_op().unwrap();
        rewriter.replace(sum, [op.operand(1)])?;
        rewriter.set_attribute(op, "predicate", op.context().parse_attribute("[]")?)
    });
    assert_has(&refusal(outcome, ErrorKind::CallbackFailed), "predicate");
}

#[test]
fn a_pattern_whose_last_erasure_is_refused() {
    let outcome = undone(|op, rewriter| {
        let sum = op.operand(0).defining_op().unwrap();
        rewriter.replace(sum, [op.operand(1)])?;
        rewriter.erase(op)
    });
    assert_has(&refusal(outcome, ErrorKind::CallbackFailed), "still used");
}

fn empty_scope(builder: Builder) -> Result<OperationView> {
    let state = builder.op("scf.execute_region").results([]);
    state
        .region([], |body, _| body.op("scf.yield").build().map(drop))
        .build()
}

#[test]
fn a_pattern_that_declines_after_moving_an_earlier_op_into_a_later_one() -> Result<()> {
    let converged = undone(|_, rewriter| {
        let earlier = rewriter.index(1)?.defining_op().unwrap();
        let later = empty_scope(*rewriter)?;
        rewriter.point_at_start(later.region(0).entry_block().unwrap());
        rewriter.move_op(earlier)
    })?;
    assert!(converged);
    Ok(())
}

#[test]
fn a_pattern_that_declines_after_moving_an_op_out_of_its_own() -> Result<()> {
    let converged = undone(|op, rewriter| {
        let scope = empty_scope(*rewriter)?;
        rewriter.point_at_start(scope.region(0).entry_block().unwrap());
        let inner = rewriter.index(1)?.defining_op().unwrap();
        rewriter.point_after(op)?;
        rewriter.move_op(inner)
    })?;
    assert!(converged);
    Ok(())
}
