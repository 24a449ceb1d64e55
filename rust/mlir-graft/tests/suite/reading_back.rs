// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What is printed or stored reads back, where that is easy to get wrong.

use crate::support::*;

/// `body` may use the `i32` value `%x`.
#[track_caller]
fn assert_op_reads_back(op: Op, body: &str) -> String {
    let host = Host::with([op]);
    let module = host.parse(&format!("func.func @f(%x: i32) {{ {body}\n return }}"));
    host.assert_reads_back(&module);
    text(&module)
}

#[test]
fn a_comma_that_could_open_a_group_gives_the_generic_form() {
    let slice = Op::new("slice")
        .operand("start", I32)
        .optional_operand("step", I32)
        .operand("end", I32)
        .format("$start (`,` $step^)? `,` $end attr-dict");
    let output = assert_op_reads_back(
        slice,
        r#""t.slice"(%x, %x) : (i32, i32) -> ()  t.slice %x, %x, %x"#,
    );
    assert_has(&output, r#""t.slice"(%arg0, %arg0)"#);
    assert_has(&output, "t.slice %arg0, %arg0, %arg0");
}

#[test]
fn a_dictionary_does_not_become_an_optional_attribute() {
    let note = Op::new("note")
        .optional_attribute("body", attributes::ANY)
        .format("($body^)? attr-dict");
    assert_op_reads_back(note, r#""t.note"() {t.author = 1} : () -> ()"#);
}

#[test]
fn an_open_group_takes_any_attribute() {
    let global = Op::new("global")
        .optional_attribute("initial", attributes::ANY)
        .format("(`[` $initial^ `]`)? attr-dict");
    let body = "t.global[array<i8: 1>]";
    assert_has(&assert_op_reads_back(global, body), body);
}

#[test]
fn an_attribute_of_a_stock_dialect_is_stripped() {
    let step = Op::new("step")
        .operand("input", ANY)
        .attribute("flags", attributes::kind("arith.overflow"))
        .format("$input `wraps` $flags attr-dict `:` type($input)");
    let output = assert_op_reads_back(
        step,
        r#""t.step"(%x) <{flags = #arith.overflow<nsw>}> : (i32) -> ()"#,
    );
    assert_has(&output, "wraps <nsw> : i32");
}

#[test]
fn a_qualified_number_keeps_its_value() {
    let skip = Op::new("skip")
        .attribute("count", attributes::I16)
        .format("qualified($count) attr-dict");
    assert_op_reads_back(skip, r#""t.skip"() <{count = 3 : i16}> : () -> ()"#);
}

#[test]
fn names_need_not_be_identifiers() -> Result<()> {
    let odd = Op::new("all-to-all")
        .attribute("t.axis", attributes::I64)
        .format("attr-dict");
    assert_op_reads_back(odd, r#""t.all-to-all"() <{t.axis = 1}> : () -> ()"#);

    let host = Host::with_dialect(&Dialect::new("t").import_irdl(
        r#"irdl.dialect @t { irdl.operation @pin { %any = irdl.any  irdl.attributes {"t.side" = %any} } }"#,
    )?);
    host.assert_reads_back(&host.parse(r#""t.pin"() {t.side = 0} : () -> ()"#));
    Ok(())
}

fn holder() -> Host {
    let both = Kind::new("both")
        .type_parameter("left", ANY)
        .type_parameter("right", ANY);
    let held = Kind::new("held").parameter("value", attributes::ANY);
    Host::with_dialect(&dialect([]).type_kind(both).attribute_kind(held))
}

#[test]
fn a_parameter_may_be_what_text_gives_an_alias() {
    let host = holder();
    host.assert_reads_back(&host.parse(
        "#below = affine_set<(i)[n] : (n - i >= 0)>
         module attributes {t.a = #t.held<#below>} {}",
    ));
}

#[test]
fn a_resource_in_a_parameter_keeps_its_bytes() -> Result<()> {
    let writer = holder();
    let table = Elements::resource(writer.r#type("tensor<3xi16>"), "table", &[5_i16, 6, 7])?;
    let module = writer.parse("");
    let held = writer.context.get_attribute_with("t.held", (table,))?;
    module.edit(module.view())?.set_attribute("t.a", held);

    for stored in [text(&module).into_bytes(), module.to_bytecode()?] {
        let reader = holder();
        let back = reader.expect(reader.context.parse_module(stored));
        let held = back.view().attribute("t.a").unwrap().parameters().unwrap();
        assert_eq!(*held.read::<Elements>("value")?.values::<i16>()?, [5, 6, 7]);
    }
    Ok(())
}

#[test]
fn what_is_shared_is_written_once() -> Result<()> {
    let host = holder();
    let double = |half| host.context.get_type_with("t.both", (half, half));
    let tree = (0..18).try_fold(host.r#type("i1"), |half, _| double(half))?;
    let module = host.parse("");
    module
        .edit(module.view())?
        .set_attribute("t.a", melior::ir::attribute::TypeAttribute::new(tree));
    assert!(module.to_bytecode()?.len() < 4_000 && text(&module).len() < 20_000);

    refusal(
        (0..18).try_fold(tree, |half, _| double(half)),
        ErrorKind::InvalidIr,
    );
    Ok(())
}
