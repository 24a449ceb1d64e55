// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Ops whose parts are known to the compiler.
//!
#![doc = include_str!("typed/manual.md")]
// Most of what is public here is only for generated code.
#![allow(missing_docs)]

mod convert;
#[expect(clippy::missing_panics_doc, reason = "only generated code calls it")]
mod declaration;
mod enums;
mod impls;
#[expect(
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    reason = "only generated code calls it"
)]
mod kinds;
pub(crate) mod macros;
mod optional;
mod parts;
#[expect(clippy::missing_errors_doc, reason = "only generated code calls it")]
mod state;
pub mod storage;
#[expect(clippy::missing_panics_doc, reason = "only generated code calls it")]
mod stored;
mod view;

pub use convert::{FromAttribute, ToAttribute};
pub use enums::EnumAttribute;
pub use optional::Optional;
pub use parts::{AdaptedOperands, ConstantOperands};
pub use view::{Fits, OpView, TypedOp, Untyped};

/// What generated code calls. It is no part of the API.
#[doc(hidden)]
pub mod __typed {
    pub use super::{
        declaration::{constraint, default_text, description, summary, with_cases},
        kinds::{Arguments, Instance, attribute_kind, enum_kind, recursive_type, type_kind},
        parts::{
            Adapted, Known, Operands, Place, Regions, Results, Successors, check_adaptor, check_op,
        },
        state::State,
        stored::Stored,
    };
    pub use bitflags::bitflags;
}
