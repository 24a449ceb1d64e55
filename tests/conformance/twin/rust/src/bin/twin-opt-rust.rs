// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `mlir-opt` with the twin dialect.

fn main() -> mlir_graft::Result<std::process::ExitCode> {
    Ok(mlir_graft::opt_main(&twin::registry()?))
}
