// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Finds or builds the library, and links it the way `mlir-sys` links MLIR: both
//! shared or both static. A mix would put two copies of MLIR in the process.

mod bundled;
mod installed;
mod llvm;

use std::{
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const MLIR_MAJOR: &str = "22";

#[derive(Clone, Copy, PartialEq)]
enum Linkage {
    Shared,
    Static,
}

impl Linkage {
    fn name(self) -> &'static str {
        match self {
            Self::Shared => "shared",
            Self::Static => "static",
        }
    }

    fn file(self) -> &'static str {
        match self {
            Self::Shared => "libmlir-graft.so",
            Self::Static => "libmlir-graft.a",
        }
    }
}

fn main() -> ExitCode {
    let Err(error) = link() else {
        return ExitCode::SUCCESS;
    };
    for line in error.to_string().lines() {
        println!("cargo::error={line}");
    }
    ExitCode::FAILURE
}

fn link() -> Result<()> {
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    let linkage = linkage(&out_dir)?;
    let directory = match variable("MLIR_GRAFT_LIB_DIR") {
        Some(directory) => PathBuf::from(directory),
        None => match installed::find()? {
            Some(directory) => directory,
            None => bundled::build(&out_dir, linkage)?,
        },
    };

    let library = directory.join(linkage.file());
    if !library.is_absolute() || !library.exists() {
        return Err(format!(
            "MLIR is linked {}, which needs {}, but there is no such absolute path.\n\
             Set MLIR_GRAFT_LIB_DIR to the folder that has it, or change MLIR_SYS_LINK_SHARED.",
            linkage.name(),
            library.display(),
        )
        .into());
    }

    llvm::require_same_mlir(&directory)?;

    println!("cargo::metadata=lib_dir={}", directory.display());
    println!("cargo::rustc-link-search=native={}", directory.display());
    match linkage {
        Linkage::Shared => println!("cargo::rustc-link-lib=dylib=mlir-graft"),
        Linkage::Static => {
            println!("cargo::rustc-link-lib=static=mlir-graft");
            println!("cargo::rustc-link-lib=dylib=ffi");
        }
    }
    // The archive is copied into this crate. One in `OUT_DIR` is always newer than
    // the script's start, and would make it run each time.
    if linkage == Linkage::Static && !library.starts_with(&out_dir) {
        println!("cargo::rerun-if-changed={}", library.display());
    }
    Ok(())
}

/// What `mlir-sys` has chosen. It does not notice when the setting changes, so
/// this remembers what the setting first was.
fn linkage(out_dir: &Path) -> Result<Linkage> {
    let linkage = match variable("MLIR_SYS_LINK_SHARED").as_deref() {
        Some("1") => Linkage::Shared,
        _ => Linkage::Static,
    };
    let record = out_dir.join("linkage");
    if let Ok(earlier) = fs::read_to_string(&record)
        && earlier != linkage.name()
    {
        return Err(format!(
            "MLIR_SYS_LINK_SHARED has changed, but mlir-sys still links the {earlier} MLIR.\n\
             Run `cargo clean`, or change it back."
        )
        .into());
    }
    match linkage {
        Linkage::Shared => llvm::offer_shared_mlir(out_dir)?,
        Linkage::Static => llvm::require_archives()?,
    }
    fs::write(record, linkage.name())?;
    Ok(linkage)
}

/// An environment variable on which the outcome depends.
fn variable(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok()
}

/// What a command prints, if it succeeds.
fn output(command: &mut Command) -> Result<String> {
    let output = command
        .output()
        .map_err(|error| format!("cannot run {}: {error}", command.get_program().display()))?;
    let printed = String::from_utf8_lossy(&output.stdout);
    if !output.status.success() {
        return Err(format!(
            "{command:?} failed:\n{printed}{}",
            String::from_utf8_lossy(&output.stderr)
        )
        .into());
    }
    Ok(printed.trim().to_owned())
}
