// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The crate's tests, in one program so that MLIR is linked once.

#![deny(unsafe_code)]

mod algebraic_types;
mod aliases;
mod analysis;
mod attribute_verifier;
mod builder;
mod bytecode;
mod call_protection;
mod constraints;
mod declared;
mod definition;
mod deprecated;
mod diagnostics;
mod elements;
mod enumeration;
mod every_callback;
mod extension;
mod failures;
mod files;
mod fold;
mod groups;
mod guards;
mod interfaces;
mod irdl;
mod jit;
mod kind;
mod kind_format;
mod locations;
mod long_messages;
mod misspelt;
mod navigation;
mod numbers;
mod ownership;
mod parameters;
mod pipeline;
mod reading_back;
mod recursive_type;
mod reflection;
mod rewrite;
mod signals;
mod stock_names;
mod support;
mod symbol_table;
mod syntax;
mod tablegen;
mod target;
mod thread_pool;
mod traits;
mod transform;
mod type_rules;
mod typed;
mod typed_callbacks;
mod user_interfaces;
mod versions;
mod views;
