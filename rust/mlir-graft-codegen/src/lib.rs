// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Generates the typed ops of `mlir-graft` from the JSON description of a dialect.
//! A build script uses a [`Generator`].

// Two readers, `declaration` and `description`, fill the `model` that `expand` turns
// into code.
#![warn(missing_debug_implementations, missing_docs)]

#[doc(hidden)]
pub mod declaration;
mod description;
mod expand;
mod generator;
mod model;
mod names;
mod print;

pub use generator::{Error, Generator};
