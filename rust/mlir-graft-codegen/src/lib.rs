// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Generates the typed ops of `mlir-graft` from the JSON description of a dialect.
//! A build script uses a [`Generator`].

// Two readers, `declaration` and `description`, fill the `model` that `expand` turns
// into code.
#![warn(missing_debug_implementations, missing_docs)]

#[doc(hidden)]
pub mod declaration;
#[cfg(feature = "json")]
mod description;
mod expand;
#[cfg(feature = "json")]
mod generator;
mod model;
mod names;
#[cfg(feature = "json")]
mod print;

#[cfg(feature = "json")]
pub use generator::{Error, Generator};
