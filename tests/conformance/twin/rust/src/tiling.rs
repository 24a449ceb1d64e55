// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Twins of `linalg` ops.

use crate::tensors::store;
use mlir_graft::{
    Builder, Effect, EffectKind, Effects, Index, Op, OperationView, Rejection, Result, Tile, Tiled,
    Tiling, Trait, ValueView, attributes,
    melior::ir::TypeLike,
    types::{ANY, memref_of, ranked_tensor_of},
};

pub fn ops() -> Vec<Op> {
    vec![softmax(), fill()]
}

fn softmax() -> Op {
    let tiling = Tiling::new(
        loops,
        |op, builder| {
            let (zero, one) = (builder.index(0)?, builder.index(1)?);
            let sizes = builder.whole(op.operand("in"))?.sizes;
            Ok(Tile {
                offsets: vec![zero.into(); sizes.len()],
                strides: vec![one.into(); sizes.len()],
                sizes,
            })
        },
        |op, builder, tile| on_slice(op, builder, builder.slice(op.operand("in"), &tile)?, &tile),
    )
    .reduction_if(|op, position| op.int_attribute("dimension") == Some(position as i64));
    let shaped = ranked_tensor_of(ANY).or(memref_of(ANY));
    Op::new("linalg.softmax")
        .operand("in", shaped.clone())
        .operand("out", shaped)
        .attribute("dimension", attributes::I64)
        .variadic_result("results", ranked_tensor_of(ANY))
        .effects_with(|op, effects| {
            add_effect(effects, EffectKind::Read, op.operand("in"));
            add_effect(effects, EffectKind::Read, op.operand("out"));
            add_effect(effects, EffectKind::Write, op.operand("out"));
        })
        .destination("out")
        .tiling(tiling)
}

fn fill() -> Op {
    let tiling = Tiling::new(
        loops,
        |op, builder| builder.whole(op.operand("out")),
        |op, builder, mut tile| {
            for index in tile.offsets.iter_mut().chain(&mut tile.sizes) {
                *index = index.constant().map_or(*index, Index::Constant);
            }
            on_slice(op, builder, op.operand("value"), &tile)
        },
    )
    .iteration_tile(|_, _, _, tile| Ok(Some(tile)))
    .scalar(|op, builder, indices| {
        if !op.operand("out").r#type().is_mem_ref() {
            return Ok(false);
        }
        store(
            builder,
            op.operand("value"),
            op.operand("out"),
            indices.iter().copied(),
        )
        .map(|()| true)
    });
    Op::new("linalg.fill")
        .variadic_operand("value", ANY)
        .variadic_operand("out", ranked_tensor_of(ANY).or(memref_of(ANY)))
        .variadic_result("results", ranked_tensor_of(ANY))
        .region("body")
        .block_count("body", 1..=1)
        .traits([Trait::AttrSizedOperandSegments])
        .verifier(
            |op| match (op.operands_of("value").len(), op.operands_of("out").len()) {
                (1, 1) => Ok(()),
                _ => Err(Rejection::new("needs one value and one destination")),
            },
        )
        .effects_with(|op, effects| add_effect(effects, EffectKind::Write, op.operand("out")))
        .destination("out")
        .tiling(tiling)
}

fn loops(op: OperationView) -> usize {
    op.operand("out").rank().unwrap_or(0)
}

/// Only buffers have effects.
fn add_effect<'a>(effects: &mut Effects<'a>, kind: EffectKind, shaped: ValueView<'a>) {
    if shaped.r#type().is_mem_ref() {
        effects.push(Effect::new(kind).on(shaped).on_full_region());
    }
}

/// A copy of `op`, on `input` and a slice of its destination.
fn on_slice<'a>(
    op: OperationView<'a>,
    builder: Builder<'a>,
    input: ValueView<'a>,
    tile: &Tile<'a>,
) -> Result<Option<Tiled<'a>>> {
    let out = builder.slice(op.operand("out"), tile)?;
    Ok(Some(
        builder
            .clone_op(op, [input, out], op.results().map(|_| out.r#type()))?
            .into(),
    ))
}
