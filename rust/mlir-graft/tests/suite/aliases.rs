// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Aliases, and the names of values.

use crate::support::*;
use std::panic::{self, AssertUnwindSafe};

fn register() -> Kind {
    Kind::new("register").parameter("number", attributes::I8)
}

fn number(register: Parameters) -> Result<Option<String>> {
    let number: u8 = register.read("number")?;
    Ok((number != 0).then(|| format!("r{number}x")))
}

#[test]
fn a_callback_goes_before_the_fixed_name() {
    let register = register()
        .alias("zero")
        .alias_with(number)
        .value_name("nothing")
        .value_name_with(number);
    let read = Op::new("read")
        .result("value", ANY)
        .format("attr-dict `:` qualified(type($value))");
    Host::with_dialect(&dialect([read]).type_kind(register)).assert_round_trip(
        "!r7x = !t.register<7>
         !zero = !t.register<0>
         %nothing = t.read : !zero
         %r7x = t.read : !r7x",
    );
}

#[test]
fn a_dialect_names_builtin_types_and_attributes() {
    let aliases = DialectAliases::new()
        .types(|subject| subject.rank().map(|_| "grid".to_owned()))
        .attributes(|subject| (int_value(subject) == Some(42)).then(|| "answer".to_owned()));
    let host = Host::with_dialect(&dialect([]).aliases(aliases));
    let output = text(&host.parse("func.func private @f(tensor<2xi8>) attributes {n = 42}"));
    assert_has(&output, "@f(!grid) attributes {n = #answer}");
}

#[test]
fn names_that_make_no_sense_are_refused() {
    for dialect in [
        dialect([]).aliases(DialectAliases::new()),
        dialect([]).type_kind(register().alias("two words")),
        dialect([]).attribute_kind(register().value_name("r")),
        dialect([]).attribute_kind(register().value_name_with(number)),
    ] {
        refusal(dialect.verify(), ErrorKind::InvalidDefinition);
    }
}

#[test]
fn a_panic_while_naming_reaches_the_caller() {
    fn boom() -> Option<String> {
        panic::resume_unwind(Box::new(()))
    }
    for dialect in [
        dialect([]).type_kind(register().alias_with(|_| boom())),
        dialect([]).type_kind(register().value_name_with(|_| boom())),
        dialect([])
            .type_kind(register())
            .aliases(DialectAliases::new().types(|_| boom())),
        dialect([])
            .type_kind(register())
            .aliases(DialectAliases::new().attributes(|_| boom())),
    ] {
        let host = Host::with_dialect(&dialect);
        text(&host.parse("func.func @f(%r: !t.register<1>) attributes {n = 1} { return }"));
        assert!(panic::catch_unwind(AssertUnwindSafe(|| host.context.take_failure())).is_err());
    }
}

#[test]
fn results_take_their_declared_names() {
    let split = Op::new("split")
        .result("high", I32)
        .result("low", I32)
        .format("attr-dict");
    Host::with([split.use_declared_result_names()]).assert_round_trip("%high, %low = t.split");
}

#[test]
fn a_parser_sees_the_names_of_the_results() {
    let wires = Op::new("wires")
        .variadic_result("wires", I32)
        .attribute("names", attributes::STRING)
        .syntax(
            |parser| {
                let (context, names) = (parser.context(), parser.result_names()?);
                for _ in &names {
                    parser.part("wires").add_type(context.parse_type("i32")?);
                }
                let names = melior::ir::attribute::StringAttribute::new(context, &names.join(" "));
                parser.part("names").set_attribute(names);
                Ok(())
            },
            |_| (),
        );
    let nameless = Kind::new("nameless").syntax(|parser| parser.result_names().map(drop), |_| ());
    let host = Host::with_dialect(&dialect([wires]).type_kind(nameless));
    let module = host.parse("%clock, %bus:2 = t.wires");
    assert_eq!(
        find(&module, "t.wires").string_attribute("names"),
        Some("clock bus bus")
    );
    refusal(
        host.context.parse_type("!t.nameless"),
        ErrorKind::CallbackFailed,
    );
}
