// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `mlir-lsp-server` with the twin dialect.

fn main() -> mlir_graft::Result<std::process::ExitCode> {
    Ok(mlir_graft::language_server_main(&twin::registry()?))
}
