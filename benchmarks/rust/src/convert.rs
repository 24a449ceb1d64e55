// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The pass `bench-convert`, which lowers the scalar ops to `arith`.

use mlir_graft::{Adaptor, Conversion, ConversionRewriter, Error, OperationView, Pass, Result};

pub fn pass() -> Pass {
    let lowering = Conversion::new()
        .legal("arith")
        .illegal("bench.constant")
        .illegal("bench.add")
        .illegal("bench.div")
        .pattern("bench.constant", |op, _, rewriter| {
            let value = op
                .attribute("value")
                .ok_or_else(|| Error::new("no value"))?;
            let constant = rewriter.op("arith.constant").attribute("value", value);
            rewriter.replace(op, constant.build()?.results())
        })
        .pattern("bench.add", binary("arith.addi"))
        .pattern("bench.div", binary("arith.divsi"));
    Pass::new("bench-convert", "Lowers to arith", move |root, _| {
        Ok(root.apply_partial(&lowering)?)
    })
    .depends_on("arith")
}

fn binary(
    name: &'static str,
) -> impl for<'a> Fn(OperationView<'a>, Adaptor<'a>, ConversionRewriter<'a>) -> Result<()> {
    move |op, converted, rewriter| {
        let lowered = rewriter.op(name).operands(converted.operands()).build()?;
        rewriter.replace(op, lowered.results())
    }
}
