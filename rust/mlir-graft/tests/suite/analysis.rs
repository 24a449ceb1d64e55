// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

mod data_flow;
mod evaluating;
mod staleness;
mod stock;
