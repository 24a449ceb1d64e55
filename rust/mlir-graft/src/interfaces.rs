// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! One file for each interface: its model, its methods on `Op`, and its queries
//! on `OperationView`.

mod asm_names;
mod branch;
mod buffer_view_flow;
mod bufferizable;
mod call;
mod callable;
mod data_layout;
mod destination_style;
mod function;
mod infer_shaped_type;
mod infer_type;
mod inliner;
mod int_range;
mod loop_like;
mod mem2reg;
mod memory_effects;
mod memory_slot;
mod region_branch;
mod region_execution;
mod reify_shapes;
mod speculation;
mod sroa;
mod symbol;
mod symbol_user;
mod tiling;
mod value_bounds;
mod view_like;

pub use asm_names::Names;
pub use branch::{Branch, SuccessorOperands};
pub use buffer_view_flow::Aliases;
pub use bufferizable::{Alias, BufferFacts, BufferUse, Bufferizable, Bufferizer};
pub use call::{Call, Callee, CalleeSlot};
pub use callable::Signature;
pub use data_layout::{DataLayout, TypeLayout};
pub use infer_shaped_type::ShapeComponents;
pub use inliner::{Inliner, Inlining};
pub use int_range::{IntRange, NoWrap, RangeBound, RangeOperation, Ranges, Signedness};
pub use loop_like::{Loop, LoopBounds};
pub use mem2reg::{Access, PromotableAccess, PromotableAllocation, PromotableUser, Promotion};
pub use memory_effects::{Effect, EffectKind, Effects, Resource};
pub use memory_slot::{Allocated, Deletion, MemorySlot};
pub use region_branch::{Edge, Point, RegionBranch, RegionTerminator};
pub use region_execution::RegionExecution;
pub use reify_shapes::Size;
pub use speculation::Speculatability;
pub use sroa::{DestructurableAllocation, Destructuring};
pub use symbol::Visibility;
pub use symbol_user::SymbolTables;
pub use tiling::{Tile, Tiled, Tiling};
pub use value_bounds::{Bounds, Comparison, Expression};
