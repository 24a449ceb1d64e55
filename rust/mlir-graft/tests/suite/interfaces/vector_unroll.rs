// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

#[test]
fn the_shape_is_the_results_unless_a_callback_says() -> Result<()> {
    let host = Host::with([
        unary("neg").vector_unroll(),
        unary("rows").vector_unroll_with(|_| vec![2]),
    ]);
    let module = host.parse(
        r#"func.func @f(%v: vector<2x4xf32>, %x: f32) {
             %0 = arith.negf %v : vector<2x4xf32>
             %1 = "t.neg"(%v) : (vector<2x4xf32>) -> vector<2x4xf32>
             %2 = "t.neg"(%x) : (f32) -> f32
             %3 = "t.rows"(%v) : (vector<2x4xf32>) -> vector<2x4xf32>
             return
           }"#,
    );
    let ops = module
        .view()
        .walk()
        .filter(|op| op.has_interface(Interface::VECTOR_UNROLL));
    let shapes = ops
        .map(OperationView::unroll_shape)
        .collect::<Result<Vec<_>>>()?;
    assert_eq!(shapes, [&[2, 4][..], &[2, 4], &[], &[2]]);
    refusal(module.view().unroll_shape(), ErrorKind::Unsupported);
    Ok(())
}
