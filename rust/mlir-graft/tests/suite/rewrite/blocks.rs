// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

const CHAIN: &str = "
    func.func @f(%x: i32, %y: i32) -> i32 attributes {f} {
      cf.br ^first(%x : i32)
    ^first(%a: i32):
      %sum = arith.addi %a, %y : i32
      cf.br ^second(%sum : i32)
    ^second(%b: i32):
      %product = arith.muli %b, %a {product} : i32
      return %product : i32
    }";

const DEAD_LOOP: &str = "
    func.func @f(%x: i32) -> i32 attributes {f} {
      return %x : i32
    ^ping:
      %twice = arith.addi %x, %x : i32
      cf.br ^pong(%twice : i32)
    ^pong(%y: i32):
      cf.br ^ping
    }";

fn merge_successor<'a>(jump: OperationView<'a>, rewriter: Rewriter<'a>) -> Result<()> {
    let (next, here) = (jump.successor(0), jump.block().unwrap());
    let arguments: Vec<_> = jump.operands().collect();
    rewriter.erase(jump)?;
    rewriter.merge_blocks(next, here, &arguments)
}

#[test]
fn blocks_merge_as_they_do_under_canonicalize() {
    let host = Host::new();
    let expected = stock_opt(CHAIN, &["--canonicalize"]);

    let mut module = host.parse(CHAIN);
    host.expect(module.view_mut().rewrite(|root, rewriter| {
        let [_, first, _] = blocks_of(root, "f");
        for jump in root.walk().filter(|op| op.is("cf.br")) {
            merge_successor(jump, rewriter)?;
        }
        assert_eq!(
            (first.operations().count(), first.arguments().len()),
            (0, 1)
        );
        Ok(())
    }));
    assert_eq!(text(&module), expected);

    let mut module = host.parse(CHAIN);
    let patterns = PatternSet::new().add("cf.br", merge_successor);
    host.expect(module.view_mut().apply_greedily(&patterns));
    assert_eq!(text(&module), expected);
}

#[test]
fn a_conversion_splits_and_merges_blocks() {
    let host = Host::new();
    let mut module = host.parse(CHAIN);
    let conversion = Conversion::new()
        .legal("arith")
        .legal("func")
        .illegal("arith.muli");
    let conversion = conversion.pattern("arith.muli", |op, converted, rewriter| {
        let head = op.block().unwrap();
        let tail = rewriter.split_block(op)?;
        let difference = rewriter
            .op("arith.subi")
            .operands(converted.operands())
            .build()?;
        rewriter.merge_blocks(tail, head, &[])?;
        assert_eq!(tail.parent(), None);
        refusal(rewriter.erase_block(tail), ErrorKind::InvalidArgument);
        rewriter.replace(op, difference.results())
    });
    host.expect(module.view_mut().apply_partial(&conversion));
    let expected = CHAIN.replace("muli", "subi").replace("{product}", "");
    assert_eq!(text(&module), stock_opt(&expected, &[]));
}

#[test]
fn a_conversion_erases_no_block_that_is_branched_to() {
    let host = Host::new();
    let conversion = Conversion::new().illegal("cf.br");
    let conversion = conversion.pattern("cf.br", |jump, _, rewriter| {
        let exit = jump.successor(0);
        refusal(rewriter.erase_block(exit), ErrorKind::InvalidArgument);
        rewriter.op("func.return").build()?;
        rewriter.erase(jump)?;
        rewriter.erase_block(exit)
    });
    let mut module = host.parse("func.func @f() { cf.br ^exit ^exit: return }");
    host.expect(module.view_mut().apply_partial(&conversion.legal("func")));
    assert_eq!(text(&module), stock_opt("func.func @f() { return }", &[]));
}

#[test]
fn a_failed_pattern_gets_its_blocks_back() {
    let host = Host::new();
    let mut module = host.parse(CHAIN);
    // The driver itself drops the arguments that the blocks do not need.
    host.expect(module.view_mut().apply_greedily(&PatternSet::new()));
    let before = text(&module);
    let patterns = PatternSet::new().add("cf.br", |jump, rewriter| {
        let last = jump.successor(0).terminator().unwrap();
        merge_successor(jump, rewriter)?;
        // The first half gets no terminator.
        rewriter.split_block(last).map(drop)
    });
    assert!(module.view_mut().apply_greedily(&patterns).is_err());
    assert_eq!(text(&module), before);
}

#[test]
fn a_block_is_split_and_a_branch_redirected() {
    let host = Host::new();
    let mut module = host.parse(CHAIN);
    host.expect(module.view_mut().rewrite(|root, rewriter| {
        let [entry, first, second] = blocks_of(root, "f");
        let tail = rewriter.split_block(marked(root, "product"))?;
        let jump = rewriter.op("cf.br").successor(second).build()?;
        for (index, block) in [(1, tail), (0, entry)] {
            refusal(
                rewriter.set_successor(jump, index, block),
                ErrorKind::InvalidArgument,
            );
        }
        rewriter.set_successor(jump, 0, tail)?;
        assert_eq!(
            (second.predecessors(), tail.predecessors()),
            (vec![first], vec![second])
        );
        Ok(())
    }));
    host.expect(module.verify());
    assert_eq!(
        host.optimize(&text(&module), "canonicalize"),
        stock_opt(CHAIN, &["--canonicalize"])
    );
}

#[test]
fn a_dead_loop_is_erased_and_its_views_stay_valid() {
    let host = Host::new();
    let mut module = host.parse(DEAD_LOOP);
    host.expect(module.view_mut().rewrite(|root, rewriter| {
        let [_, ping, pong] = blocks_of(root, "f");
        let message = refusal(rewriter.erase_block(ping), ErrorKind::InvalidArgument);
        assert_has(&message, "'cf.br' still branches to the block");
        rewriter.erase(pong.terminator().unwrap())?;
        for block in [ping, pong, ping] {
            rewriter.erase_block(block)?;
        }
        ping.operations().try_for_each(|op| rewriter.erase(op))
    }));
    assert_eq!(text(&module), stock_opt(DEAD_LOOP, &["--canonicalize"]));
}

#[test]
fn a_block_whose_values_are_used_stays() {
    let host = Host::new();
    let mut module = host.parse(CHAIN);
    let outcome = module.view_mut().rewrite(|root, rewriter| {
        let [entry, first, _] = blocks_of(root, "f");
        rewriter.erase(entry.terminator().unwrap())?;
        rewriter.erase_block(first)
    });
    refusal(outcome, ErrorKind::InvalidArgument);
    assert_has(&host.expect(module.print()), "arith.addi");
}

#[test]
fn a_wrong_merge_changes_nothing() {
    let host = Host::new();
    let mut module = host.parse(CHAIN);
    let before = text(&module);
    let outcome = module.view_mut().rewrite(|root, rewriter| {
        let [entry, first, _] = blocks_of(root, "f");
        let (x, a) = (entry.argument(0), first.argument(0));
        let refused = |destination, values: &[_]| {
            refusal(
                rewriter.merge_blocks(first, destination, values),
                ErrorKind::InvalidArgument,
            )
        };
        assert_has(&refused(entry, &[x]), "still branches");
        rewriter.erase(entry.terminator().unwrap())?;
        assert_has(&refused(entry, &[]), "do not match");
        assert_has(
            &refused(entry, &[a]),
            "holds the destination, or one of the values",
        );
        assert_has(&refused(first, &[x]), "holds the destination");
        Err::<(), _>(Error::new("keeps the branch"))
    });
    assert!(outcome.is_err());
    assert_eq!(text(&module), before);
}
