// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Generates the typed ops of `mlir-graft` from the JSON description of a dialect.
//! A build script uses a [`Generator`].
//!
//! ```
//! use mlir_graft_codegen::Generator;
//!
//! // A real one comes from `Description::to_json` or `graft-opt --describe-dialect`.
//! let json = r#"{"format": "mlir-graft-dialect", "formatVersion": 1, "name": "calc",
//!                "ops": [{"name": "calc.nop"}]}"#;
//! assert!(Generator::new(json)?.generate()?.contains("struct Nop"));
//! # Ok::<(), mlir_graft_codegen::Error>(())
//! ```

// Two readers, `declaration` and `description`, fill the `model` that `expand` turns
// into code.
#![warn(missing_debug_implementations, missing_docs)]
#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc)]

#[doc(hidden)]
pub mod declaration;
mod description;
mod expand;
mod generator;
mod model;
mod names;
mod print;

pub use generator::{Error, Generator};
