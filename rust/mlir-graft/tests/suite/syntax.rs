// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Formats, and hand-written syntax.

use crate::support::*;
use melior::ir::attribute::{
    FlatSymbolRefAttribute, FloatAttribute, IntegerAttribute, StringAttribute,
};

#[test]
fn a_format_parses_and_prints() {
    let scale = unary("scale")
        .optional_attribute("factor", attributes::I64)
        .all_types_match(["input", "output"])
        .format("$input (`by` $factor^)? attr-dict `:` type($input)");
    Host::with([scale]).assert_round_trip(
        "%c1_i8 = arith.constant 1 : i8
         %0 = t.scale %c1_i8 by 3 : i8
         %1 = t.scale %0 {mark} : i8",
    );
}

#[test]
fn a_bad_format_is_refused_with_its_cause() {
    let outcome = dialect([unary("op").format("$input $absent attr-dict")]).verify();
    assert_has(&refusal(outcome, ErrorKind::InvalidDefinition), "absent");
}

/// Writes a type as `of i8`, and leaves out `i32`.
fn with_directive() -> Op {
    Op::new("op")
        .result("output", ANY)
        .format("custom<Of>(type($output)) attr-dict")
        .directive(
            "Of",
            |parser| {
                let word = Type::parse(parser.context(), "i32").unwrap();
                parser
                    .argument(0)
                    .add_type(if parser.optional_token("of")? {
                        parser.r#type()?
                    } else {
                        word
                    });
                Ok(())
            },
            |printer| {
                for r#type in printer
                    .argument(0)
                    .types()
                    .filter(|r#type| r#type.to_string() != "i32")
                {
                    printer.text("of ").r#type(r#type);
                }
            },
        )
}

#[test]
fn a_directive_takes_over_part_of_a_format() {
    let host = Host::with([with_directive()]);
    host.assert_round_trip("%0 = t.op of i8");
    let module = host.parse("%0 = t.op");
    assert_eq!(find(&module, "t.op").result(0).r#type(), host.r#type("i32"));
}

/// `t.probe @name "label" mode 3 1.5 4x?xf32 = attribute`
fn probe() -> Op {
    fn parse(parser: Parser) -> Result<()> {
        let context = parser.context();
        parser
            .part("target")
            .set_attribute(FlatSymbolRefAttribute::new(context, parser.symbol_name()?));
        if let Some(label) = parser.optional_string()? {
            parser
                .part("label")
                .set_attribute(StringAttribute::new(context, label));
        }
        let start = parser.location();
        if parser.keyword()? != "mode" {
            return Err(parser.error_at(start, "expected the mode"));
        }
        parser.part("count").set_attribute(IntegerAttribute::new(
            Type::index(context),
            parser.integer()?,
        ));
        parser.part("weight").set_attribute(FloatAttribute::new(
            context,
            Type::float64(context),
            parser.float()?,
        ));
        parser.part("sizes").set_attribute(parser.dimensions()?);
        let element = parser.r#type()?;
        parser.part("element").add_type(element);
        parser.token("=")?;
        parser
            .part("value")
            .set_attribute(parser.attribute_of(element)?);
        parser.attribute_dictionary_with_keyword()
    }

    fn print(printer: Printer) -> Result<()> {
        let (op, get) = (printer.operation(), |name| {
            printer.part(name).attribute().unwrap()
        });
        printer
            .text(" ")
            .symbol_name(FlatSymbolRefAttribute::try_from(get("target"))?.value());
        if let Some(label) = op.string_attribute("label") {
            printer.text(" ").string(label);
        }
        printer
            .text(" mode ")
            .integer(op.int_attribute("count").unwrap());
        printer
            .text(" ")
            .float(FloatAttribute::try_from(get("weight"))?.value());
        printer
            .text(" ")
            .dimensions(get("sizes"))
            .attribute(get("element"));
        printer.text(" = ").attribute_without_type(get("value"));
        PARTS
            .into_iter()
            .fold(printer, Printer::elide)
            .attribute_dictionary_with_keyword();
        Ok(())
    }

    const PARTS: [&str; 7] = [
        "target", "label", "count", "weight", "sizes", "element", "value",
    ];
    PARTS
        .into_iter()
        .fold(Op::new("probe"), |op, name| {
            op.optional_attribute(name, attributes::ANY)
        })
        .syntax(parse, print)
}

#[test]
fn hand_written_syntax_reads_and_writes_every_token() {
    Host::with([probe()]).assert_round_trip(
        r#"t.probe @f "a\0Ab" mode -3 1.500000e+00 4x?xi8 = 7 attributes {mark}
           t.probe @g mode 0 0.000000e+00 i16 = 1"#,
    );
}

#[test]
fn a_syntax_error_is_one_located_diagnostic_and_no_failure() {
    let host = Host::with([probe()]);
    for (source, column, message) in [
        ("t.probe @f fashion", 12, "expected the mode"),
        ("t.probe @f mode x", 17, "expected integer"),
        (r#"t.probe @f "\FF" mode"#, 12, "expected valid UTF-8"),
    ] {
        let diagnostics = host.reject(source);
        assert_eq!(diagnostics.lines().count(), 1, "{diagnostics}");
        assert_has(&diagnostics, &format!(":1:{column})"));
        assert_has(&diagnostics, message);
    }
}

#[test]
fn an_error_of_the_callbacks_own_is_a_failure() {
    let host = Host::with([
        Op::new("broken").syntax(|_| Err(Error::new("broken on purpose")), |_| ()),
        Op::new("misnamed").syntax(|parser| parser.region(parser.part("absent"), &[]), |_| ()),
    ]);
    assert_has(
        &refusal(
            host.context.parse_module("t.broken"),
            ErrorKind::CallbackFailed,
        ),
        "on purpose",
    );
    assert_has(
        &refusal(
            host.context.parse_module("t.misnamed {}"),
            ErrorKind::CallbackFailed,
        ),
        "absent",
    );
}

#[test]
fn hand_written_syntax_has_operands_regions_and_successors() {
    fn parse(parser: Parser) -> Result<()> {
        let arguments = parser.list("(", ")", || {
            let inner = parser.value_name()?;
            parser.token("=")?;
            parser.part("inputs").add_operand(parser.value_name()?);
            Ok((inner, Type::index(parser.context())))
        })?;
        parser.region(parser.part("body"), &arguments)?;
        parser.successor(parser.part("next"))?;
        parser.attribute_dictionary()
    }

    fn print(printer: Printer) {
        let body = printer.part("body").regions().next().unwrap();
        let pairs = body
            .entry_block()
            .unwrap()
            .arguments()
            .zip(printer.part("inputs").values());
        printer.text(" (").list(pairs, |printer, (inner, outer)| {
            printer.value(inner).text(" = ").value(outer)
        });
        printer
            .text(") ")
            .region_without_entry_arguments(body)
            .newline(0);
        printer
            .list(printer.part("next").successors(), Printer::successor)
            .attribute_dictionary();
    }

    let host = Host::with([
        Op::new("let")
            .variadic_operand("inputs", types::INDEX)
            .region("body")
            .successor("next")
            .traits([Trait::Terminator])
            .syntax(parse, print),
        Op::new("end")
            .traits([Trait::Terminator])
            .format("attr-dict"),
    ]);
    host.assert_round_trip(
        "func.func @f(%arg0: index) {
           t.let (%arg1 = %arg0, %arg2 = %arg0) {
             t.end
           }
           ^bb1 {mark}
         ^bb1:  // pred: ^bb0
           return
         }",
    );
}

#[test]
fn a_kind_can_have_its_own_syntax() {
    let buffer = Kind::new("buffer")
        .parameter("sizes", attributes::DENSE_I64_ARRAY)
        .type_parameter("element", ANY)
        .syntax(
            |parser| {
                parser.token("<")?;
                parser.part("sizes").set_attribute(parser.dimensions()?);
                parser.part("element").add_type(parser.r#type()?);
                parser.token(">")
            },
            |printer| {
                let [sizes, element] =
                    ["sizes", "element"].map(|name| printer.part(name).attribute().unwrap());
                printer
                    .text("<")
                    .dimensions(sizes)
                    .attribute(element)
                    .text(">");
            },
        );
    Host::with_dialect(&dialect([]).type_kind(buffer))
        .assert_round_trip("func.func private @f(!t.buffer<2x?xf32>)");
}

#[test]
fn a_function_has_the_syntax_of_func() {
    let host = Host::with([
        Op::new("func")
            .region("body")
            .traits([Trait::IsolatedFromAbove])
            .function()
            .function_syntax(),
        Op::new("end")
            .traits([Trait::Terminator])
            .format("attr-dict"),
    ]);
    host.assert_round_trip(
        "t.func private @f(%arg0: i8 {t.mark}) -> f32 {
           t.end
         }",
    );
}
