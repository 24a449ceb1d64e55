// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! A small language with algebraic data types, which needs no typedefs or casts.

use crate::support::*;
use attributes::{STRING, array_of, type_of};
use melior::ir::attribute::BoolAttribute;

/// The types of the fields of the constructor that an op names.
fn fields<'a>(op: OperationView<'a>, data: ValueView<'a>) -> Result<Vec<Type<'a>>, Rejection<'a>> {
    let data = data.r#type().parameters().expect("its constraint holds");
    for case in data.read::<Vec<Attribute>>("cases")? {
        let case = case.parameters().expect("its constraint holds");
        if op.string_attribute("case") == Some(case.read("name")?) {
            return Ok(case.read("fields")?);
        }
    }
    Err(Rejection::new("names no constructor of its type"))
}

fn check<'a>(
    op: OperationView<'a>,
    data: ValueView<'a>,
    values: Parts<'a, ValueView<'a>>,
) -> Verdict<'a> {
    let are_right = values.map(ValueView::r#type).eq(fields(op, data)?);
    are_right
        .then_some(())
        .ok_or_else(|| Rejection::new("has the wrong fields"))
}

/// The `t.make` that an op's operand comes from, and whether it names the same case.
fn maker(op: OperationView) -> Option<(OperationView, bool)> {
    let make = op
        .operand("data")
        .defining_op()
        .filter(|op| op.is("t.make"))?;
    Some((make, make.attribute("case") == op.attribute("case")))
}

fn host() -> Host {
    let case = Kind::new("case")
        .parameter("name", STRING)
        .optional_parameter("fields", array_of(type_of(ANY)))
        .format("`<` $name (`of` $fields^)? `>`");
    let data = Kind::new("data")
        .parameter("cases", array_of(attributes::kind("t.case")))
        .format("`[` $cases `]`")
        .value_name_with(|data| data.read::<Option<String>>("name"));

    let op = |name| Op::new(name).attribute("case", STRING).pure();
    let make = op("make")
        .variadic_operand("fields", ANY)
        .result("data", types::kind("t.data"))
        .format("$case `(` $fields `)` attr-dict `:` functional-type($fields, $data)")
        .verifier(|op| check(op, op.result(0), op.operands()));
    let is = op("is")
        .operand("data", types::kind("t.data"))
        .result("answer", types::I1)
        .format("$case $data attr-dict `:` qualified(type($data))")
        .folder(|op, _| {
            Ok(maker(op).map_or(Fold::Declined, |(_, is)| {
                Fold::constant(BoolAttribute::new(op.context(), is))
            }))
        });
    let take = op("take")
        .operand("data", types::kind("t.data"))
        .variadic_result("fields", ANY)
        .format("$case $data attr-dict `:` functional-type($data, $fields)")
        .verifier(|op| check(op, op.operand(0), op.results()))
        .folder(|op, _| match maker(op) {
            Some((make, true)) => Ok(Fold::Replace(make.operands().map(Folded::Value).collect())),
            _ => Ok(Fold::Declined),
        });
    Host::with_dialect(
        &dialect([make, is, take])
            .stock_constants()
            .attribute_kind(case)
            .recursive_type(data),
    )
}

const PROGRAM: &str = r#"
    !list = !t.data<"list", [<"nil">, <"cons" of i32, !t.data<"list">>]>
    func.func @f(%x: i32) -> (i1, i32, !list) {
      %nil = t.make "nil"() : () -> !list
      %one = t.make "cons"(%x, %nil) : (i32, !list) -> !list
      %empty = t.is "nil" %one : !list
      %head, %tail = t.take "cons" %one : (!list) -> (i32, !list)
      return %empty, %head, %tail : i1, i32, !list
    }"#;

#[test]
fn a_match_on_a_known_constructor_folds() {
    let output = host().optimize(PROGRAM, "canonicalize");
    assert_has(&output, "return %false, %arg0, %list : i1, i32, !list");
    assert_lacks(&output, "t.take");
}

#[test]
fn constructors_are_checked_against_the_type() {
    let host = host();
    assert_has(
        &host.reject(&PROGRAM.replace(r#"make "nil""#, r#"make "cons""#)),
        "wrong fields",
    );
    assert_has(
        &host.reject(&PROGRAM.replace(r#"take "cons""#, r#"take "snoc""#)),
        "no constructor",
    );
}

#[test]
fn a_front_end_makes_the_type_that_the_text_spells() -> Result<()> {
    let host = host();
    let context = &host.context;
    let list = context.get_type_with("t.data", ("list",))?;
    let nil = context.get_attribute_with("t.case", ("nil",))?;
    let cons = context.get_attribute_with("t.case", ("cons", [host.r#type("i32"), list]))?;
    list.set_body(([nil, cons],))?;
    assert_eq!(
        find(&host.parse(PROGRAM), "t.make").result(0).r#type(),
        list
    );
    Ok(())
}

#[test]
fn a_program_stays_small_and_reaches_another_context() -> Result<()> {
    let writer = host();
    let module = writer.parse(PROGRAM);
    for stored in [text(&module).into_bytes(), module.to_bytecode()?] {
        assert!(stored.len() < 2 * PROGRAM.len());
        let reader = host();
        assert_eq!(
            text(&reader.expect(reader.context.parse_module(stored))),
            text(&module)
        );
    }
    Ok(())
}
