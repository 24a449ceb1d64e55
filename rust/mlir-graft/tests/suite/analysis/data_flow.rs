// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{
    interfaces::call::{PROGRAM, direct, guarded},
    support::*,
};
use std::{collections::BTreeSet, rc::Rc};

/// A set of numbers, or `None` for any.
#[derive(Clone, Debug, PartialEq)]
struct Set(Option<BTreeSet<i64>>);

fn set<const N: usize>(numbers: [i64; N]) -> Set {
    Set(Some(numbers.into()))
}

impl Lattice<'_> for Set {
    const MAX_CHANGES: usize = 20;

    fn unknown(_: Option<ValueView>) -> Self {
        Self(None)
    }

    fn join(&self, other: &Self) -> Self {
        let both = self.0.as_ref().zip(other.0.as_ref());
        Self(both.map(|(left, right)| left | right))
    }
}

/// The values that constants and sums may have.
fn possible_values(op: OperationView, transfer: &Transfer<Set>) {
    if let Some(number) = op.result(0).constant_int() {
        transfer.set_output(0, set([number]));
    } else if op.is("arith.addi")
        && let (Set(Some(left)), Set(Some(right))) = (transfer.input(0), transfer.input(1))
    {
        let sums = left.iter().flat_map(|a| right.iter().map(move |b| a + b));
        transfer.set_output(0, Set(Some(sums.collect())));
    }
}

fn solve_values<'a>(root: OperationView<'a>) -> Result<DataFlow<'a, Set>> {
    DataFlow::solve(
        &Analyses::new(root)?,
        FlowKind::SparseForward,
        possible_values,
    )
}

const BRANCHES: &str = "
    func.func @f(%c: i1, %x: i32) -> (i32, i32) {
      %one = arith.constant 1 : i32
      %ten = arith.constant 10 : i32
      %no = arith.constant false
      %either = scf.if %c -> i32 { scf.yield %one : i32 } else { scf.yield %ten : i32 }
      %sum = arith.addi %either, %one {sum} : i32
      cf.cond_br %no, ^dead, ^exit(%sum : i32)
    ^dead:
      %never = arith.addi %ten, %ten {never} : i32
      cf.br ^exit(%never : i32)
    ^exit(%r: i32):
      %any = arith.muli %r, %x : i32
      return {exit} %r, %any : i32, i32
    }";

#[test]
fn facts_flow_forward_through_what_is_reachable() -> Result<()> {
    let host = Host::new();
    let module = host.parse(BRANCHES);
    let flow = solve_values(module.view())?;
    let [exit, never] = ["exit", "never"].map(|mark| marked(module.view(), mark));
    assert_eq!(flow.fact(exit.operand(0))?, Some(&set([2, 11])));
    assert_eq!(flow.fact(exit.operand(1))?, Some(&Set(None)));
    assert_eq!(flow.fact(never.result(0))?, None);
    assert!(flow.fact_before(exit).is_err());
    assert!(solve_values(exit).is_err());
    Ok(())
}

#[test]
fn facts_cross_a_forwarded_call() -> Result<()> {
    let host = Host::with([direct(guarded())]);
    let module = host.parse(PROGRAM);
    let (flow, call) = (solve_values(module.view())?, find(&module, "t.call"));
    assert_eq!(flow.fact(call.result(0))?, Some(&Set(None)));
    assert_eq!(flow.fact(call.result(1))?, Some(&set([7])));
    Ok(())
}

#[test]
fn a_region_that_declares_no_control_flow_gets_the_unknown_fact() -> Result<()> {
    let host = Host::with([
        unary("scope").region("body"),
        Op::new("yield")
            .operand("value", ANY)
            .traits([Trait::Terminator]),
    ]);
    let module = host.parse(
        r#"func.func @f() -> i32 {
             %one = arith.constant 1 : i32
             %r = "t.scope"(%one) ({
             ^body(%inner: i32):
               %sum = arith.addi %inner, %one {sum} : i32
               "t.yield"(%one) : (i32) -> ()
             }) {scope} : (i32) -> i32
             return %r : i32
           }"#,
    );
    let flow = solve_values(module.view())?;
    for mark in ["sum", "scope"] {
        assert_eq!(
            flow.fact(marked(module.view(), mark).result(0))?,
            Some(&Set(None))
        );
    }
    Ok(())
}

