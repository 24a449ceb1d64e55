// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#[path = "src/definitions.rs"]
mod definitions;

use mlir_graft::reflection::Description;
use mlir_graft_codegen::Generator;
use std::{env, error::Error, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=Shop.td");
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    let arith = Generator::stock(&Description::of_stock("arith")?.to_json())?;
    Generator::new(&definitions::shop()?.describe()?.to_json())?
        .import("mlir_graft::dialects::arith", &arith)?
        .write(out_dir.join("shop.rs"))?;
    Generator::new(&definitions::hostile().describe()?.to_json())?
        .write(out_dir.join("hostile.rs"))?;
    Ok(())
}
