// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;
use melior::ir::TypeLike;

fn host() -> Host {
    let call = Op::new("call")
        .attribute("callee", attributes::FLAT_SYMBOL_REF)
        .operand("argument", ANY)
        .result("result", ANY)
        .call(Call::new().compatible_if(|_, _, _| true));
    let inliner = Inliner::new().materialize_call_conversion(|builder, value, r#type| {
        let cast = || {
            builder
                .op("t.resize")
                .operands([value])
                .results([r#type])
                .build_value()
        };
        (value.r#type().is_integer() && r#type.is_integer())
            .then(cast)
            .transpose()
    });
    let resize = unary("resize")
        .cast_if(|inputs, outputs| inputs[0].is_integer() && outputs[0].is_integer());
    Host::with_dialect(&dialect([unary("any").pure().cast(), resize, call]).inliner(inliner))
}

fn converting(op: &str, from: &str, to: &str) -> String {
    format!("func.func @f(%x: {from}) -> {to} {{ %y = {op} : ({from}) -> {to}  return %y : {to} }}")
}

#[test]
fn a_cast_folds_only_between_equal_types() {
    let host = host();
    let folded = |to| host.optimize(&converting(r#""t.any"(%x)"#, "i8", to), "canonicalize");
    assert_lacks(&folded("i8"), "t.any");
    assert_has(&folded("f32"), "t.any");
}

#[test]
fn its_callback_verifies_and_answers() -> Result<()> {
    let host = host();
    assert_has(
        &host.reject(&converting(r#""t.resize"(%x)"#, "i8", "f32")),
        "cast incompatible",
    );
    for name in ["t.resize", "arith.extsi"] {
        let module = host.parse(&converting(&format!(r#""{name}"(%x)"#), "i8", "i16"));
        let ask =
            |op: OperationView, to| op.are_cast_compatible([host.r#type("i1")], [host.r#type(to)]);
        assert!(ask(find(&module, name), "i64")? && !ask(find(&module, name), "f32")?);
        refusal(ask(module.view(), "i64"), ErrorKind::Unsupported);
    }
    Ok(())
}

#[test]
fn a_call_is_inlined_where_its_types_can_be_converted() {
    let host = host();
    let inlined = |from| {
        let caller = converting(r#""t.call"(%x) <{callee = @id}>"#, from, "i64");
        let callee = "func.func private @id(%x: i32) -> i32 { return %x : i32 }";
        host.optimize(&format!("{callee} {caller}"), "inline")
    };
    assert_lacks(&inlined("i8"), "t.call");
    assert_eq!(inlined("i8").matches("t.resize").count(), 2);
    assert_has(&inlined("f32"), "t.call");
    assert_lacks(&inlined("f32"), "t.resize");
}
