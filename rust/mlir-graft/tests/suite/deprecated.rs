// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Deprecated names do what the common ones do. Their macro passes each call on,
//! so these are the ones that the compiler would let it confuse.

#![allow(deprecated)]

use crate::support::*;

#[test]
fn verifiers_run_before_and_after_nested_ops() {
    let scope = |name| Op::new(name).region("body").traits([Trait::NoTerminator]);
    let host = Host::with([
        scope("early").verify(|_| Err(Rejection::new("from outside"))),
        scope("late").verify_regions(|_| Err(Rejection::new("from outside"))),
        Op::new("inner").parent("t.absent"),
    ]);
    let reject = |name| {
        host.reject(&format!(
            r#""t.{name}"() ({{ "t.inner"() : () -> () }}) : () -> ()"#
        ))
    };
    assert_has(&reject("early"), "from outside");
    assert_has(&reject("late"), "expects parent op 't.absent'");
}

#[test]
fn only_a_full_conversion_refuses_unknown_ops() -> Result<()> {
    let host = Host::new();
    let mut module = host.parse("%unused = arith.constant 1 : i32");
    module.view_mut().convert_partially(&Conversion::new())?;
    refusal(
        module.view_mut().convert_fully(&Conversion::new()),
        ErrorKind::InvalidIr,
    );
    assert!(module.view_mut().apply_patterns(&PatternSet::new())?);
    assert_eq!(
        module
            .view()
            .region(0)
            .entry()
            .unwrap()
            .operations()
            .count(),
        0
    );
    Ok(())
}

#[test]
fn types_and_attributes_are_amended() -> Result<()> {
    let refusing =
        |kind| Kind::new(kind).verify(move |_| Err(Rejection::new(format!("no {kind}"))));
    let dialect = Dialect::new("boxes")
        .import_irdl(include_str!("boxes.irdl.mlir"))?
        .extend_type_kind(refusing("box"))
        .extend_attribute_kind(refusing("label"));
    let context = Host::with_dialect(&dialect).context;
    assert_has(
        &refusal(context.parse_type("!boxes.box<i8>"), ErrorKind::InvalidIr),
        "no box",
    );
    assert_has(
        &refusal(
            context.parse_attribute("#boxes.label<1>"),
            ErrorKind::InvalidIr,
        ),
        "no label",
    );
    Ok(())
}

#[test]
fn an_element_type_is_replaced() -> Result<()> {
    let host = Host::new();
    let narrowed = host
        .r#type("tensor<?xi32>")
        .with_element(host.r#type("i8"))?;
    assert_eq!(narrowed, host.r#type("tensor<?xi8>"));
    Ok(())
}

#[test]
fn an_enum_has_its_cases() {
    let host = Host::with([Op::new("pick")
        .attribute(
            "side",
            attributes::enumeration(32, [("left", 0), ("right", 4)]),
        )
        .format("$side attr-dict")]);
    assert_eq!(
        find(&host.parse("t.pick right"), "t.pick").int_attribute("side"),
        Some(4)
    );
}
