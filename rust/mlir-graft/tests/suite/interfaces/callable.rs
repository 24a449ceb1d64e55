// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;
use melior::ir::r#type::FunctionType;

fn host() -> Host {
    let lambda = Op::new("lambda")
        .result("function", types::FUNCTION)
        .region("setup")
        .region("body")
        .callable(|op| Ok(FunctionType::try_from(op.result("function").r#type())?.into()))
        .callable_region(|op| Ok(Some(op.region("body"))));
    Host::with([
        lambda,
        Op::new("end")
            .variadic_operand("values", ANY)
            .traits([Trait::Terminator, Trait::ReturnLike]),
    ])
}

fn lambda(r#type: &str) -> String {
    format!(
        r#"%f = "t.lambda"() ({{}}, {{ ^entry(%x: i8): "t.end"(%x) : (i8) -> () }}) : () -> ({type})"#
    )
}

#[test]
fn a_callable_tells_its_signature_and_body() -> Result<()> {
    let host = host();
    let module = host.parse(&lambda("(i8) -> i8"));
    let op = find(&module, "t.lambda");
    let byte = vec![host.r#type("i8")];
    assert_eq!(
        op.signature()?,
        Signature {
            inputs: byte.clone(),
            results: byte
        }
    );
    assert_eq!(op.callable_region()?, Some(op.region(1)));
    refusal(find(&module, "t.end").signature(), ErrorKind::Unsupported);
    Ok(())
}

#[test]
fn the_body_is_checked_against_the_signature() {
    assert_has(&host().reject(&lambda("(f32) -> i8")), "'t.lambda' op");
}

#[test]
fn a_cpp_declaration_has_no_body() -> Result<()> {
    let host = Host::new();
    let module = host.parse("func.func private @f(f32)");
    let op = find(&module, "func.func");
    assert_eq!(op.signature()?.inputs, [host.r#type("f32")]);
    assert_eq!(op.callable_region()?, None);
    Ok(())
}
