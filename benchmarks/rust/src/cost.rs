// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! An interface of the dialect's own, and the pass `bench-cost`, which asks each op for it.

use crate::{REPEATS, report};
use mlir_graft::{OperationView, Pass, Result, Rewriter};

pub trait Costed: Send + Sync {
    fn cycles(&self, op: OperationView) -> i64;
}
mlir_graft::interface!(Costed: "bench.Costed" for ops);

pub struct Cycles<const COUNT: i64>;

impl<const COUNT: i64> Costed for Cycles<COUNT> {
    fn cycles(&self, _: OperationView) -> i64 {
        COUNT
    }
}

pub fn pass() -> Pass {
    Pass::new("bench-cost", "Sums the ops' costs", |root, _| {
        Ok(root.rewrite(sum_costs)?)
    })
}

fn sum_costs<'a>(root: OperationView<'a>, rewriter: Rewriter<'a>) -> Result<()> {
    let mut total = 0;
    for op in root.walk() {
        for _ in 0..REPEATS {
            if let Some(costed) = op.interface::<dyn Costed>()? {
                total += costed.cycles(op);
            }
        }
    }
    report(root, rewriter, "bench.cycles", total)
}
