// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

mod blocks;
mod borrowing;
mod cloning;
mod conversion;
mod expansion;
mod inserting;
mod loaded_pass;
mod pass;
mod pass_options;
mod patterns;
mod rewriter;
