// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Changing IR: rewriters, and the patterns, conversions and passes that get one.

mod blocks;
mod borrows;
mod cloning;
mod conversion;
mod converter;
mod erasures;
mod operation_mut;
mod pass;
mod pass_options;
mod patterns;
pub(crate) mod pending;
mod rewriter;

pub use borrows::Borrows;
pub use cloning::Mapping;
pub use conversion::Conversion;
pub use converter::{ConversionRewriter, Converter};
pub use operation_mut::OperationMut;
pub use pass::Pass;
pub use pass_options::{OptionInteger, OptionSet, OptionValue, PassOptions};
pub(crate) use patterns::add_pattern;
pub use patterns::{ANY_OP, PatternSet};
pub use rewriter::Rewriter;
