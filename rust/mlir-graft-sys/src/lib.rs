// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Raw bindings to the C API of mlir-graft, on the types of `mlir-sys`.
//!
//! The headers' inline functions have no binding: success is
//! `GraftError::default()`, whose `ptr` is null.

#![allow(non_camel_case_types, non_snake_case, non_upper_case_globals)]
#![allow(clippy::all, rustdoc::all)]

include!("bindings.rs");
