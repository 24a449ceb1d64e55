// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

pub mod call;
mod callable;
mod function;
mod infer_shaped_type;
mod inliner;
mod memory_effects;
mod reify_shapes;
mod speculation;
mod symbol;
mod symbol_user;
