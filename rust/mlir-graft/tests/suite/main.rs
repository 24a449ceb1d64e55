// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The crate's tests, in one program so that MLIR is linked once.

#![deny(unsafe_code)]

mod builder;
mod bytecode;
mod call_protection;
mod constraints;
mod declared;
mod definition;
mod deprecated;
mod every_callback;
mod extension;
mod failures;
mod files;
mod fold;
mod guards;
mod interfaces;
mod irdl;
mod kind;
mod ownership;
mod rewrite;
mod support;
mod syntax;
mod traits;
mod transform;
mod type_rules;
mod views;
