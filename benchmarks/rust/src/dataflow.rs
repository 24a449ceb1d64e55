// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The pass `bench-dataflow`, which counts the low bits that are known to be zero.

use mlir_graft::{
    Analyses, DataFlow, FlowKind, Lattice, OperationView, Pass, Result, Rewriter, Transfer,
    ValueView,
};

pub fn pass() -> Pass {
    Pass::new(
        "bench-dataflow",
        "Sums the known trailing zeros of all sums",
        |root, _| Ok(root.rewrite(sum_zeros)?),
    )
}

#[derive(PartialEq)]
struct Zeros(u8);

impl Lattice<'_> for Zeros {
    fn unknown(_: Option<ValueView>) -> Self {
        Self(0)
    }

    fn join(&self, other: &Self) -> Self {
        Self(self.0.min(other.0))
    }
}

fn count_zeros(op: OperationView, transfer: &Transfer<Zeros>) {
    if op.is("bench.add") {
        transfer.set_output(0, transfer.input(0).join(transfer.input(1)));
    } else if op.is("bench.constant")
        && let Some(value) = op.int_attribute("value")
    {
        transfer.set_output(0, Zeros(value.trailing_zeros() as u8));
    }
}

fn sum_zeros<'a>(root: OperationView<'a>, rewriter: Rewriter<'a>) -> Result<()> {
    let flow = DataFlow::solve(&Analyses::new(root)?, FlowKind::SparseForward, count_zeros)?;
    let mut total = 0;
    for sum in root.walk().filter(|op| op.is("bench.add")) {
        total += flow.fact(sum.result(0))?.map_or(0, |zeros| zeros.0.into());
    }
    crate::report(root, rewriter, "bench.zeros", total)
}
