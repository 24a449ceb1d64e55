// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Prints a program, asks about its `calc` ops, optimises it and prints it again.

#![forbid(unsafe_code)]

use mlir_graft::{
    ContextExt, Interface, ModuleExt, OperationView, Result, Size,
    melior::{Context, dialect::DialectRegistry, ir::Module, utility::register_all_dialects},
};
use std::{env, path::Path, process::ExitCode};

const PIPELINE: &str = "sccp,resolve-ranked-shaped-type-result-dims,loop-invariant-code-motion,cse";

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [file] = &arguments[..] else {
        eprintln!("usage: example-rust FILE");
        return ExitCode::FAILURE;
    };
    if let Err(error) = run(file.as_ref()) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(file: &Path) -> Result<()> {
    let registry = DialectRegistry::new();
    register_all_dialects(&registry);
    calc::dialect().register(&registry)?;
    let context = Context::new_with_registry(&registry, true);

    let mut module = context.parse_file(file)?;
    print!("// Before\n{}", module.as_operation());

    // Reifying a size adds ops, so the questions go to a copy.
    println!("\n// Queries");
    let copy = Module::from_operation((*module.as_operation()).clone()).expect("it is a module");
    for op in copy
        .view()
        .walk()
        .filter(|op| op.name().starts_with("calc."))
    {
        describe(&copy, op)?;
    }

    module.run_pipeline(PIPELINE)?;
    print!("\n// After {PIPELINE}\n{}", module.as_operation());
    Ok(())
}

fn describe(module: &Module, op: OperationView) -> Result<()> {
    let not = if op.is_speculatable()? { "" } else { "not " };
    println!("{}: {not}speculatable", op.name());

    if op.has_interface(Interface::CALL) {
        let results = op.forwarded_results()?;
        println!("  forwarded results: [{}, {})", results.start, results.end);
    }
    if op.has_interface(Interface::REIFY_SHAPES) {
        let place = module.before(op)?;
        for (dimension, size) in op.reify_shape(place.builder(), 0)?.iter().enumerate() {
            match size {
                Size::Constant(size) => println!("  dimension {dimension}: {size}"),
                Size::Value(_) => println!("  dimension {dimension}: computed from the operands"),
                Size::Unknown => println!("  dimension {dimension}: unknown"),
            }
        }
    }
    Ok(())
}
