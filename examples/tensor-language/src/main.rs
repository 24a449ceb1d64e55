// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Compiles and runs a small matrix language. `docs/tutorial.md` explains it.

#![forbid(unsafe_code)]

mod lexer;
mod lower;
mod parser;
mod shapes;
mod simplify;
mod tl;

use mlir_graft::{
    ModuleExt,
    melior::{Context, dialect::DialectRegistry, ir::Module, utility::register_all_dialects},
};
use std::{
    env,
    error::Error,
    fs,
    io::Write,
    process::{Command, ExitCode, Stdio},
};

/// Each stage's name, and the passes that lead to it.
const STAGES: [(&str, &str); 5] = [
    ("parsed", ""),
    ("inlined", "inline{default-pipeline=},symbol-dce"),
    ("optimized", "tl-infer-shapes,canonicalize,cse"),
    ("lowered", "tl-lower,cse"),
    ("llvm", TO_LLVM),
];

const TO_LLVM: &str = "one-shot-bufferize,convert-linalg-to-loops,convert-scf-to-cf,\
                       convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let outcome = match &arguments[..] {
        [file] => compile(file, None),
        [file, stage] if STAGES.iter().any(|(name, _)| name == stage) => compile(file, Some(stage)),
        _ => Err("usage: tensor-language FILE [parsed|inlined|optimized|lowered|llvm]".into()),
    };
    if let Err(error) = outcome {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// Prints the program as it is at a stage, or else runs it.
fn compile(file: &str, stage: Option<&str>) -> Result<(), Box<dyn Error>> {
    let source = fs::read_to_string(file).map_err(|error| format!("{file}: {error}"))?;

    let registry = DialectRegistry::new();
    register_all_dialects(&registry);
    let context = Context::new_with_registry(&registry, true);
    tl::dialect().load(&context)?;
    shapes::pass().register()?;
    lower::pass().register()?;

    let mut module = parser::parse(&context, file, &source)?;
    for (name, passes) in STAGES {
        module.run_pipeline(passes)?;
        if stage == Some(name) {
            print!("{}", module.as_operation());
            return Ok(());
        }
    }
    execute(&module)
}

fn execute(module: &Module) -> Result<(), Box<dyn Error>> {
    const MLIR: &str = env!("MLIR_SYS_220_PREFIX");
    let mut runner = Command::new(format!("{MLIR}/bin/mlir-runner"))
        .arg("--entry-point-result=void")
        .arg(format!(
            "--shared-libs={MLIR}/lib/libmlir_c_runner_utils.so"
        ))
        .stdin(Stdio::piped())
        .spawn()
        .map_err(|error| format!("cannot start mlir-runner: {error}"))?;
    write!(
        runner.stdin.take().expect("it is piped"),
        "{}",
        module.as_operation()
    )?;
    if runner.wait()?.success() {
        Ok(())
    } else {
        Err("the program failed".into())
    }
}
