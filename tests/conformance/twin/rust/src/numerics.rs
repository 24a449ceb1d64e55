// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Flags and traits of ops on numbers.

use mlir_graft::{
    Op, Trait, attributes,
    types::{ANY, FLOAT_LIKE, tensor_of},
};

pub fn ops() -> [Op; 4] {
    [
        on_floats("arith.negf").fast_math(),
        on_floats("arith.truncf")
            .optional_attribute("fastmath", attributes::kind("arith.fastmath"))
            .fast_math()
            .rounding_mode(),
        Op::new("test.broadcastable")
            .variadic_operand("inputs", tensor_of(ANY))
            .result("result", tensor_of(ANY))
            .traits([Trait::ResultsBroadcastableShape]),
        Op::new("tosa.rfft2d")
            .operand("input", tensor_of(ANY))
            .result("real", tensor_of(ANY))
            .result("imaginary", tensor_of(ANY))
            .traits([Trait::ResultsAreFloatLike]),
    ]
}

fn on_floats(name: &str) -> Op {
    Op::new(name)
        .operand("input", FLOAT_LIKE)
        .result("result", FLOAT_LIKE)
        .pure()
        .vector_unroll()
}
