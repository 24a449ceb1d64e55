// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The typed ops and the enums of stock dialects. Each has the Cargo feature of its name. A dialect
//! whose enums another one uses is here with that, without its ops.
//!
//! They are generated when the crate is built, and their documentation is MLIR's.
//!
//! ```
//! # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
//! # let registry = DialectRegistry::new();
//! # register_all_dialects(&registry);
//! # let context = Context::new_with_registry(&registry, true);
//! use mlir_graft::{ContextExt, ModuleExt, dialects};
//!
//! let module = context.parse_module("%0 = arith.constant 1  %1 = arith.addi %0, %0 : i64")?;
//! let sum = module.view().walk().find_map(|op| op.cast::<dialects::arith::Addi>()).unwrap();
//! assert_eq!(sum.lhs(), sum.rhs());
//! # Ok::<(), mlir_graft::Error>(())
//! ```

// The crate has no unit tests, but `clippy --all-targets` would check all this once more.
#[cfg(not(test))]
include!(concat!(env!("OUT_DIR"), "/dialects.rs"));
