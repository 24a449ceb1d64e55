// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! One file for each interface: its model, its methods on `Op`, and its queries
//! on `OperationView`.

mod asm_names;
mod call;
mod callable;
mod function;
mod infer_shaped_type;
mod infer_type;
mod inliner;
mod memory_effects;
mod reify_shapes;
mod speculation;
mod symbol;
mod symbol_user;

pub use asm_names::Names;
pub use call::{Call, Callee, CalleeSlot};
pub use callable::Signature;
pub use infer_shaped_type::ShapeComponents;
pub use inliner::{Inliner, Inlining};
pub use memory_effects::{Effect, EffectKind, Effects, Resource};
pub use reify_shapes::Size;
pub use speculation::Speculatability;
pub use symbol::Visibility;
pub use symbol_user::SymbolTables;
