// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

pub fn slice(name: &str) -> Op {
    Op::new(name)
        .operand("source", ANY)
        .variadic_operand("offsets", types::INDEX)
        .variadic_operand("sizes", types::INDEX)
        .variadic_operand("strides", types::INDEX)
        .result("part", ANY)
        .traits([Trait::AttrSizedOperandSegments])
}

/// `op` takes two elements of `%t`, from `%i` on.
pub fn slicing(op: &str, source: &str) -> String {
    format!(
        r#"func.func @f(%t: {source}, %i: index) {{
             %part = "{op}"(%t, %i) <{{
               operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: {}>,
               static_sizes = array<i64: 2>, static_strides = array<i64: 3>
             }}> : ({source}, index) -> tensor<2xf32>
             return
           }}"#,
        i64::MIN
    )
}

#[test]
fn constants_and_values_are_merged_as_in_cpp() -> Result<()> {
    let host = Host::with([slice("slice").offset_size_and_stride(1)]);
    for name in ["t.slice", "tensor.extract_slice"] {
        let module = host.parse(&slicing(name, "tensor<8xf32>"));
        let op = find(&module, name);
        let expected = Tile {
            offsets: vec![op.operand(1).into()],
            sizes: vec![2.into()],
            strides: vec![3.into()],
        };
        assert_eq!(op.offsets_sizes_and_strides()?, expected);
        refusal(
            module.view().offsets_sizes_and_strides(),
            ErrorKind::Unsupported,
        );
    }
    Ok(())
}

#[test]
fn the_rank_and_the_start_are_checked() {
    let host = Host::with([
        slice("slice").offset_size_and_stride_with(1, |op| op.operand(0).rank().unwrap())
    ]);
    host.parse(&slicing("t.slice", "tensor<8xf32>"));
    assert_has(
        &host.reject(&slicing("t.slice", "tensor<8x8xf32>")),
        "expected 2 offset values",
    );
    refusal(
        dialect([slice("slice").offset_size_and_stride(0)]).verify(),
        ErrorKind::InvalidDefinition,
    );
}
