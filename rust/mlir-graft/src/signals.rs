// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! For a host that handles signals itself.

use crate::{Result, error::check, ffi::*};

/// From now on, LLVM installs no signal handler in this process. It otherwise does when a pass
/// writes a file, or a flag asks for a crash reproducer. In return, a crash leaves no reproducer
/// of MLIR's, and removes no partial file.
///
/// Any thread may call it, any number of times.
///
/// # Errors
///
/// `Unsupported` if LLVM is not a shared library of its own, so build with
/// `MLIR_SYS_LINK_SHARED=1`.
pub fn keep_signal_handlers() -> Result<()> {
    unsafe { check(graftKeepSignalHandlers()) }
}
