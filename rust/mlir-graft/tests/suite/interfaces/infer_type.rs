// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;
use melior::ir::TypeLike;

fn copy() -> Op {
    unary("copy").infer_result_types(|op| match op.operand("input").r#type() {
        r#type if r#type.is_tensor() => Ok(vec![r#type]),
        _ => Err(Rejection::at(op.location(), "copies only tensors")),
    })
}

fn source(input: &str, output: &str) -> String {
    format!(r#"func.func @f(%t: {input}) {{ %r = "t.copy"(%t) : ({input}) -> {output}  return }}"#)
}

#[test]
fn inference_verifies_the_op_and_can_reject_it() {
    let host = Host::with([copy()]);
    host.parse(&source("tensor<2xi8>", "tensor<2xi8>"));
    assert_has(
        &host.reject(&source("tensor<2xi8>", "tensor<?xi8>")),
        "are incompatible with return type",
    );
    assert_has(&host.reject(&source("i8", "i8")), "copies only tensors");
}

#[test]
fn a_compatible_type_may_differ_from_the_inferred_one() -> Result<()> {
    let host = Host::with([copy().result_types_compatible_if(|inferred, actual| {
        inferred[0].element_or_self() == actual[0].element_or_self()
    })]);
    host.reject(&source("tensor<2xi8>", "tensor<2xi1>"));
    let module = host.parse(&source("tensor<2xi8>", "tensor<?xi8>"));
    assert_eq!(
        find(&module, "t.copy").infer_result_types()?,
        [host.r#type("tensor<2xi8>")]
    );
    refusal(module.view().infer_result_types(), ErrorKind::Unsupported);
    Ok(())
}

#[test]
fn refinement_sees_the_types_that_the_op_has() {
    let host = Host::with([
        copy().refine_result_types(|op, types| match types[0].is_tensor() {
            true => Ok(types),
            false => Err(Rejection::at(
                op.location(),
                format!("cannot refine {}", types[0]),
            )),
        }),
    ]);
    host.parse(&source("tensor<2xi8>", "tensor<?xi8>"));
    assert_has(
        &host.reject(&source("tensor<2xi8>", "f32")),
        "cannot refine f32",
    );
}
