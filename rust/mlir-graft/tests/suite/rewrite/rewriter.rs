// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

const SOURCE: &str = r#"
    func.func @f(%x: i32) -> i32 {
      %a = arith.addi %x, %x : i32
      %b = "t.scope"(%a) ({
      ^entry(%inner: i32):
        %c = arith.muli %inner, %inner : i32
        "t.yield"(%c) : (i32) -> ()
      }) : (i32) -> i32
      return %b : i32
    }"#;

fn host() -> Host {
    Host::with([
        Op::new("scope")
            .variadic_operand("inputs", ANY)
            .result("output", ANY)
            .region("body"),
        Op::new("yield")
            .operand("value", ANY)
            .traits([Trait::Terminator]),
    ])
}

fn named<'a>(root: OperationView<'a>, name: &str) -> OperationView<'a> {
    root.walk().find(|op| op.name() == name).unwrap()
}

/// The module after `rewrite`, which must leave it valid.
#[track_caller]
fn rewritten(
    rewrite: impl for<'a> FnOnce(OperationView<'a>, Rewriter<'a>) -> Result<()>,
) -> String {
    let host = host();
    let mut module = host.parse(SOURCE);
    host.expect(module.view_mut().rewrite(rewrite));
    host.expect(module.verify());
    text(&module)
}

#[track_caller]
fn refused(rewrite: impl for<'a> FnOnce(OperationView<'a>, Rewriter<'a>) -> Result<()>) -> String {
    let host = host();
    let mut module = host.parse(SOURCE);
    let before = text(&module);
    let error = module.view_mut().rewrite(rewrite).unwrap_err();
    assert_eq!(text(&module), before);
    error.to_string()
}

#[test]
fn views_of_an_erased_op_stay_valid_until_the_callback_returns() {
    let output = rewritten(|root, rewriter| {
        let (scope, product) = (named(root, "t.scope"), named(root, "arith.muli"));
        rewriter.replace(scope, scope.operands())?;
        assert!(!scope.result(0).has_uses());
        assert_eq!(product.parent(), Some(scope));
        rewriter.erase(product)?;
        rewriter.erase(scope)
    });
    assert_has(&output, "%0 = arith.addi %arg0, %arg0 : i32\n    return %0");
}

#[test]
fn replacements_chain() {
    let output = rewritten(|root, rewriter| {
        for op in [named(root, "arith.addi"), named(root, "t.scope")] {
            rewriter.replace(op, [op.operand(0)])?;
        }
        Ok(())
    });
    assert_has(&output, "{\n    return %arg0");
}

#[test]
fn mistakes_are_errors() {
    assert_has(
        &refused(|root, rewriter| rewriter.erase(named(root, "arith.addi"))),
        "arith.addi",
    );
    assert_has(
        &refused(|root, rewriter| rewriter.erase(root)),
        "not nested in what is being rewritten",
    );
    assert_has(
        &refused(|root, rewriter| rewriter.replace(named(root, "t.scope"), [])),
        "t.scope",
    );
    assert_has(
        &refused(|root, rewriter| rewriter.point_after(root)),
        "is in no block",
    );
    let inline = refused(|root, rewriter| {
        rewriter.inline_block(named(root, "arith.muli").block().unwrap(), &[])
    });
    assert_has(&inline, "do not match the block's arguments");
}

#[test]
#[should_panic = "the op has shrunk"]
fn an_iterator_does_not_read_operands_that_are_gone() {
    rewritten(|root, rewriter| {
        let scope = named(root, "t.scope");
        let mut operands = scope.operands();
        rewriter.set_operands(scope, "inputs", [])?;
        operands.next();
        Ok(())
    });
}

#[test]
fn an_op_is_changed_in_place() {
    let output = rewritten(|root, rewriter| {
        let (sum, scope) = (named(root, "arith.addi"), named(root, "t.scope"));
        rewriter.set_operands(scope, "inputs", [sum.result(0); 2])?;
        rewriter.set_operand(scope, 1, sum.operand(0))?;
        rewriter.set_attribute(scope, "kept", Attribute::unit(root.context()))?;
        rewriter.set_attribute(scope, "dropped", Attribute::unit(root.context()))?;
        rewriter.remove_attribute(scope, "dropped")?;
        let product = named(root, "arith.muli");
        [product.operand(0), product.result(0)]
            .into_iter()
            .try_for_each(|value| rewriter.set_type(value, Type::index(root.context())))
    });
    assert_has(&output, r#""t.scope"(%0, %arg0)"#);
    assert_has(&output, "}) {kept} :");
    assert_has(&output, "arith.muli %arg1, %arg1 : index");
}

#[test]
fn a_block_is_inlined() {
    let output = rewritten(|root, rewriter| {
        let (scope, exit) = (named(root, "t.scope"), named(root, "t.yield"));
        rewriter.point_before(scope)?;
        rewriter.inline_block(exit.block().unwrap(), &[scope.operand(0)])?;
        rewriter.replace(scope, exit.operands())?;
        rewriter.erase(exit)
    });
    assert_has(&output, "%1 = arith.muli %0, %0 : i32\n    return %1");
}

#[test]
fn regions_blocks_and_ops_are_moved() {
    let output = rewritten(|root, rewriter| {
        let (old, sum) = (named(root, "t.scope"), named(root, "arith.addi"));
        rewriter.point_after(old)?;
        let new = rewriter
            .op("t.scope")
            .results([sum.result(0).r#type()])
            .build()?;
        rewriter.move_region(old.region(0), new.region(0))?;
        rewriter.replace(old, new.results())?;

        let block = rewriter.append_block(new.region(0), &[])?;
        rewriter.op("t.yield").operands(sum.results()).build()?;
        rewriter.point_at_start(block);
        rewriter.move_op(sum)
    });
    assert_has(&output, "^bb1:  // no predecessors\n      %2 = arith.addi");
    assert_eq!(output.matches("t.scope").count(), 1);
}
