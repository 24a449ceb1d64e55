// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Twins of ops that hold regions or end blocks.

use mlir_graft::{
    Op, Speculatability, Trait,
    types::{ANY, I32, INDEX},
};

pub fn ops() -> Vec<Op> {
    vec![
        with_body("test.recursively_speculatable_op")
            .result("result", I32)
            .speculatability(Speculatability::RecursivelySpeculatable)
            .recursive_memory_effects(),
        Op::new("test.region_yield")
            .operand("result", ANY)
            .traits([Trait::Terminator])
            .pure(),
        with_body("test.single_no_terminator_op")
            .traits([Trait::SingleBlock, Trait::NoTerminator])
            .graph_region("body"),
        with_body("test.isolated_region")
            .operand("input", INDEX)
            .traits([Trait::IsolatedFromAbove]),
        Op::new("cf.br")
            .variadic_operand("destOperands", ANY)
            .successor("dest")
            .traits([Trait::Terminator])
            .pure(),
    ]
}

fn with_body(name: &str) -> Op {
    Op::new(name).region("body").block_count("body", 1..=1)
}
