// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

#[test]
fn bounds_on_values_and_sizes_are_found() -> Result<()> {
    let host = Host::with([
        Op::new("lane")
            .result("output", ANY)
            .bound_index(|_, _, bounds| {
                bounds.add(Comparison::GreaterOrEqual, bounds.index(0));
                bounds.add(Comparison::Less, bounds.index(32));
            }),
        unary("halves")
            .operand("other", ANY)
            .bound_size(|op, _, _, bounds| {
                let (count, other) = (op.operand("input"), op.operand("other"));
                assert!(
                    bounds.prove(count, Comparison::Equal, count)
                        && bounds.prove_sizes(other, Comparison::Equal, other, 0)
                );
                bounds.add(
                    Comparison::Equal,
                    (bounds.index(count) * 3 - 1).floor_div(2) + bounds.size(other, 0),
                );
            }),
    ]);
    let module = host.parse(
        r#"func.func @f(%t: tensor<4xf32>) {
             %lane = "t.lane"() : () -> index
             %r = "t.halves"(%lane, %t) : (index, tensor<4xf32>) -> tensor<?xf32>
             return
           }"#,
    );
    let (lane, halves) = (
        find(&module, "t.lane").result(0),
        find(&module, "t.halves").result(0),
    );
    assert_eq!(lane.compute_bound(Comparison::LessOrEqual)?, Some(31));
    assert_eq!(lane.compute_bound(Comparison::Equal)?, None);
    assert_eq!(
        halves.compute_size_bound(0, Comparison::LessOrEqual)?,
        Some(50)
    );
    Ok(())
}
