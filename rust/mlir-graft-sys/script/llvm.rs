// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The LLVM and MLIR that `mlir-sys` uses, in whatever prefix.

use crate::{MLIR_MAJOR, Result, output, variable};
use std::{
    fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::Command,
};

/// What its `llvm-config` answers.
pub fn ask(question: &[&str]) -> Result<String> {
    let folder = variable(&format!("MLIR_SYS_{MLIR_MAJOR}0_PREFIX"))
        .map(|prefix| Path::new(&prefix).join("bin"))
        .unwrap_or_default();
    output(Command::new(folder.join("llvm-config")).args(question))
}

/// One of its folders, such as `--libdir`.
pub fn folder(option: &str) -> Result<PathBuf> {
    ask(&[option]).map(PathBuf::from).map_err(|error| {
        format!("{error}\nSet MLIR_SYS_{MLIR_MAJOR}0_PREFIX to the prefix of MLIR {MLIR_MAJOR}.")
            .into()
    })
}

/// Fails unless LLVM can be linked statically. `mlir-sys` would quietly link the shared one.
pub fn require_archives() -> Result<()> {
    let folder = folder("--libdir")?;
    if ask(&["--link-static", "--libnames"]).is_ok() {
        return Ok(());
    }
    Err(format!(
        "{} lacks some of LLVM's static libraries, which Debian has in llvm-{MLIR_MAJOR}-dev and libpolly-{MLIR_MAJOR}-dev.\n\
         Install them, or set MLIR_SYS_LINK_SHARED=1.",
        folder.display()
    )
    .into())
}

/// `mlir-sys` links `-lMLIR`, but some distributions have only `libMLIR.so.22.1`. For those, this
/// gives the linker the short name in `OUT_DIR`.
pub fn offer_shared_mlir(out_dir: &Path) -> Result<()> {
    let folder = folder("--libdir")?;
    if folder.join("libMLIR.so").exists() {
        return Ok(());
    }
    let stem = format!("libMLIR.so.{MLIR_MAJOR}");
    let versioned = fs::read_dir(&folder)?
        .flatten()
        .find(|file| file.file_name().to_string_lossy().starts_with(&stem))
        .ok_or_else(|| {
            format!(
                "MLIR_SYS_LINK_SHARED is set, but {} has no shared MLIR.\n\
                 Unset it and run `cargo clean`, to link statically.",
                folder.display()
            )
        })?;

    let links = out_dir.join("links");
    if links.exists() {
        fs::remove_dir_all(&links)?;
    }
    fs::create_dir(&links)?;
    symlink(versioned.path(), links.join("libMLIR.so"))?;
    println!("cargo::rustc-link-search=native={}", links.display());
    Ok(())
}

/// Fails if the shared library in `directory` names another MLIR among its dependencies. The
/// script cannot ask it: it may be for another machine, and loading it would load that MLIR.
pub fn require_same_mlir(directory: &Path) -> Result<()> {
    const STEM: &[u8] = b"\0libMLIR.so.";
    let Ok(library) = fs::read(directory.join("libmlir-graft.so")) else {
        return Ok(());
    };
    let Some(start) = library.windows(STEM.len()).position(|bytes| bytes == STEM) else {
        return Ok(());
    };
    let version = library[start + STEM.len()..].iter().copied();
    let major: String = version
        .take_while(u8::is_ascii_digit)
        .map(char::from)
        .collect();
    if major == MLIR_MAJOR {
        return Ok(());
    }
    Err(format!(
        "{} has mlir-graft for MLIR {major}, but this crate is for MLIR {MLIR_MAJOR}, as melior is.\n\
         Set MLIR_GRAFT_LIB_DIR to a build for {MLIR_MAJOR}, or unset it.",
        directory.display()
    )
    .into())
}
