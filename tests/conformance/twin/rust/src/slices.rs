// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Twins of the ops that extract and insert a slice of a tensor.

use mlir_graft::{
    Builder, Op, OperationView, Result, Subset, Trait, ValueView,
    types::{ANY, INDEX, ranked_tensor_of},
};

const LISTS: [&str; 3] = ["offsets", "sizes", "strides"];

pub fn ops() -> [Op; 2] {
    [
        slice("tensor.extract_slice", &["source"]).subset_extraction(Subset::new()),
        slice("tensor.insert_slice", &["source", "dest"])
            .destination("dest")
            .subset_insertion(Subset::new().build_extraction(extraction)),
    ]
}

/// The last of `tensors` is the one that is sliced.
fn slice(name: &str, tensors: &[&str]) -> Op {
    let start = tensors.len();
    let op = tensors.iter().fold(Op::new(name), |op, tensor| {
        op.operand(tensor, ranked_tensor_of(ANY))
    });
    LISTS
        .into_iter()
        .fold(op, |op, list| op.variadic_operand(list, INDEX))
        .result("result", ranked_tensor_of(ANY))
        .traits([Trait::AttrSizedOperandSegments])
        .pure()
        .offset_size_and_stride_with(start, move |op| {
            op.operand(start - 1).rank().expect("it is ranked")
        })
}

fn extraction<'a>(op: OperationView<'a>, builder: Builder<'a>) -> Result<Option<ValueView<'a>>> {
    let mut slice = builder
        .op("twin.tensor.extract_slice")
        .named_operand("source", op.operand("dest"));
    for list in LISTS {
        let constants = format!("static_{list}");
        slice = op
            .operands_of(list)
            .fold(slice, |slice, value| slice.named_operand(list, value))
            .attribute(
                &constants,
                op.attribute(&constants).expect("it is required"),
            );
    }
    slice
        .results([op.operand("source").r#type()])
        .build_value()
        .map(Some)
}
