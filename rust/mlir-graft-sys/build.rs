// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Links the library the way `mlir-sys` links MLIR: both shared or both static.
//! A mix would put two copies of MLIR in the process.

use std::{env, error::Error, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=MLIR_GRAFT_LIB_DIR");
    println!("cargo::rerun-if-env-changed=MLIR_SYS_LINK_SHARED");

    let directory = env::var_os("MLIR_GRAFT_LIB_DIR").map(PathBuf::from);
    if let Some(directory) = &directory {
        if !directory.is_absolute() {
            return Err("MLIR_GRAFT_LIB_DIR must be an absolute path".into());
        }
        println!("cargo::rustc-link-search=native={}", directory.display());
    }

    if env::var("MLIR_SYS_LINK_SHARED").is_ok_and(|value| value == "1") {
        println!("cargo::rustc-link-lib=dylib=mlir-graft");
        return Ok(());
    }

    let archive = directory
        .map(|directory| directory.join("libmlir-graft.a"))
        .filter(|archive| archive.exists())
        .ok_or(
            "set MLIR_GRAFT_LIB_DIR to the folder that holds libmlir-graft.a, \
             or set MLIR_SYS_LINK_SHARED=1 to use the shared libraries",
        )?;
    println!("cargo::rerun-if-changed={}", archive.display());
    println!("cargo::rustc-link-lib=static=mlir-graft");
    Ok(())
}
