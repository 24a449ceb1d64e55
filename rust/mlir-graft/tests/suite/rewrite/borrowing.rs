// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Pattern sets and conversions whose callbacks borrow from their caller.

use crate::support::*;
use std::{
    collections::HashMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

const SOURCE: &str = r#"
    func.func @f(%x: i32) -> i32 {
      %y = "t.twice"(%x) : (i32) -> i32
      return %y : i32
    }"#;

/// Counts its own drop, and so reads its borrow then.
struct Witness<'f>(&'f AtomicUsize);

impl Drop for Witness<'_> {
    fn drop(&mut self) {
        self.0.fetch_add(1, Relaxed);
    }
}

fn by_table<'f>(table: &'f HashMap<&str, &str>) -> PatternSet<Borrows<'f>> {
    PatternSet::new().add(ANY_OP, |op, rewriter| match table.get(&*op.name()) {
        Some(name) => {
            let built = rewriter.op(name).operands([op.operand(0); 2]).build()?;
            rewriter.replace(op, built.results())
        }
        None => Ok(()),
    })
}

#[test]
fn a_pattern_reads_its_callers_table() -> Result<()> {
    let host = Host::with([unary("twice")]);
    let mut module = host.parse(SOURCE);
    let table = HashMap::from([("t.twice", "arith.addi")]);
    module.view_mut().apply_greedily(&by_table(&table))?;
    assert_has(&text(&module), "arith.addi %arg0, %arg0");
    Ok(())
}

#[test]
fn every_callback_of_a_conversion_writes_to_its_caller() -> Result<()> {
    let host = Host::with([unary("twice")]);
    let mut module = host.parse(SOURCE);
    let heard = Mutex::new(Vec::new());
    let hear = |callback| heard.lock().unwrap().push(callback);
    module.view_mut().apply_partial(
        &Conversion::new()
            .legal("arith")
            .legal_if("t.twice", |_| {
                hear("legality");
                false
            })
            .convert_type(|context, _| {
                hear("type");
                context.parse_type("i64").map(Some)
            })
            .materialize(|_, _, _| {
                hear("materialization");
                Ok(None)
            })
            .pattern("t.twice", |op, operands, rewriter| {
                hear("pattern");
                let sum = rewriter.op("arith.addi").operands([operands.operand(0); 2]);
                rewriter.replace(op, [sum.build_value()?])
            }),
    )?;
    let mut heard = heard.into_inner().unwrap();
    heard.sort_unstable();
    heard.dedup();
    assert_eq!(heard, ["legality", "materialization", "pattern", "type"]);
    Ok(())
}

/// Applies a pattern and a conversion that end as `end` does, and counts the callbacks that
/// have been dropped while the context and the module still live.
fn count_drops(end: fn() -> Result<()>) -> usize {
    let host = Host::with([unary("twice")]);
    let mut module = host.parse(SOURCE);
    let drops = AtomicUsize::new(0);
    let run = move |witness: &Witness| {
        assert!(witness.0.load(Relaxed) < 2);
        end()
    };
    let _ = catch_unwind(AssertUnwindSafe(|| {
        let witness = Witness(&drops);
        let patterns = PatternSet::new().add("t.twice", move |_, _| run(&witness));
        module.view_mut().apply_greedily(&patterns)
    }));
    let _ = catch_unwind(AssertUnwindSafe(|| {
        let witness = Witness(&drops);
        let conversion = Conversion::new().illegal("t");
        let conversion = conversion.pattern("t.twice", move |_, _, _| run(&witness));
        module.view_mut().apply_partial(&conversion)
    }));
    drops.load(Relaxed)
}

#[test]
fn the_callbacks_are_gone_however_the_call_ends() {
    assert_eq!(count_drops(|| Ok(())), 2);
    assert_eq!(count_drops(|| Err(Error::new("no"))), 2);
    assert_eq!(count_drops(|| panic!("no")), 2);
}
