// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The `transform` dialect: normal forms, and ops for scripts.

mod normal_form;
mod transform_op;

pub use normal_form::{check_normal_forms, register_normal_forms};
pub use transform_op::{Patterns, TransformState};
