// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Ops whose parts are known to the compiler.

mod view;

pub use view::{Fits, OpView, TypedOp, Untyped};
