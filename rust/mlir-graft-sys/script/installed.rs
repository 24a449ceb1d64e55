// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Finds an installed library through pkg-config.

use crate::{MLIR_MAJOR, Result, output, variable};
use std::{path::PathBuf, process::Command};

/// The library's folder, if pkg-config knows one.
pub fn find() -> Result<Option<PathBuf>> {
    variable("PKG_CONFIG_PATH");
    variable("PKG_CONFIG_LIBDIR");
    let program = variable("PKG_CONFIG").unwrap_or_else(|| "pkg-config".to_owned());
    let ask = |question: &str| output(Command::new(&program).args([question, "mlir-graft"]));
    let Ok(version) = ask("--modversion") else {
        return Ok(None);
    };

    // pkg-config escapes spaces for the shell.
    let directory = ask("--variable=libdir")?.replace("\\ ", " ");
    let (needed, mlir) = (env!("CARGO_PKG_VERSION"), ask("--variable=mlir_major")?);
    if mlir != MLIR_MAJOR || ask(&format!("--atleast-version={needed}")).is_err() {
        return Err(format!(
            "{directory} has mlir-graft {version} for MLIR {mlir}, but this crate needs {needed} or later for MLIR {MLIR_MAJOR}.\n\
             Upgrade it, or set PKG_CONFIG=false to build the bundled source."
        )
        .into());
    }
    Ok(Some(directory.into()))
}
