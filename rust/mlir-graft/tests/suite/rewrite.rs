// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

mod borrowing;
mod conversion;
mod inserting;
mod pass;
mod patterns;
mod rewriter;
