// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The host's signal handlers.

use crate::support::*;
use std::{env, fs, process};

/// The kernel's mask of the standard signals that have a handler.
fn caught() -> u32 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:"));
    u64::from_str_radix(mask.unwrap().trim(), 16).unwrap() as u32 & (u32::MAX >> 1)
}

fn a_pass_that_writes_a_file_installs_handlers() -> bool {
    let before = caught();
    let file = env::temp_dir().join(format!("graft-signals-{}.mlir", process::id()));
    let pipeline = format!("snapshot-op-locations{{filename={}}}", file.display());
    Host::new().optimize("func.func @f() { return }", &pipeline);
    fs::remove_file(file).unwrap();
    caught() != before
}

#[test]
fn llvm_takes_signals_by_default() {
    if is_alone("signals::llvm_takes_signals_by_default") {
        assert!(a_pass_that_writes_a_file_installs_handlers());
    }
}

#[test]
fn the_host_keeps_its_handlers_if_it_asks() {
    if !is_alone("signals::the_host_keeps_its_handlers_if_it_asks") {
        return;
    }
    if option_env!("MLIR_SYS_LINK_SHARED") == Some("1") {
        keep_signal_handlers().unwrap();
        keep_signal_handlers().unwrap();
        assert!(!a_pass_that_writes_a_file_installs_handlers());
    } else {
        refusal(keep_signal_handlers(), ErrorKind::Unsupported);
    }
}
