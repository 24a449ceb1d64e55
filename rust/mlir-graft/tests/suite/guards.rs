// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Mistakes that would corrupt memory in MLIR, and limits that it does not have.

#![forbid(unsafe_code)]

mod attribute_kinds;
mod capacity;
mod malformed;
mod nesting;
mod reach;
mod threads;
mod undoing;
