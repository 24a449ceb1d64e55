// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! An `mlir-opt` with the `bits` dialect and the pass `count-cycles`.

#![forbid(unsafe_code)]

mod bits;

use bits::Costed;
use mlir_graft::{
    ContextExt, Pass, Result, melior::dialect::DialectRegistry, numbers, opt_main_with,
};
use std::{env, path::Path, process::ExitCode};

fn main() -> ExitCode {
    let mut arguments: Vec<_> = env::args_os().collect();
    if arguments.len() < 2 {
        eprintln!("usage: bits-opt-rust Bits.td [MLIR-OPT FLAGS...]");
        return ExitCode::FAILURE;
    }
    match register(arguments.remove(1).as_ref()) {
        Ok(registry) => opt_main_with(arguments, &registry),
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn register(file: &Path) -> Result<DialectRegistry> {
    let registry = DialectRegistry::new();
    bits::dialect(file)?.register(&registry)?;
    count_cycles().register()?;
    Ok(registry)
}

fn count_cycles() -> Pass {
    let summary = "Gives a function the sum of its ops' cycles";
    let pass = Pass::new("count-cycles", summary, |function, _options| {
        Ok(function.rewrite(|function, rewriter| {
            let mut total = 0;
            for op in function.walk() {
                if let Some(costed) = op.interface::<dyn Costed>()? {
                    total += costed.cycles(op);
                }
            }
            let total = numbers::integer(function.context().parse_type("i64")?, total)?;
            rewriter.set_attribute(function, "cycles", total)
        })?)
    });
    pass.anchor("func.func")
}
