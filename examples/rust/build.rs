// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Lets the program find the shared libraries without `LD_LIBRARY_PATH`.

use std::env;

fn main() {
    for (variable, suffix) in [("MLIR_GRAFT_LIB_DIR", ""), ("MLIR_SYS_220_PREFIX", "/lib")] {
        println!("cargo::rerun-if-env-changed={variable}");
        if let Ok(directory) = env::var(variable) {
            println!("cargo::rustc-link-arg=-Wl,-rpath,{directory}{suffix}");
        }
    }
}
