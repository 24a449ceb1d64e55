// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The pass `bench-build`, which builds a chain of ops before each return.

use crate::dialect::{add, constant, div};
use mlir_graft::{
    OperationView, Pass, Result, Rewriter,
    dialects::{arith, func},
};

const STEPS: i64 = 25;

pub fn pass() -> Pass {
    Pass::new("bench-build", "Builds before each return", |root, _| {
        Ok(root.rewrite(build_chains)?)
    })
}

fn build_chains<'a>(root: OperationView<'a>, b: Rewriter<'a>) -> Result<()> {
    for end in root.walk().filter_map(|op| op.cast::<func::Return>()) {
        b.point_before(*end)?;
        let mut value = end.operand(0);
        for step in 1..=STEPS {
            let constant = constant(b, step)?.result();
            let sum = add(b, value, constant)?.result();
            let quotient = div(b, sum, constant)?.result();
            value = arith::muli(b, quotient, sum)?.result();
        }
    }
    Ok(())
}
