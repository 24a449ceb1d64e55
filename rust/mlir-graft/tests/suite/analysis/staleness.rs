// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;
use melior::ir::{BlockLike, attribute::IntegerAttribute};

const SOURCE: &str = "
    func.func @f(%x: i32) -> i32 attributes {f} {
      %one = arith.constant {one} 1 : i32
      %sum = arith.addi %one, %one {sum} : i32
      %idle = arith.muli %sum, %x {idle} : i32
      return %sum : i32
    }";

/// The constant that the op with the mark `sum` gives.
fn sum(analyses: &Analyses) -> Result<Option<i64>> {
    let sum = marked(analyses.root(), "sum").result(0);
    Ok(analyses.constant(sum)?.and_then(int_value))
}

fn set_one<'a>(root: OperationView<'a>, rewriter: Rewriter<'a>, number: i64) -> Result<()> {
    let one = marked(root, "one");
    rewriter.set_attribute(
        one,
        "value",
        IntegerAttribute::new(one.result(0).r#type(), number),
    )
}

#[test]
fn a_pass_asks_while_it_rewrites_and_no_later_pass_reads_what_is_stale() -> Result<()> {
    let double = Pass::new("analysis-double", "", |root, _| {
        let before = root.rewrite(|root, rewriter| {
            let analyses = Analyses::new(root)?;
            let before = sum(&analyses)?.unwrap();
            set_one(root, rewriter, -1)?;
            assert_eq!(sum(&analyses)?, Some(-2));
            analyses.preserve();
            Ok(before)
        })?;
        Ok(root.rewrite(|root, rewriter| set_one(root, rewriter, before))?)
    });
    double.register()?;
    let output = Host::new().optimize(SOURCE, "func.func(analysis-double,analysis-double)");
    assert_has(&output, "{one} 4 : i32");
    Ok(())
}

#[test]
fn only_dominance_is_answered_until_an_erased_op_leaves() -> Result<()> {
    let host = Host::new();
    let mut module = host.parse(SOURCE);
    let slice = |root: OperationView| {
        let slice = Analyses::new(root)?.forward_slice(marked(root, "sum"));
        slice.map(|ops| ops.len())
    };
    module.view_mut().rewrite(|root, rewriter| {
        let analyses = Analyses::new(root)?;
        assert_eq!(slice(root)?, 2);
        rewriter.erase(marked(root, "idle"))?;
        refusal(slice(root), ErrorKind::Stale);
        refusal(analyses.callables(), ErrorKind::Stale);
        assert!(analyses.dominates(marked(root, "one"), marked(root, "sum"))?);
        // Other IR is not concerned, and its callbacks do not hide this one's erasures.
        host.parse(SOURCE).view_mut().rewrite(|other, _| {
            assert_eq!(slice(other)?, 2);
            refusal(slice(root), ErrorKind::Stale);
            Ok(())
        })
    })?;
    assert_eq!(slice(module.view())?, 1);
    Ok(())
}

#[test]
fn dominance_is_refused_once_a_branch_is_erased() -> Result<()> {
    let host = Host::new();
    let mut module = host.parse("func.func @f() { cf.br ^exit {jump} ^exit: return }");
    module.view_mut().rewrite(|root, rewriter| {
        let (analyses, jump) = (Analyses::new(root)?, marked(root, "jump"));
        let (entry, exit) = (jump.block().unwrap(), jump.successor(0));
        assert_eq!(analyses.immediate_dominator(exit)?, Some(entry));
        rewriter.erase(jump)?;
        refusal(analyses.immediate_dominator(exit), ErrorKind::Stale);
        rewriter.merge_blocks(exit, entry, &[])
    })
}

#[test]
fn an_erasure_concerns_the_root_that_holds_it_now() -> Result<()> {
    let host = Host::new();
    let mut module = host.parse(
        "module @from { module @moved { module @gone {} } }
         module @to { module @place {} }",
    );
    module.view_mut().rewrite(|root, rewriter| {
        let named = |name| {
            root.walk()
                .find(|op| op.symbol_name().is_ok_and(|it| it == name))
                .unwrap()
        };
        let ask = |name| Analyses::new(named(name))?.callables().map(drop);
        rewriter.erase(named("gone"))?;
        refusal(ask("from"), ErrorKind::Stale);
        ask("to")?;
        rewriter.point_before(named("place"))?;
        rewriter.move_op(named("moved"))?;
        refusal(ask("to"), ErrorKind::Stale);
        ask("from")
    })
}

#[test]
fn invalid_ir_is_not_analysed() -> Result<()> {
    let host = Host::new();
    host.context.load_all_available_dialects();
    host.parse(SOURCE).view_mut().rewrite(|root, rewriter| {
        let analyses = Analyses::new(root)?;
        assert_eq!(sum(&analyses)?, Some(2));
        let tail = rewriter.split_block(marked(root, "sum"))?;
        refusal(sum(&analyses), ErrorKind::InvalidIr);
        rewriter.op("cf.br").successor(tail).build()?;
        assert_eq!(
            analyses.immediate_dominator(tail)?,
            marked(root, "one").block()
        );
        Ok(())
    })
}

#[test]
fn analyses_are_told_of_changes_through_melior() -> Result<()> {
    let host = Host::new();
    let (module, other) = (
        host.parse(SOURCE),
        host.parse("func.func @late() { return }"),
    );
    let analyses = Analyses::new(module.view())?;
    assert_eq!(analyses.callables()?.len(), 1);
    let late = other.body().first_operation().unwrap();
    module.body().append_operation((*late).clone());
    analyses.invalidate();
    assert_eq!(analyses.callables()?.len(), 2);
    Ok(())
}
