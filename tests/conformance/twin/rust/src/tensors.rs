// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Twins of `tensor` ops, and their bufferization.

use crate::slots::{element_count, positions};
use mlir_graft::{
    Alias, BufferFacts, Bufferizable, Bufferizer, Builder, Op, OpState, OperationView, Rejection,
    Result, Rewriter, TypeExt, ValueView,
    melior::ir::attribute::BoolAttribute,
    types::{ANY, INDEX, ranked_tensor_of, static_shape_tensor_of},
};

pub fn ops() -> Vec<Op> {
    vec![extract(), insert(), from_elements()]
}

/// Sets what the C++ builders of `memref.load` and `memref.store` set.
fn access<'a>(builder: Builder<'a>, name: &str) -> OpState<'a, 'a> {
    builder
        .op(name)
        .attribute("nontemporal", BoolAttribute::new(builder.context(), false))
}

pub fn store<'a>(
    builder: Builder<'a>,
    value: ValueView<'a>,
    buffer: ValueView<'a>,
    indices: impl IntoIterator<Item = ValueView<'a>>,
) -> Result<()> {
    access(builder, "memref.store")
        .operands([value, buffer])
        .operands(indices)
        .build()
        .map(drop)
}

fn extract() -> Op {
    Op::new("tensor.extract")
        .operand("tensor", ranked_tensor_of(ANY))
        .variadic_operand("indices", INDEX)
        .result("result", ANY)
        .types_match_with(
            "result is an element of tensor",
            "tensor",
            "result",
            |_, tensor| Ok(tensor.element_or_self()),
        )
        .pure()
        .bufferizable(Bufferizable::new(|op, bufferizer, rewriter| {
            let buffer = bufferizer.buffer(op.operand("tensor"))?;
            let load = access(*rewriter, "memref.load")
                .operands([buffer])
                .operands(op.operands_of("indices"))
                .build()?;
            Ok(vec![load.result(0)])
        }))
}

fn insert() -> Op {
    Op::new("tensor.insert")
        .operand("scalar", ANY)
        .operand("dest", ranked_tensor_of(ANY))
        .variadic_operand("indices", INDEX)
        .result("result", ranked_tensor_of(ANY))
        .all_types_match(["dest", "result"])
        .pure()
        .destination("dest")
        .bufferizable(Bufferizable::new(|op, bufferizer, rewriter| {
            let buffer = bufferizer.buffer(op.operand("dest"))?;
            store(
                *rewriter,
                op.operand("scalar"),
                buffer,
                op.operands_of("indices"),
            )?;
            Ok(vec![buffer])
        }))
}

fn from_elements() -> Op {
    let bufferizable = Bufferizable::new(store_elements).describe_value(|_, _| BufferFacts {
        allocated: true,
        writable: true,
    });
    Op::new("tensor.from_elements")
        .variadic_operand("elements", ANY)
        .result("result", static_shape_tensor_of(ANY))
        .pure()
        .bufferizable(bufferizable)
}

fn store_elements<'a>(
    op: OperationView<'a>,
    bufferizer: Bufferizer<'a>,
    rewriter: Rewriter<'a>,
) -> Result<Vec<ValueView<'a>>, Rejection<'a>> {
    let tensor = op.result("result");
    if element_count(tensor) != Some(op.operands().len() as i64) {
        return Err(Rejection::new("needs one operand for each element"));
    }
    let buffer = bufferizer.allocate(tensor)?;
    if tensor.rank() == Some(0) {
        rewriter
            .op("memref.store")
            .operands([op.operand(0), buffer])
            .build()?;
    } else if op.operands().len() > 0 {
        let positions = positions(tensor);
        let greatest = positions.iter().flatten().copied().max().unwrap_or(0);
        let constants = (0..=greatest)
            .map(|index| rewriter.index(index))
            .collect::<Result<Vec<_>>>()?;
        for (element, position) in op.operands().zip(positions) {
            store(
                *rewriter,
                element,
                buffer,
                position.into_iter().map(|index| constants[index as usize]),
            )?;
        }
    }
    Ok(vec![buffer])
}

/// The bufferization of `arith.select`.
pub fn select() -> Bufferizable {
    Bufferizable::new(|op, bufferizer, rewriter| {
        let mut buffers = [
            bufferizer.buffer(op.operand("a"))?,
            bufferizer.buffer(op.operand("b"))?,
        ];
        if buffers[0].r#type() != buffers[1].r#type() {
            let common = bufferizer.buffer_type(op.result("result"))?;
            for buffer in buffers
                .iter_mut()
                .filter(|buffer| buffer.r#type() != common)
            {
                *buffer = rewriter
                    .op("memref.cast")
                    .operands([*buffer])
                    .results([common])
                    .build()?
                    .result(0);
            }
        }
        let select = rewriter
            .op("twin.arith.select")
            .operands([op.operand("cond")])
            .operands(buffers)
            .build()?;
        Ok(vec![select.result(0)])
    })
    .describe_operand(|op, _, buffer| {
        buffer.reads(false).alias(
            op.result("result"),
            Alias {
                equivalent: true,
                definite: false,
            },
        );
    })
    .buffer_type(|op, _, bufferizer| {
        let (a, b) = (
            bufferizer.buffer_type(op.operand("a"))?,
            bufferizer.buffer_type(op.operand("b"))?,
        );
        Ok(if a == b {
            Some(a)
        } else {
            a.with_dynamic_layout()
        })
    })
}
