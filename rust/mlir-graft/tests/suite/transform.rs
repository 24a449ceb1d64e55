// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

mod normal_form;
mod transform_op;
