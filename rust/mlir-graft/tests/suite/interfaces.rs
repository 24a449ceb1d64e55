// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

mod asm_names;
pub mod call;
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