#[test]
fn a_transfer_borrows_and_asks_the_stock_analyses() -> Result<()> {
    let host = Host::new();
    let module = host.parse(BRANCHES);
    let (analyses, mut visited) = (Analyses::new(module.view())?, Vec::new());
    let flow = DataFlow::<Set>::solve(&analyses, FlowKind::SparseForward, |op, transfer| {
        visited.push(op);
        assert!(analyses.is_reachable(op.block().unwrap())?);
        assert_eq!(
            (transfer.input_count(), transfer.output_count()),
            (op.operands().len(), 1)
        );
        assert!(
            op.operands()
                .map(|value| transfer.fact(value).unwrap())
                .eq(transfer.inputs())
        );
        let range = analyses
            .range(op.result(0))?
            .and_then(IntRange::signed)
            .unwrap();
        transfer.set_output(0, set([*range.start() as i64, *range.end() as i64]));
        Ok(())
    })?;
    let sum = marked(module.view(), "sum");
    assert!(visited.contains(&sum) && !visited.contains(&marked(module.view(), "never")));
    assert_eq!(flow.fact(sum.result(0))?, Some(&set([2, 11])));
    Ok(())
}

#[test]
fn facts_flow_backward() -> Result<()> {
    let host = Host::new();
    let module = host.parse(
        "func.func @f(%x: i32, %y: i32, %z: i32, %m: memref<i32>) attributes {f} {
           %sum = arith.addi %x, %y : i32
           %idle = arith.addi %z, %z : i32
           cf.br ^next(%sum : i32)
         ^next(%s: i32):
           memref.store %s, %m[] {sink = 1} : memref<i32>
           memref.store %y, %m[] {sink = 2} : memref<i32>
           return
         }",
    );
    let analyses = Analyses::new(module.view())?;
    let sinks = DataFlow::<Set>::solve(&analyses, FlowKind::SparseBackward, |op, transfer| {
        for index in 0..transfer.output_count() {
            match op.int_attribute("sink") {
                Some(sink) => transfer.set_output(index, set([sink])),
                None => transfer.set_output(index, transfer.try_input(0).cloned()),
            }
        }
    })?;
    let [entry, _] = blocks_of(module.view(), "f");
    assert_eq!(sinks.fact(entry.argument(0))?, Some(&set([1])));
    assert_eq!(sinks.fact(entry.argument(1))?, Some(&set([1, 2])));
    assert_eq!(sinks.fact(entry.argument(2))?, None);
    Ok(())
}

/// The stores that may be the nearest, or `None` for any.
#[derive(Debug, PartialEq)]
struct Stores<'a>(Option<Vec<OperationView<'a>>>);

impl<'a> Lattice<'a> for Stores<'a> {
    fn unknown(value: Option<ValueView<'a>>) -> Self {
        assert_eq!(value, None);
        Self(None)
    }

    fn join(&self, other: &Self) -> Self {
        Self(self.0.as_ref().zip(other.0.as_ref()).map(|(left, right)| {
            let mut both = [&left[..], right].concat();
            both.sort_by_key(|store| store.location().position().map(|place| place.line));
            both.dedup();
            both
        }))
    }
}

#[test]
fn dense_facts_hold_views_and_flow_both_ways() -> Result<()> {
    let host = Host::new();
    let module = host.parse(
        "func.func @f(%c: i1, %x: i32, %m: memref<i32>) {
           memref.store %x, %m[] {first} : memref<i32>
           %early = memref.load %m[] {early} : memref<i32>
           scf.if %c {
             memref.store %x, %m[] {maybe} : memref<i32>
           }
           %late = memref.load %m[] {late} : memref<i32>
           memref.store %x, %m[] {last} : memref<i32>
           return
         }",
    );
    let [first, early, maybe, late, last] =
        ["first", "early", "maybe", "late", "last"].map(|mark| marked(module.view(), mark));
    let analyses = Analyses::new(module.view())?;
    let nearest = |kind| {
        DataFlow::<Stores>::solve(&analyses, kind, |op, transfer| {
            match op.is("memref.store") {
                true => transfer.set_output(0, Stores(Some(vec![op]))),
                false => transfer.pass_on(0, 0),
            }
        })
    };
    let (last_store, next_store) = (
        nearest(FlowKind::DenseForward)?,
        nearest(FlowKind::DenseBackward)?,
    );
    assert_eq!(last_store.fact_before(first)?, Some(&Stores(None)));
    assert_eq!(
        last_store.fact_after(first)?,
        Some(&Stores(Some(vec![first])))
    );
    assert_eq!(
        last_store.fact_before(late)?,
        Some(&Stores(Some(vec![first, maybe])))
    );
    assert_eq!(
        next_store.fact_after(early)?,
        Some(&Stores(Some(vec![maybe, last])))
    );
    assert_eq!(next_store.fact_after(last)?, Some(&Stores(None)));
    assert!(last_store.fact(late.result(0)).is_err());
    Ok(())
}

