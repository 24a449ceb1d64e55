// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The dialect's attribute verifier, and canonicalizations with names.

use mlir_graft::{
    Dialect, Op, Rejection, Verdict, melior::ir::attribute::IntegerAttribute, types::I32,
};

pub fn add_to(twin: Dialect) -> Dialect {
    let removed = Op::new("test.op_with_region_pattern")
        .region("body")
        .named_canonicalization("TestRemoveOpWithInnerOps", |op, rewriter| {
            rewriter.erase(op)
        });
    twin.op_attribute_verifier(|_, name, _| verify_name(name))
        .argument_attribute_verifier(|_, _, name, _| verify_name(name))
        .result_attribute_verifier(|_, _, name, _| verify_name(name))
        .ops([
            Op::new("test.dialect_canonicalizable").result("result", I32),
            removed,
        ])
        .canonicalization(
            "to-constant",
            "twin.test.dialect_canonicalizable",
            |op, rewriter| {
                let constant =
                    rewriter.constant(IntegerAttribute::new(op.result(0).r#type(), 42))?;
                rewriter.replace(op, [constant])
            },
        )
}

fn verify_name<'a>(name: &str) -> Verdict<'a> {
    match name {
        "twin.test.invalid_attr" => Err(Rejection::new("has an attribute that is never valid")),
        _ => Ok(()),
    }
}
