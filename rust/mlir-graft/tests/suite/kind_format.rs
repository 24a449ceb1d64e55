// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Declarative formats of types and attributes.

use crate::support::*;

fn buffer(format: &str) -> Kind {
    Kind::new("buffer")
        .type_parameter("element", ANY)
        .optional_parameter("space", attributes::STRING)
        .parameter_with_default("align", attributes::I32, "1 : i32")
        .format(format)
}

#[test]
fn each_format_spells_the_same_instance() -> Result<()> {
    for (format, full, least) in [
        (
            "`<` struct(params) `>`",
            r#"<element = i8, space = "a", align = 4>"#,
            "<element = i8>",
        ),
        (
            "`<` $element (`in` $space^)? (`,` $align^)? `>`",
            r#"<i8 in "a", 4>"#,
            "<i8>",
        ),
    ] {
        let host = Host::with_dialect(&dialect([]).type_kind(buffer(format)));
        let (context, byte) = (&host.context, host.r#type("i8"));
        for (made, spelled) in [
            (context.get_type_with("t.buffer", (byte, "a", 4))?, full),
            (context.get_type_with("t.buffer", (byte,))?, least),
        ] {
            assert_eq!(made.to_string(), format!("!t.buffer{spelled}"));
            assert_eq!(made, host.r#type(&made.to_string()));
        }
    }
    Ok(())
}

#[test]
fn a_directive_parses_and_prints_its_arguments() {
    let grid = Kind::new("grid")
        .parameter("sizes", attributes::DENSE_I64_ARRAY)
        .type_parameter("element", ANY)
        .format("`<` custom<Sizes>($sizes) `` $element `>`")
        .directive(
            "Sizes",
            |parser| {
                parser
                    .dimensions()
                    .map(|sizes| parser.argument(0).set_attribute(sizes))
            },
            |printer| {
                printer.dimensions(printer.argument(0).attribute().unwrap());
            },
        );
    Host::with_dialect(&dialect([]).type_kind(grid))
        .assert_round_trip("func.func private @f(!t.grid<2x?xf32>)");
}

#[test]
fn a_mistake_in_a_format_is_reported() {
    for (format, reason) in [
        ("`<` struct($space, $align) `>`", "element"),
        ("`<` params $colour `>`", "colour"),
        ("`<` custom<Lost>($element, $space, $align) `>`", "Lost"),
    ] {
        assert_has(
            &dialect([])
                .type_kind(buffer(format))
                .verify()
                .unwrap_err()
                .to_string(),
            reason,
        );
    }
    let twice = buffer("`<` struct(params) `>`").syntax(|_| Ok(()), |_| ());
    refusal(
        dialect([]).type_kind(twice).verify(),
        ErrorKind::AlreadyExists,
    );
}

#[test]
fn a_parameter_that_the_format_leaves_out_is_not_lost() -> Result<()> {
    let host = Host::with_dialect(&dialect([]).type_kind(buffer("`<` $element `>`")));
    let placed = host
        .context
        .get_type_with("t.buffer", (host.r#type("i8"), "a"))?;
    assert_eq!(host.r#type(&placed.to_string()), placed);
    Ok(())
}
