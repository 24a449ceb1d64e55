// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Your own `mlir-opt`.

use crate::ffi::*;
use melior::dialect::DialectRegistry;
use std::{
    env,
    ffi::CString,
    os::unix::ffi::OsStringExt,
    process::ExitCode,
    ptr,
    sync::atomic::{AtomicBool, Ordering},
};

/// Runs MLIR's opt driver on the process's command line, with all stock
/// dialects, extensions and passes, and with what `registry` holds.
///
/// The exit code is 1 if a callback failed or panicked, except under
/// `--verify-diagnostics`. Like `mlir-opt`, it exits the process itself after
/// `--help` and after a malformed command line.
///
/// # Panics
///
/// On a second call: LLVM's options are global.
pub fn opt_main(registry: &DialectRegistry) -> ExitCode {
    static CALLED: AtomicBool = AtomicBool::new(false);
    assert!(
        !CALLED.swap(true, Ordering::Relaxed),
        "opt_main can run only once in a process"
    );

    let arguments: Vec<_> = env::args_os()
        .map(|argument| CString::new(argument.into_vec()).expect("arguments hold no NUL"))
        .collect();
    let pointers: Vec<_> = arguments
        .iter()
        .map(|argument| argument.as_ptr())
        .chain([ptr::null()])
        .collect();
    let code =
        unsafe { graftOptMain(arguments.len() as i32, pointers.as_ptr(), registry.to_raw()) };
    u8::try_from(code).map_or(ExitCode::FAILURE, ExitCode::from)
}
