// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What `canonicalize` does to `tl` ops.

use mlir_graft::{Constants, Fold, OperationView, Result, Rewriter, ValueView};

/// `x`, if the value is `transpose(x)`.
fn untransposed(value: ValueView) -> Option<ValueView> {
    value
        .defining_op()
        .filter(|op| op.is("tl.transpose"))
        .map(|op| op.operand("input"))
}

/// `transpose(transpose(x))` is `x`.
pub fn double_transpose<'a>(op: OperationView<'a>, _: Constants<'a>) -> Result<Fold<'a>> {
    let original =
        untransposed(op.operand("input")).filter(|x| x.r#type() == op.result(0).r#type());
    Ok(original.map_or(Fold::Declined, Fold::value))
}

/// `transpose(a) + transpose(b)` is `transpose(a + b)`, and likewise for `*`.
pub fn transpose_last<'a>(op: OperationView<'a>, rewriter: Rewriter<'a>) -> Result<()> {
    if let (Some(a), Some(b)) = (
        untransposed(op.operand("lhs")),
        untransposed(op.operand("rhs")),
    ) {
        let inner = rewriter.op(&op.name()).operands([a, b]);
        let inner = inner.results([a.r#type()]).build_value()?;
        let outer = rewriter.op("tl.transpose").operands([inner]);
        let outer = outer.results([op.result(0).r#type()]).build_value()?;
        rewriter.replace(op, [outer])?;
    }
    Ok(())
}