#[test]
fn a_lattice_that_never_settles_is_an_error() {
    let host = Host::new();
    let module = host.parse(
        "func.func @f() {
           %one = arith.constant 1 : i32
           cf.br ^count(%one : i32)
         ^count(%i: i32):
           %next = arith.addi %i, %one : i32
           cf.br ^count(%next : i32)
         }",
    );
    assert_has(
        &refusal(solve_values(module.view()), ErrorKind::CallbackFailed),
        "20",
    );
}

#[test]
fn facts_are_stale_after_an_erasure() -> Result<()> {
    let host = Host::new();
    let source = format!("{BRANCHES} func.func private @idle() attributes {{idle}}");
    host.parse(&source).view_mut().rewrite(|root, rewriter| {
        let (flow, sum) = (solve_values(root)?, marked(root, "sum"));
        rewriter.erase(marked(root, "idle"))?;
        refusal(flow.fact(sum.result(0)), ErrorKind::Stale);
        refusal(solve_values(root), ErrorKind::Stale);
        Ok(())
    })
}

#[test]
fn facts_are_stale_after_a_change() -> Result<()> {
    let host = Host::new();
    host.parse(BRANCHES).view_mut().rewrite(|root, rewriter| {
        let (flow, sum) = (solve_values(root)?, marked(root, "sum"));
        let fact = flow.fact(sum.result(0))?;
        rewriter.set_operand(sum, 0, sum.operand(1))?;
        refusal(flow.fact(sum.result(0)), ErrorKind::Stale);
        assert_eq!(fact, Some(&set([2, 11])));
        Ok(())
    })
}

#[test]
fn a_transfer_cannot_change_the_ir() {
    let host = Host::new();
    let mut module = host.parse(BRANCHES);
    let before = text(&module);
    host.expect(module.view_mut().rewrite(|root, rewriter| {
        let sum = marked(root, "sum");
        rewriter.point_before(sum)?;
        DataFlow::<Set>::solve(&Analyses::new(root)?, FlowKind::SparseForward, |_, _| {
            assert!(rewriter.set_operand(sum, 0, sum.operand(1)).is_err());
            assert!(rewriter.index(1).is_err());
        })
        .map(drop)
    }));
    assert_eq!(text(&module), before);
}

#[test]
fn mistakes_of_a_transfer_reach_the_caller() -> Result<()> {
    let host = Host::new();
    let module = host.parse(BRANCHES);
    let analyses = Analyses::new(module.view())?;
    let solve = |transfer: fn(OperationView, &Transfer<Set>) -> Result<()>| {
        DataFlow::solve(&analyses, FlowKind::SparseForward, transfer).unwrap_err()
    };
    let failure = solve(|_, _| Err(Error::new(std::fmt::Error)));
    assert!(failure.downcast_ref::<std::fmt::Error>().is_some());
    let beyond = solve(|_, transfer| {
        transfer.set_output(5, set([]));
        Ok(())
    });
    assert_eq!(beyond.kind(), ErrorKind::CallbackFailed);
    Ok(())
}

#[test]
#[should_panic = "the transfer has no input #0"]
fn a_panic_resumes_in_the_caller() {
    let host = Host::new();
    let module = host.parse(BRANCHES);
    let analyses = Analyses::new(module.view()).unwrap();
    let _ = DataFlow::<Set>::solve(&analyses, FlowKind::SparseForward, |_, transfer| {
        transfer.input(0);
    });
}

#[test]
fn facts_are_dropped_with_the_analysis_and_when_it_fails() -> Result<()> {
    #[derive(PartialEq)]
    struct Counted(Option<Rc<()>>);

    impl Lattice<'_> for Counted {
        fn unknown(_: Option<ValueView>) -> Self {
            Self(None)
        }

        fn join(&self, other: &Self) -> Self {
            Self(self.0.clone().and(other.0.clone()))
        }
    }

    let host = Host::new();
    let module = host.parse(BRANCHES);
    let (analyses, counter) = (Analyses::new(module.view())?, Rc::new(()));
    for fails in [false, true] {
        let flow = DataFlow::<Counted>::solve(&analyses, FlowKind::SparseForward, |_, transfer| {
            transfer.set_output(0, Counted(Some(counter.clone())));
            if fails { Err(Error::new("no")) } else { Ok(()) }
        });
        assert_eq!(Rc::strong_count(&counter) == 1, fails);
        drop(flow);
        assert_eq!(Rc::strong_count(&counter), 1);
    }
    Ok(())
}
