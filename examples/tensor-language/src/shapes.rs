// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Shape inference.

use mlir_graft::{Interface, Pass};

/// Gives each op the type that it infers. Operands come before their users, and
/// calls have been inlined, so one walk is enough.
pub fn pass() -> Pass {
    Pass::new(
        "tl-infer-shapes",
        "Gives every matrix its shape",
        |root, _options| {
            root.rewrite(|root, rewriter| {
                for op in root
                    .walk()
                    .filter(|op| op.has_interface(Interface::INFER_TYPE))
                {
                    for (result, r#type) in op.results().zip(op.infer_result_types()?) {
                        rewriter.set_type(result, r#type)?;
                    }
                }
                Ok(())
            })?;
            Ok(())
        },
    )
}
