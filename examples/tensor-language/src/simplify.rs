// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What `canonicalize` does to `tl` ops.

use crate::tl::{self, Transpose, TransposeConstants};
use mlir_graft::{Fold, OperationView, Result, Rewriter, ValueView};

/// `x`, if the value is `transpose(x)`.
fn untransposed(value: ValueView) -> Option<ValueView> {
    Some(value.defining_op()?.cast::<Transpose>()?.input())
}

/// `transpose(transpose(x))` is `x`.
pub fn double_transpose<'a>(op: Transpose<'a>, _: TransposeConstants) -> Result<Fold<'a>> {
    let original = untransposed(op.input()).filter(|x| x.r#type() == op.result().r#type());
    Ok(original.map_or(Fold::Declined, Fold::value))
}

/// `transpose(a) + transpose(b)` is `transpose(a + b)`, and likewise for `*`.
pub fn transpose_last<'a>(op: OperationView<'a>, rewriter: Rewriter<'a>) -> Result<()> {
    if let Some((a, b)) = untransposed(op.operand(0)).zip(untransposed(op.operand(1))) {
        let inner = rewriter.op(&op.name()).operands([a, b]);
        let inner = inner.results([a.r#type()]).build_value()?;
        rewriter.replace(op, tl::transpose(rewriter, op.result(0).r#type(), inner)?)?;
    }
    Ok(())
}
