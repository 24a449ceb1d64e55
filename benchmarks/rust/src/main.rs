// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The benchmark dialect and its passes, as an opt tool.

#![forbid(unsafe_code)]

mod access;
mod chains;
mod convert;
mod cost;
mod dataflow;
mod dialect;

use mlir_graft::{
    OperationView, Result, Rewriter,
    melior::{
        dialect::DialectRegistry,
        ir::{attribute::IntegerAttribute, r#type::IntegerType},
    },
};
use std::process::ExitCode;

/// How often a pass asks each op, so that its walk does not count.
const REPEATS: usize = 256;

fn report<'a>(
    root: OperationView<'a>,
    rewriter: Rewriter<'a>,
    name: &str,
    total: i64,
) -> Result<()> {
    let total = IntegerAttribute::new(IntegerType::new(root.context(), 64).into(), total);
    rewriter.set_attribute(root, name, total)
}

fn main() -> Result<ExitCode> {
    let registry = DialectRegistry::new();
    dialect::define().register(&registry)?;
    for pass in [
        access::by_position(),
        access::typed(),
        chains::pass(),
        convert::pass(),
        cost::pass(),
        dataflow::pass(),
    ] {
        pass.register()?;
    }
    Ok(mlir_graft::opt_main(&registry))
}
