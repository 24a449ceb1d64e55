// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Versions of a dialect in bytecode.

mod downgrade;
mod steps;
mod upgrade;

pub use downgrade::Downgrade;
pub use steps::{StoredKind, StoredOp};
pub use upgrade::Upgrade;
