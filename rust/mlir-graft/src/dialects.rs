// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The typed ops and the enums of stock dialects. Each has the Cargo feature of its name. A dialect
//! whose enums another one uses is here with that, without its ops.
//!
//! They are generated when the crate is built, and their documentation is MLIR's.

// The crate has no unit tests, but `clippy --all-targets` would check all this once more.
#[cfg(not(test))]
include!(concat!(env!("OUT_DIR"), "/dialects.rs"));
