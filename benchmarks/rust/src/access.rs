// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The passes that read the parts of each `bench.add`, by position and through its view.

use crate::{REPEATS, dialect::Add, report};
use mlir_graft::{OperationView, Pass, Result, Rewriter, ValueView};
use std::hint::black_box;

pub fn by_position() -> Pass {
    Pass::new(
        "bench-access-position",
        "Reads parts by position",
        |root, _| Ok(root.rewrite(read_by_position)?),
    )
}

pub fn typed() -> Pass {
    Pass::new(
        "bench-access-typed",
        "Reads parts by accessor",
        |root, _| Ok(root.rewrite(read_typed)?),
    )
}

/// Reads three values of each op again and again, and counts the times that they all differ.
fn count_distinct<'a, V: Copy>(
    ops: impl Iterator<Item = V>,
    read: impl Fn(V) -> [ValueView<'a>; 3],
) -> i64 {
    let mut total = 0;
    for op in ops {
        for _ in 0..REPEATS {
            let [lhs, rhs, result] = read(black_box(op));
            total += i64::from(lhs != rhs && lhs != result && rhs != result);
        }
    }
    total
}

fn read_by_position<'a>(root: OperationView<'a>, rewriter: Rewriter<'a>) -> Result<()> {
    let sums = root.walk().filter(|op| op.is(Add::NAME));
    let total = count_distinct(sums, |op| [op.operand(0), op.operand(1), op.result(0)]);
    report(root, rewriter, "bench.distinct", total)
}

fn read_typed<'a>(root: OperationView<'a>, rewriter: Rewriter<'a>) -> Result<()> {
    let sums = root.walk().filter_map(|op| op.cast::<Add>());
    let total = count_distinct(sums, |op| [op.lhs(), op.rhs(), op.result()]);
    report(root, rewriter, "bench.distinct", total)
}
