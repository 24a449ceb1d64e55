// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Twins of the ops with which MLIR tests each level of shape reification.

use mlir_graft::{
    Builder, Op, OperationView, Result, Size, ValueView,
    melior::ir::{Type, r#type::RankedTensorType},
    types::{ANY, ranked_tensor_of},
};

pub fn ops() -> Vec<Op> {
    vec![
        swap("test.reify_shaped_type_using_reify_result_shapes").reify_shapes(|op, builder| {
            (0..2)
                .map(|result| sizes(builder, source(op, result)))
                .collect()
        }),
        swap("test.reify_shaped_type_using_reify_shape_of_result")
            .reify_shapes(|_, _| Ok(vec![]))
            .reify_shape(|op, builder, result| sizes(builder, source(op, result))),
        swap("test.reify_shaped_type_using_reify_dim_of_result")
            .reify_shapes(|_, _| Ok(vec![]))
            .reify_shape(|_, _, _| Ok(vec![]))
            .reify_dimension(|op, builder, result, dimension| {
                builder.size(source(op, result), dimension)
            }),
        swap("test.op_with_result_shape_interface").reify_shape_tensors(|_, builder, operands| {
            operands
                .iter()
                .rev()
                .map(|&source| shape_tensor(builder, source))
                .collect()
        }),
        matrix("test.unreifiable_result_shapes")
            .reify_shapes(|op, builder| Ok(vec![rows_only(op, builder)?])),
        matrix("test.unreifiable_result_shape")
            .reify_shapes(|_, _| Ok(vec![]))
            .reify_shape(|op, builder, _| rows_only(op, builder)),
        matrix("test.unreifiable_dim_of_result_shape")
            .reify_shapes(|_, _| Ok(vec![]))
            .reify_shape(|_, _, _| Ok(vec![]))
            .reify_dimension(|op, builder, _, dimension| match dimension {
                0 => builder.size(op.operand("x"), 0),
                _ => Ok(Size::Unknown),
            }),
    ]
}

/// An op whose two results have the shapes of its operands, swapped.
fn swap(name: &str) -> Op {
    Op::new(name)
        .operand("operand1", ranked_tensor_of(ANY))
        .operand("operand2", ranked_tensor_of(ANY))
        .result("result1", ranked_tensor_of(ANY))
        .result("result2", ranked_tensor_of(ANY))
}

fn matrix(name: &str) -> Op {
    let matrix = ranked_tensor_of(ANY).with_rank(2..=2);
    Op::new(name)
        .operand("x", matrix.clone())
        .result("result", matrix)
}

fn source(op: OperationView, result: usize) -> ValueView {
    op.operand(1 - result)
}

fn sizes<'a>(builder: Builder<'a>, tensor: ValueView<'a>) -> Result<Vec<Size<'a>>> {
    (0..tensor.rank().unwrap_or(0))
        .map(|dimension| builder.size(tensor, dimension))
        .collect()
}

fn rows_only<'a>(op: OperationView<'a>, builder: Builder<'a>) -> Result<Vec<Size<'a>>> {
    Ok(vec![builder.size(op.operand("x"), 0)?, Size::Unknown])
}

fn shape_tensor<'a>(builder: Builder<'a>, tensor: ValueView<'a>) -> Result<ValueView<'a>> {
    let rank = tensor.rank().unwrap_or(0);
    let sizes = (0..rank)
        .map(|dimension| builder.dim(tensor, dimension))
        .collect::<Result<Vec<_>>>()?;
    let r#type = RankedTensorType::new(&[rank as u64], Type::index(builder.context()), None);
    let op = builder
        .op("tensor.from_elements")
        .operands(sizes)
        .results([r#type.into()])
        .build()?;
    Ok(op.result(0))
}
