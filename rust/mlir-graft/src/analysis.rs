// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What can be worked out about IR: MLIR's analyses, and data-flow analyses of your own.

mod analyses;
mod call_graph;
mod data_flow;
mod lattice;
mod transfer;

pub use analyses::{Aliasing, Analyses, BufferAccess};
pub use data_flow::{DataFlow, FlowKind};
pub use lattice::Lattice;
pub use transfer::Transfer;
