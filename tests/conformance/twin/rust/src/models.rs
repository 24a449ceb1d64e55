// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Models that no C++ op has: partial shapes, failing callbacks, and a model
//! attached to a stock op.

use mlir_graft::{
    Extension, Op, OperationView, Size, Trait, attributes,
    types::{ANY, ranked_tensor_of},
};

pub fn ops() -> Vec<Op> {
    vec![partial_shape(), faulty()]
}

pub fn extension() -> Extension {
    let bitcast = Op::new("tensor.bitcast").reify_dimension(|op, builder, _, dimension| {
        builder.dim(op.operand(0), dimension).map(Size::Value)
    });
    Extension::new().depends_on("arith").op(bitcast)
}

fn partial_shape() -> Op {
    let tensor = ranked_tensor_of(ANY).with_rank(1..);
    Op::new("partial_shape")
        .operand("input", tensor.clone())
        .attribute("give_up", attributes::UNIT)
        .result("result", tensor)
        .pure()
        .reify_shapes(|op, builder| {
            let mut shape = vec![Size::Unknown; op.result("result").rank().unwrap_or(1)];
            shape[0] = builder.dim(op.operand("input"), 0)?.into();
            Ok(if op.has_attribute("give_up") {
                vec![]
            } else {
                vec![shape]
            })
        })
}

fn faulty() -> Op {
    Op::new("faulty")
        .operand("input", ranked_tensor_of(ANY))
        .attribute("fails", attributes::STRING)
        .result("result", ranked_tensor_of(ANY))
        .traits([Trait::SameOperandsAndResultType])
        .verifier(|op| {
            fail_if_named(op, "verify");
            Ok(())
        })
        .speculatable_if(|op| {
            fail_if_named(op, "speculation");
            true
        })
        .effects_with(|op, _| fail_if_named(op, "effects"))
        .reify_dimension(|op, builder, _, dimension| {
            fail_if_named(op, "reify");
            builder.dim(op.operand("input"), dimension).map(Size::Value)
        })
}

fn fail_if_named(op: OperationView, callback: &str) {
    assert!(
        op.string_attribute("fails") != Some(callback),
        "broken on purpose"
    );
}
