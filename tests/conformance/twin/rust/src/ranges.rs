// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The integer ranges of the `arith` twins.

use mlir_graft::{NoWrap, OperationView, RangeOperation, Ranges, Result};

pub fn addi<'a>(op: OperationView<'a>, ranges: &Ranges<'a>) -> Result<()> {
    let flags = op
        .attribute("overflowFlags")
        .map(|flags| flags.to_string())
        .unwrap_or_default();
    let no_wrap = NoWrap {
        signed: flags.contains("nsw"),
        unsigned: flags.contains("nuw"),
    };
    let (lhs, rhs) = (ranges.of(op.operand("lhs"))?, ranges.of(op.operand("rhs"))?);
    ranges.set(
        op.result("result"),
        lhs.combine_with(RangeOperation::Add, rhs, no_wrap)?,
    );
    Ok(())
}

pub fn select<'a>(op: OperationView<'a>, ranges: &Ranges<'a>) -> Result<()> {
    let [cond, a, b] = ["cond", "a", "b"].map(|name| ranges.get(op.operand(name)));
    let range = match (
        cond.and_then(|cond| cond.unsigned())
            .map(|cond| cond.into_inner()),
        a,
        b,
    ) {
        (Some((1, 1)), ..) => a,
        (Some((0, 0)), ..) => b,
        (_, Some(a), Some(b)) => Some(a.combine(RangeOperation::Union, b)?),
        _ => a.or(b),
    };
    if let Some(range) = range {
        ranges.set(op.result("result"), range);
    }
    Ok(())
}
