// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Compiles and runs a small matrix language. `docs/tutorial.md` explains it.

#![deny(unsafe_code)]

mod lexer;
mod lower;
mod parser;
mod shapes;
mod simplify;
mod tl;

use mlir_graft::{
    CodeKind, Jit, Pipeline, Target,
    melior::{Context, dialect::DialectRegistry, ir::Module, utility::register_all_dialects},
};
use std::{env, error::Error, fs, process::ExitCode};

const USAGE: &str = "usage: tensor-language FILE [parsed|inlined|optimized|lowered|llvm|-o OBJECT]";

enum Goal<'a> {
    Run,
    Print { stage: &'a str },
    Object { file: &'a str },
}

const STAGES: [&str; 5] = ["parsed", "inlined", "optimized", "lowered", "llvm"];

/// The passes that lead to each stage.
fn pipelines() -> mlir_graft::Result<[Pipeline; 5]> {
    let start = Pipeline::new;
    Ok([
        start(),
        start().text("inline{default-pipeline=},symbol-dce")?,
        start().pass(&shapes::pass())?.text("canonicalize,cse")?,
        start().pass(&lower::pass())?.text("cse")?,
        start().text("one-shot-bufferize")?.lowering_to_llvm(),
    ])
}

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let outcome = match &arguments[..] {
        [source] => compile(source, Goal::Run),
        [source, stage] if STAGES.contains(&stage.as_str()) => {
            compile(source, Goal::Print { stage })
        }
        [source, flag, file] if flag == "-o" => compile(source, Goal::Object { file }),
        _ => Err(USAGE.into()),
    };
    if let Err(error) = outcome {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn compile(file: &str, goal: Goal) -> Result<(), Box<dyn Error>> {
    let source = fs::read_to_string(file).map_err(|error| format!("{file}: {error}"))?;

    let registry = DialectRegistry::new();
    register_all_dialects(&registry);
    let context = Context::new_with_registry(&registry, true);
    tl::dialect().load(&context)?;

    let mut module = parser::parse(&context, file, &source)?;
    for (name, pipeline) in STAGES.into_iter().zip(pipelines()?) {
        pipeline.run(&mut module)?;
        if matches!(goal, Goal::Print { stage } if stage == name) {
            print!("{}", module.as_operation());
            return Ok(());
        }
    }
    let Goal::Object { file } = goal else {
        return Ok(run(&module)?);
    };
    let object = Target::host()?.emit(&module, CodeKind::Object)?;
    Ok(fs::write(file, object).map_err(|error| format!("{file}: {error}"))?)
}

#[expect(unsafe_code)]
fn run(module: &Module) -> mlir_graft::Result<()> {
    // SAFETY: Every shape has been verified, so no index is out of bounds, and `main`
    // neither takes nor returns a buffer.
    let jit = unsafe { Jit::new(module) }?;
    jit.function("main")?.call::<i32>(()).map(drop)
}
