// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Define MLIR ops that stock passes optimise, attach interfaces to any op, and
//! query them, in safe Rust on top of [`melior`].
//!
//! ```
//! use mlir_graft::{Dialect, Op, melior::dialect::DialectRegistry, types::I32};
//!
//! let calc = Dialect::new("calc").op(Op::new("div")
//!     .operand("lhs", I32)
//!     .operand("rhs", I32)
//!     .result("quotient", I32)
//!     .no_memory_effect()
//!     .speculatable_if(|op| op.operand("rhs").constant_int().is_some_and(|n| n > 0)));
//! calc.register(&DialectRegistry::new())?;
//! # Ok::<(), mlir_graft::Error>(())
//! ```
//!
//! Start at [`Op`] to define or attach, and at [`OperationView`] to query.
//!
//! Callbacks run on MLIR's worker threads, so they are `Fn + Send + Sync`, and
//! most are `'static`. They see the IR through views, which cannot change it and cannot
//! outlive the call. One that panics or returns an [`Error`] has failed:
//! [`ContextExt::take_failure`] says what happens then.
//!
//! # Errors
//!
//! Each function says when it fails, and names the [`ErrorKind`] where that is fixed. Besides:
//!
//! - One that runs a callback returns that callback's failure. If the callback panicked, on
//!   whatever thread, the panic resumes in the caller.
//! - One that parses, verifies or rewrites gives `InvalidArgument` for IR that is too deep for the
//!   thread's stack. [`text_nesting`] measures text beforehand.
//! - An op that was built or changed through this crate is verified before a query relies on it.
//!   One that was *left malformed* gives `InvalidIr`.
//! - What a [`Rewriter`] may not change is *out of reach*, and gives `InvalidArgument`. In a pass,
//!   neither it nor a [`Builder`] may use or build anything in the rest of the module.
//! - One that registers or loads a definition gives `IncompatibleLibrary` where
//!   [`ContextExt::check_compatible`] would.

#![warn(missing_debug_implementations, missing_docs)]
#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc)]
#![doc(test(attr(deny(deprecated), allow(unused))))]

// Generated code names this crate as its users do.
extern crate self as mlir_graft;

mod aliases;
mod analysis;
mod attribute_verifier;
pub mod attributes;
mod brief;
mod builder;
mod bytecode;
mod callback;
mod constants;
mod constraint;
mod context;
mod debug;
mod deprecated;
mod diagnostics;
mod dialect;
pub mod dialects;
mod documentation;
mod elements;
mod emitted;
mod enumeration;
mod error;
mod extension;
mod ffi;
mod fold;
mod index;
mod insert;
mod instance;
mod interface;
mod interfaces;
mod irdl;
mod jit;
mod kind;
mod list;
mod location;
#[cfg(doctest)]
mod manual;
mod module;
pub mod native;
mod nesting;
pub mod numbers;
mod op;
mod parameters;
mod pass_manager;
mod pipeline;
mod plugin;
pub mod reflection;
mod rewrite;
mod selection;
mod signals;
mod symbol_table;
mod syntax;
mod tablegen;
mod target;
mod thread_pool;
mod tools;
mod traits;
mod transform;
mod type_rules;
pub mod typed;
pub mod types;
mod user_interface;
mod version;
mod view;

pub use aliases::DialectAliases;
pub use analysis::*;
pub use attributes::AttributeConstraint;
pub use builder::{Builder, InsertionPoint, OpState};
pub use bytecode::{Downgrade, StoredKind, StoredOp, Upgrade};
pub use callback::{Answer, Callback, Callback2};
pub use constants::Constants;
pub use context::ContextExt;
pub use diagnostics::{Rejection, Verdict, emit_remark, emit_warning};
pub use dialect::Dialect;
pub use elements::{Element, Elements};
pub use emitted::{Diagnostic, Position, Severity};
pub use enumeration::{Enum, Enumeration};
pub use error::{Error, ErrorKind, Result};
pub use extension::Extension;
pub use fold::{Change, Fold, Folded};
pub use index::Index;
pub use instance::{AttributeExt, TypeExt};
pub use interface::Interface;
pub use interfaces::*;
pub use jit::{Jit, JitFunction, JitOptions};
pub use kind::{Kind, TypeRole};
pub use location::{LocationExt, LocationKind};
pub use melior;
pub use module::ModuleExt;
pub use nesting::text_nesting;
pub use num_bigint;
pub use op::Op;
pub use parameters::*;
pub use pass_manager::{PassManagerExt, protect_calls_in_pass};
pub use pipeline::*;
pub use plugin::{__plugin, Plugin, load_plugin};
pub use rewrite::*;
pub use selection::Selection;
pub use signals::keep_signal_handlers;
pub use symbol_table::SymbolTable;
pub use syntax::*;
pub use tablegen::TableGen;
pub use target::{CodeKind, Target, TargetBuilder};
pub use thread_pool::ThreadPool;
pub use tools::{language_server_main, opt_main, opt_main_with};
pub use traits::Trait;
pub use transform::*;
pub use type_rules::{TypeRule, TypeSources};
pub use typed::{__typed, Fits, OpView, TypedOp, Untyped, macros::*, storage};
pub use types::TypeConstraint;
pub use user_interface::{
    ImplementedBy, Implements, InterfaceDefinition, InterfaceKey, Subject, UserInterface, table,
};
pub use version::{mlir_major_version, version};
pub use view::*;
