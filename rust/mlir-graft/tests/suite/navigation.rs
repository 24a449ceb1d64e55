// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;
use std::collections::HashSet;

const SOURCE: &str = "
    func.func @f(%c: i1, %x: i32) -> i32 attributes {f} {
      %a = arith.addi %x, %x {a} : i32
      %b = scf.execute_region -> i32 {
        %m = arith.muli %a, %x {m} : i32
        %n = arith.subi %m, %a : i32
        scf.yield %n : i32
      } {b}
      cf.cond_br %c, ^exit(%a : i32), ^exit(%b : i32)
    ^exit(%r: i32):
      return %r : i32
    }";

fn names<'a>(ops: impl Iterator<Item = OperationView<'a>>) -> String {
    let short = |op: OperationView| op.name().split_once('.').unwrap().1.to_owned();
    ops.map(short).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_value_knows_its_uses_and_its_place() -> Result<()> {
    let host = Host::new();
    let module = host.parse(SOURCE);
    let [a, m, b] = ["a", "m", "b"].map(|mark| marked(module.view(), mark));
    let x = a.operand(0);
    let expected = [(a, 0), (a, 1), (m, 1)].map(|(user, index)| Use { user, index });
    assert_eq!(HashSet::from_iter(x.uses()), HashSet::from(expected));
    assert_eq!(x.users().len(), 2);
    assert!(m.result(0).has_one_use() && !x.has_one_use());
    assert_eq!((x.index(), x.argument_of()), (1, a.block()));
    let sum = a.result(0);
    assert_eq!((sum.index(), sum.argument_of()), (0, None));
    assert_eq!(sum.block(), a.block());
    assert_eq!(b.captured_values()?, [sum, x]);
    assert_eq!(a.next_in_block(), Some(b));
    assert_eq!(module.view().next_in_block(), None);
    Ok(())
}

#[test]
fn a_block_has_a_neighbour_for_each_edge() {
    let host = Host::new();
    let module = host.parse(SOURCE);
    let [entry, exit] = blocks_of(module.view(), "f");
    assert_eq!(entry.successors(), [exit, exit]);
    assert_eq!(exit.predecessors(), [entry, entry]);
    assert!(entry.predecessors().is_empty() && exit.successors().is_empty());
    assert_eq!(exit.region(), Some(marked(module.view(), "f").region(0)));
    assert!(
        module
            .view()
            .region(0)
            .entry_block()
            .unwrap()
            .successors()
            .is_empty()
    );
}

#[test]
fn walks_skip_and_go_in_either_order() {
    let host = Host::new();
    let module = host.parse(SOURCE);
    let function = marked(module.view(), "f");
    assert_eq!(
        names(function.walk_skipping(|_| true)),
        "func addi execute_region cond_br return"
    );
    assert_eq!(
        names(function.walk_post_order()),
        "addi muli subi yield execute_region cond_br return func"
    );
}

#[test]
fn some_uses_are_replaced() {
    let host = Host::new();
    let mut module = host.parse(SOURCE);
    host.expect(module.view_mut().rewrite(|root, rewriter| {
        let (a, m) = (marked(root, "a"), marked(root, "m"));
        let (sum, x) = (a.result(0), a.operand(0));
        let flag = a.block().unwrap().argument(0);
        let mismatch = rewriter.replace_some_uses(sum, flag, |_| true);
        refusal(mismatch, ErrorKind::InvalidArgument);
        rewriter.replace_some_uses(sum, x, |_| false)?;
        assert_eq!(sum.uses().len(), 3);
        rewriter.replace_some_uses(sum, x, |each| each.user != m)?;
        assert_eq!(sum.uses(), [Use { user: m, index: 0 }]);
        Ok(())
    }));
    host.expect(module.verify());
}

#[test]
fn a_predicate_that_removes_a_use_gets_an_error() {
    let host = Host::new();
    let mut module = host.parse(SOURCE);
    let outcome = module.view_mut().rewrite(|root, rewriter| {
        let (a, m) = (marked(root, "a"), marked(root, "m"));
        rewriter.replace_some_uses(a.result(0), a.operand(0), |_| {
            rewriter.set_operand(m, 0, a.operand(0)).is_ok()
        })
    });
    refusal(outcome, ErrorKind::InvalidArgument);
}
