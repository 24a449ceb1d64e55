// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Builds the library from the source that comes with the crate.

use crate::{Linkage, Result, llvm_config, output};
use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

/// The folder of the built library.
pub fn build(out_dir: &Path, linkage: Linkage) -> Result<PathBuf> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("bundled");
    println!("cargo::rerun-if-changed={}", source.display());

    let mut configure = Command::new("cmake");
    configure.arg("-S").arg(source).arg("-B").arg(out_dir);
    configure.args(["RUST", "JAVA", "TESTS"].map(|part| format!("-DGRAFT_BUILD_{part}=OFF")));
    if llvm_config().is_absolute() {
        configure.arg(format!("-DGRAFT_LLVM_CONFIG={}", llvm_config().display()));
    }
    output(&mut configure)?;

    let target = match linkage {
        Linkage::Shared => ["mlir-graft", "MLIR-C"].as_slice(),
        Linkage::Static => &["mlir-graft-static"],
    };
    let mut build = Command::new("cmake");
    output(
        build
            .arg("--build")
            .arg(out_dir)
            .args(["--parallel", &env::var("NUM_JOBS")?, "--target"])
            .args(target),
    )?;

    let directory = out_dir.join("lib");
    if linkage == Linkage::Shared {
        place_beside_programs(&directory, out_dir)?;
    }
    Ok(directory)
}

/// `OUT_DIR` has a hash in its name, so no setting can put it in an rpath. The
/// programs' own folder, `$ORIGIN`, is three above it.
fn place_beside_programs(directory: &Path, out_dir: &Path) -> Result<()> {
    let programs = out_dir
        .ancestors()
        .nth(3)
        .ok_or("OUT_DIR is not in a target folder")?;
    for library in ["libmlir-graft.so.1", "libMLIR-C.so"] {
        fs::copy(directory.join(library), programs.join(library))?;
    }
    Ok(())
}
