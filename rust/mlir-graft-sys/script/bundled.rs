// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Builds the library from the source that comes with the crate.

use crate::{Linkage, Result, llvm, output, variable};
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
    // Left to itself, CMake would use ccache, which writes outside `OUT_DIR`.
    let launcher = variable("CMAKE_CXX_COMPILER_LAUNCHER").unwrap_or_default();
    configure.arg(format!("-DCMAKE_CXX_COMPILER_LAUNCHER={launcher}"));
    let llvm_config = llvm::folder("--bindir")?.join("llvm-config");
    configure.arg(format!("-DGRAFT_LLVM_CONFIG={}", llvm_config.display()));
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
    if linkage == Linkage::Shared && variable("MLIR_GRAFT_COPY_LIBRARIES").as_deref() != Some("0") {
        place_beside_programs(&directory, out_dir)?;
    }
    Ok(directory)
}

/// The one write outside `OUT_DIR`, which Cargo asks scripts not to make. It offers no other way
/// to a program that starts without it: `OUT_DIR` has a hash in its name, so no setting can put it
/// in an rpath, and a dependency's link arguments do not reach the program. The programs' own
/// folder, `$ORIGIN`, is three above it.
fn place_beside_programs(directory: &Path, out_dir: &Path) -> Result<()> {
    let scripts = out_dir
        .ancestors()
        .nth(2)
        .filter(|it| it.ends_with("build"));
    let Some(programs) = scripts.and_then(Path::parent) else {
        println!(
            "cargo::warning=To run a program outside Cargo, copy the libraries in {} beside it.",
            directory.display()
        );
        return Ok(());
    };
    for library in ["libmlir-graft.so.1", "libMLIR-C.so"] {
        // Writing over the file would crash a program that is running on it.
        let copy = out_dir.join(library);
        fs::copy(directory.join(library), &copy)?;
        fs::rename(copy, programs.join(library))?;
    }
    Ok(())
}
