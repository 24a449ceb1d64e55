// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Your own `mlir-opt` and `mlir-lsp-server`.

use crate::ffi::*;
use melior::dialect::DialectRegistry;
use std::{
    env,
    ffi::{CString, OsString, c_char, c_int},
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
/// If the process has run a tool before: LLVM's options are global.
pub fn opt_main(registry: &DialectRegistry) -> ExitCode {
    opt_main_with(env::args_os(), registry)
}

/// Runs [`opt_main`] on other arguments than the process's, for a tool that takes some
/// itself. The first is the tool's name.
///
/// # Panics
///
/// As [`opt_main`] does, and if an argument holds a NUL.
pub fn opt_main_with(
    arguments: impl IntoIterator<Item: Into<OsString>>,
    registry: &DialectRegistry,
) -> ExitCode {
    run(
        graftOptMain,
        arguments.into_iter().map(Into::into).collect(),
        registry,
    )
}

/// Runs MLIR's language server on standard input and output, with all stock
/// dialects and with what `registry` holds.
///
/// # Panics
///
/// As [`opt_main`] does.
pub fn language_server_main(registry: &DialectRegistry) -> ExitCode {
    run(graftLanguageServerMain, env::args_os().collect(), registry)
}

fn run(
    main: unsafe extern "C" fn(c_int, *const *const c_char, MlirDialectRegistry) -> c_int,
    arguments: Vec<OsString>,
    registry: &DialectRegistry,
) -> ExitCode {
    static CALLED: AtomicBool = AtomicBool::new(false);
    assert!(
        !CALLED.swap(true, Ordering::Relaxed),
        "a process can run only one of MLIR's tools, once"
    );

    let arguments: Vec<_> = arguments
        .into_iter()
        .map(|argument| CString::new(argument.into_vec()).expect("arguments hold no NUL"))
        .collect();
    let pointers: Vec<_> = arguments
        .iter()
        .map(|argument| argument.as_ptr())
        .chain([ptr::null()])
        .collect();
    let code = unsafe {
        main(
            arguments.len() as c_int,
            pointers.as_ptr(),
            registry.to_raw(),
        )
    };
    u8::try_from(code).map_or(ExitCode::FAILURE, ExitCode::from)
}
