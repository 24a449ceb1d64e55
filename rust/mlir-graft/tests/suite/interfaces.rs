// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

mod asm_names;
mod branch;
mod bufferizable;
pub mod call;
mod callable;
mod function;
mod infer_shaped_type;
mod infer_type;
mod inliner;
mod int_range;
mod loop_like;
pub mod mem2reg;
mod memory_effects;
mod region_branch;
mod reify_shapes;
mod speculation;
mod sroa;
mod symbol;
mod symbol_user;
mod tiling;
mod value_bounds;
