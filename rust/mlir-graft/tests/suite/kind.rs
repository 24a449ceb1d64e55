// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Types and attributes of our own.

use crate::support::*;
use melior::ir::AttributeLike;

fn host() -> Host {
    let fixed = Kind::new("fixed")
        .type_parameter("storage", types::SIGNLESS_INTEGER)
        .parameter_with_default("scale", attributes::I64, "0 : i64")
        .role(TypeRole::MemRefElement)
        .verifier(|parameters| match parameters.int("scale") {
            Some(..0) => Err(Rejection::new("the scale is negative")),
            _ => Ok(()),
        });
    let address = Kind::new("address")
        .parameter("of", attributes::FLAT_SYMBOL_REF)
        .self_type("type", ANY);
    let source = Op::new("source")
        .optional_attribute("from", attributes::kind("t.address"))
        .result("output", types::kind("t.fixed"));
    Host::with_dialect(&dialect([source]).type_kind(fixed).attribute_kind(address))
}

#[test]
fn instances_print_as_they_parse() {
    host().assert_round_trip(
        "func.func private @f(!t.fixed<i8>, memref<2x!t.fixed<i16, 4>>) attributes {at = #t.address<@f> : i64}",
    );
}

#[test]
fn instances_are_made_and_taken_apart() -> Result<()> {
    let host = host();
    let parameters = [host.attribute("i16"), host.attribute("4")];
    let fixed = host.context.get_type("t.fixed", &parameters)?;
    assert_eq!(
        (fixed, &*fixed.kind_name()),
        (host.r#type("!t.fixed<i16, 4>"), "t.fixed")
    );
    let read = fixed.parameters().unwrap();
    assert!(read.all().eq(parameters));
    assert_eq!(
        (read.r#type("storage"), read.int(1), read.r#type("scale")),
        (Some(host.r#type("i16")), Some(4), None)
    );
    assert_eq!(read.context(), &host.context);

    let address = host
        .context
        .get_attribute("t.address", &[host.attribute("@f"), host.attribute("i8")])?;
    assert_eq!(
        (address.r#type(), &*address.kind_name()),
        (host.r#type("i8"), "t.address")
    );
    assert_eq!(
        address.parameters().unwrap().get("of"),
        host.attribute("@f")
    );
    assert!(host.r#type("i8").parameters().is_none() && host.attribute("1").parameters().is_none());
    Ok(())
}

#[test]
fn bad_parameters_are_rejected() {
    let host = host();
    assert_has(
        &host.reject("func.func private @f(!t.fixed<i8, -1>)"),
        "the scale is negative",
    );
    let parsed = host.context.parse_type("!t.fixed<i8, -1>");
    assert_has(
        &refusal(parsed, ErrorKind::InvalidIr),
        "the scale is negative",
    );
    let made = host
        .context
        .get_type("t.fixed", &[host.attribute("i8"), host.attribute("-1")]);
    assert_has(
        &refusal(made, ErrorKind::InvalidIr),
        "the scale is negative",
    );
    refusal(host.context.get_type("t.absent", &[]), ErrorKind::NotFound);
}

#[test]
fn constraints_name_a_kind() {
    let host = host();
    host.parse(r#""t.source"() <{from = #t.address<@f> : i8}> : () -> !t.fixed<i8>"#);
    assert_has(
        &host.reject(r#""t.source"() : () -> i8"#),
        "result #0 must be",
    );
    assert_has(
        &host.reject(r#""t.source"() <{from = 1}> : () -> !t.fixed<i8>"#),
        "attribute 'from'",
    );
}

#[test]
fn a_symbol_named_in_a_parameter_stays_alive() {
    let output = host().optimize(
        r#"func.func private @named()
           func.func private @unused()
           "t.source"() <{from = #t.address<@named> : i8}> : () -> !t.fixed<i8>"#,
        "symbol-dce",
    );
    assert_has(&output, "private @named");
    assert_lacks(&output, "@unused");
}

#[test]
fn a_tensor_type_has_static_and_dynamic_sizes() {
    let host = host();
    let tensor = |sizes| host.context.tensor_type(sizes, host.r#type("f32"));
    assert_eq!(
        tensor(&[Some(2), None]).unwrap(),
        host.r#type("tensor<2x?xf32>")
    );
    refusal(tensor(&[Some(-2)]), ErrorKind::InvalidArgument);
}

#[test]
fn a_shape_takes_another_element() {
    let host = host();
    let bit = host.r#type("i1");
    for shape in [
        "{}",
        "vector<[2]x3x{}>",
        "tensor<?x2x{}, \"sparse\">",
        "tensor<*x{}>",
        "memref<2x{}, strided<[3]>, 1>",
    ] {
        let [before, after] =
            ["f32", "i1"].map(|element| host.r#type(&shape.replace("{}", element)));
        assert_eq!(before.with_element_type(bit).unwrap(), after);
        assert_eq!(after.element_or_self(), bit);
    }
    refusal(
        host.r#type("vector<2xf32>")
            .with_element_type(host.r#type("none")),
        ErrorKind::InvalidArgument,
    );
}
