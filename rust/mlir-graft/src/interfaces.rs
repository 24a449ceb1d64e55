// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! One file for each interface: its model, its methods on `Op`, and its queries
//! on `OperationView`. `TypeExt` and `AttributeExt` forward to those on kinds.

mod alignment;
mod arith_flags;
mod asm_names;
mod branch;
mod buffer_deallocation;
mod buffer_view_flow;
mod bufferizable;
mod call;
mod callable;
mod cast;
mod convert_to_llvm;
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
mod memory_space_cast;
mod memref_layout;
mod offset_size_and_stride;
mod ptr_like;
mod region_branch;
mod region_execution;
mod reify_shapes;
mod runtime_verifiable;
mod select_like;
mod shaped_dim;
mod shaped_type;
mod speculation;
mod sroa;
mod subset;
mod symbol;
mod symbol_user;
mod tensor_encoding;
mod tensor_like;
mod tiling;
mod value_bounds;
mod vector_unroll;
mod view_like;
mod weighted_branch;

pub use arith_flags::{FastMathFlags, OverflowFlags, RoundingMode};
pub use asm_names::Names;
pub use branch::{Branch, SuccessorOperands};
pub use buffer_deallocation::{BufferDeallocation, Deallocator};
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
pub use memory_space_cast::{MemorySpaceCast, MemorySpaceCastConsumer};
pub use memref_layout::MemRefLayout;
pub use ptr_like::{Pointer, PtrLike};
pub use region_branch::{Edge, Point, RegionBranch, RegionTerminator};
pub use region_execution::RegionExecution;
pub use reify_shapes::Size;
pub use runtime_verifiable::RuntimeChecks;
pub use select_like::SelectOperands;
pub use shaped_type::{ShapedType, TypeShape};
pub use speculation::Speculatability;
pub use sroa::{DestructurableAllocation, Destructuring};
pub use subset::{Subset, SubsetOperands, SubsetRelation};
pub use symbol::Visibility;
pub use symbol_user::SymbolTables;
pub use tensor_like::TensorLike;
pub use tiling::{Tile, Tiled, Tiling};
pub use value_bounds::{Bounds, Comparison, Expression};

pub(crate) use {
    memref_layout::layout_map,
    ptr_like::{describe_pointer, with_memory_space},
    shaped_type::shape,
    tensor_encoding::verify_encoding,
    tensor_like::buffer_type,
};
