// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

mod asm_names;
mod branch;
mod buffer_view_flow;
mod bufferizable;
pub mod call;
mod callable;
mod data_layout;
mod function;
mod infer_shaped_type;
mod infer_type;
mod inliner;
mod int_range;
mod loop_like;
pub mod mem2reg;
mod memory_effects;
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
