// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! A cast between memory spaces, and the ops that can do without it.

use mlir_graft::{
    MemorySpaceCast, MemorySpaceCastConsumer, Op, PartKind, Result, Trait, TypeExt, attributes,
    melior::ir::Type,
    types::{ANY, memref_of, ranked_or_unranked_memref_of},
};

pub fn ops() -> [Op; 2] {
    [cast(), assume_alignment()]
}

/// For an op that takes its `memref` from any space.
pub fn in_place() -> MemorySpaceCastConsumer {
    MemorySpaceCastConsumer::new().accepts_source_if(|op, operand, _| {
        op.range(PartKind::Operand, "memref")
            .map(|memref| memref.contains(&operand))
    })
}

fn differ_only_in_space<'a>(source: Type<'a>, target: Type<'a>) -> Result<bool> {
    Ok(source.with_memory_space(target.describe_pointer()?.memory_space)? == Some(target))
}

fn cast() -> Op {
    let cast = MemorySpaceCast::new()
        .valid_if(|_, source, target| differ_only_in_space(source, target))
        .source_promotable_if(|op| {
            let dest = op.result("dest").r#type().describe_pointer();
            dest.map(|dest| dest.memory_space.is_none())
        });
    Op::new("memref.memory_space_cast")
        .operand("source", ranked_or_unranked_memref_of(ANY))
        .result("dest", ranked_or_unranked_memref_of(ANY))
        .pure()
        .cast_if(|inputs, outputs| differ_only_in_space(inputs[0], outputs[0]))
        .memory_space_cast(cast)
}

fn assume_alignment() -> Op {
    let consumer = MemorySpaceCastConsumer::new().rebuild(|op, _, source, builder| {
        let assumed = builder
            .op(&op.name())
            .operands([source])
            .attribute(
                "alignment",
                op.attribute("alignment").expect("it is required"),
            )
            .results([source.r#type()])
            .build_value()?;
        Ok(vec![assumed])
    });
    Op::new("memref.assume_alignment")
        .operand("memref", memref_of(ANY))
        .attribute("alignment", attributes::I32)
        .result("result", memref_of(ANY))
        .traits([Trait::SameOperandsAndResultType])
        .pure()
        .memory_space_cast_consumer(consumer)
}
