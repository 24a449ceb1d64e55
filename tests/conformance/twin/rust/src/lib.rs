// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The twin dialect: ops that mirror C++ ops, so that the conformance cases can
//! compare what stock passes do to the two. As a shared library, it is a plugin.

#![forbid(unsafe_code)]

mod answers;
mod arithmetic;
mod call;
mod control_flow;
mod dialect_hooks;
mod dimension;
mod folds;
mod functions;
mod inference;
mod kinds;
mod memory;
mod memory_spaces;
mod models;
mod normal_forms;
mod numerics;
mod propagation;
mod ranges;
mod regions;
mod shapes;
mod slices;
mod slots;
mod syntax;
mod tensors;
mod tiling;

use mlir_graft::{Dialect, Result, melior::dialect::DialectRegistry};

fn dialect() -> Dialect {
    let twin = [
        "arith",
        "bufferization",
        "cf",
        "memref",
        "tensor",
        "transform",
        "ub",
    ]
    .into_iter()
    .fold(Dialect::new("twin"), Dialect::depends_on)
    .inliner(functions::inliner())
    .materialize_constants(arithmetic::materialize)
    .type_kind(syntax::integer_type())
    .attribute_kind(syntax::compound_attribute())
    .attribute_kind(normal_forms::single_block())
    .attribute_kind(normal_forms::banned())
    .attribute_kind(normal_forms::counted())
    .ops(arithmetic::ops())
    .ops(inference::ops())
    .ops(control_flow::ops())
    .ops(functions::ops())
    .ops(memory::ops())
    .ops(models::ops())
    .ops(normal_forms::ops())
    .ops(regions::ops())
    .ops(shapes::ops())
    .ops(tensors::ops())
    .ops(tiling::ops())
    .ops(memory_spaces::ops())
    .ops(numerics::ops())
    .ops(slices::ops())
    .ops([call::op(), dimension::op(), syntax::op()]);
    dialect_hooks::add_to(kinds::add_to(twin))
}

/// The twin dialect, and its models for stock ops. It also registers its passes.
pub fn registry() -> Result<DialectRegistry> {
    let registry = DialectRegistry::new();
    dialect().register(&registry)?;
    models::extension().register(&registry)?;
    answers::pass().register()?;
    propagation::pass().register()?;
    Ok(registry)
}

mlir_graft::plugin!("twin", |plugin| {
    plugin.add_dialect(&dialect())?;
    plugin.add_extension(&models::extension())?;
    plugin.add_pass(&propagation::pass())?;
    plugin.add_pass(&answers::pass())
});
