// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Changing IR: rewriters, and the patterns, conversions and passes that get one.

mod blocks;
mod borrows;
mod cloning;
mod conversion;
mod erasures;
mod operation_mut;
mod pass;
mod patterns;
mod rewriter;

pub use borrows::Borrows;
pub use cloning::Mapping;
pub use conversion::{Conversion, ConversionRewriter};
pub use operation_mut::OperationMut;
pub use pass::{Pass, PassOptions};
pub(crate) use patterns::add_pattern;
pub use patterns::{ANY_OP, PatternSet};
pub use rewriter::Rewriter;
