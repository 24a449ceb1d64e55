// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `mlir-opt` with the twin dialect: ops that mirror C++ ops, so that the
//! conformance cases can compare what stock passes do to the two.

#![forbid(unsafe_code)]

mod arithmetic;
mod call;
mod folds;
mod functions;
mod inference;
mod memory;
mod models;
mod regions;
mod shapes;
mod syntax;

use mlir_graft::{Dialect, Result, melior::dialect::DialectRegistry, opt_main};
use std::process::ExitCode;

fn dialect() -> Dialect {
    Dialect::new("twin")
        .depends_on("arith")
        .depends_on("cf")
        .depends_on("tensor")
        .inliner(functions::inliner())
        .materialize_constants(arithmetic::materialize)
        .type_kind(syntax::integer_type())
        .attribute_kind(syntax::compound_attribute())
        .ops(arithmetic::ops())
        .ops(inference::ops())
        .ops(functions::ops())
        .ops(memory::ops())
        .ops(models::ops())
        .ops(regions::ops())
        .ops(shapes::ops())
        .ops([call::op(), syntax::op()])
}

fn main() -> Result<ExitCode> {
    let registry = DialectRegistry::new();
    dialect().register(&registry)?;
    models::extension().register(&registry)?;
    Ok(opt_main(&registry))
}
