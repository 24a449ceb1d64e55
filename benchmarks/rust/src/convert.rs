// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The pass `bench-convert`, which lowers the scalar ops to `arith`.

use crate::dialect::{Add, Constant, Div};
use mlir_graft::{Conversion, Error, Pass, dialects::arith};

pub fn pass() -> Pass {
    let lowering = Conversion::new()
        .legal("arith")
        .illegal(Constant::NAME)
        .illegal(Add::NAME)
        .illegal(Div::NAME)
        .lower::<Constant>(|op, _, b| {
            let value = op
                .attribute(Constant::VALUE)
                .ok_or_else(|| Error::new("no value"))?;
            b.replace(*op, arith::constant(b, value)?)
        })
        .lower::<Add>(|op, operands, b| {
            b.replace(*op, arith::addi(b, operands.lhs(), operands.rhs())?)
        })
        .lower::<Div>(|op, operands, b| {
            b.replace(*op, arith::divui(b, operands.lhs(), operands.rhs())?)
        });
    Pass::new("bench-convert", "Lowers to arith", move |root, _| {
        Ok(root.apply_partial(&lowering)?)
    })
    .depends_on("arith")
}
