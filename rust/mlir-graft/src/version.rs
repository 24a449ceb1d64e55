// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Which C library the process has loaded.

use crate::{Error, ErrorKind, Result, ffi::*};

/// The major version of the MLIR that melior is for.
const MELIOR_MLIR: i32 = 22;

/// The version of the C library, as in `1.2.3`.
#[expect(clippy::missing_panics_doc, reason = "the version is ASCII")]
pub fn version() -> &'static str {
    unsafe { to_str(graftGetVersion()) }.expect("the version is ASCII")
}

/// The major version of the MLIR that the C library was built for.
pub fn mlir_major_version() -> i32 {
    unsafe { graftGetMlirMajorVersion() }
}

/// The library has one file name for every MLIR, so the loader may find another build than the
/// linker did. That one would misread melior's contexts.
pub(crate) fn require_same_mlir() -> Result<()> {
    match mlir_major_version() {
        MELIOR_MLIR => Ok(()),
        other => Err(Error::with_kind(
            ErrorKind::IncompatibleLibrary,
            format!(
                "the libmlir-graft in this process was built for MLIR {other}, but melior is for \
                 MLIR {MELIOR_MLIR}; put a build for {MELIOR_MLIR} first in the rpath and in \
                 LD_LIBRARY_PATH"
            ),
        )),
    }
}
