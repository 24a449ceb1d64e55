// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Enums and bit enums, tied to Rust's types.

use crate::support::*;

#[derive(Debug, PartialEq)]
enum Level {
    Unset,
    Low = 1,
    High = 200,
}
enumeration!(Level: of(8) { Unset => "", Low => "very-low", High => "high" });

#[derive(Debug, PartialEq)]
enum Sign {
    Minus = -1,
    Plus = 1,
}
enumeration!(Sign: of(8) { Minus => "minus", Plus => "plus" });

bitflags::bitflags! {
    #[derive(Debug, PartialEq)]
    struct Access: u64 {
        const NONE = 0;
        const READ = 1;
        const WRITE = 2;
        const BOTH = 3;
        const LOCK = 1 << 63;
    }
}
enumeration!(Access: bits(64, ", ").prefer_groups() {
    NONE => "none", READ => "read", WRITE => "write", BOTH => "both", LOCK => "lock",
});

fn host() -> Host {
    let open = Op::new("open")
        .attribute("level", Level::constraint())
        .optional_attribute("access", attributes::kind("t.access"))
        .format("$level (`for` $access^)? attr-dict");
    let port = Kind::new("port")
        .parameter("level", Level::constraint())
        .parameter("signs", attributes::array_of(Sign::constraint()));
    Host::with_dialect(
        &dialect([open])
            .enum_attribute(Kind::new("level"), Level::enumeration())
            .enum_attribute(
                Kind::new("access").format("`<` $value `>`"),
                Access::enumeration(),
            )
            .type_kind(port.format("`<` $level `:` $signs `>`")),
    )
}

#[test]
fn an_op_reads_a_case_as_it_was_declared() -> Result<()> {
    let host = host();
    let module = host.parse("t.open high for <write, lock, read>");
    let op = find(&module, "t.open");
    assert_eq!(op.enum_attribute::<Level>("level")?, Level::High);
    assert_eq!(
        (op.enum_value("level")?, op.enum_keywords("level")?),
        (200, "high")
    );
    assert_eq!(
        op.enum_attribute::<Access>("access")?,
        Access::BOTH | Access::LOCK
    );
    assert_eq!(op.enum_keywords("access")?, "both, lock");
    host.assert_reads_back(&module);
    host.assert_round_trip("t.open \"\"\nt.open \"very-low\" for <none>");
    Ok(())
}

#[test]
fn a_parameter_reads_a_case_as_it_was_declared() -> Result<()> {
    let host = host();
    let port = host
        .context
        .get_type_with("t.port", (Level::High, [Sign::Minus, Sign::Plus]))?;
    assert_eq!(port.to_string(), "!t.port<high : minus, plus>");
    assert_eq!(
        port,
        host.context.get_type_with("t.port", ("high", [-1, 1]))?
    );

    let port = port.parameters().unwrap();
    assert_eq!(port.read::<Level>("level")?, Level::High);
    assert_eq!(
        (
            port.read("level")?,
            port.read("level")?,
            port.read("level")?
        ),
        (200_i64, 200_u8, "high")
    );
    assert_eq!(port.read::<Vec<Sign>>("signs")?, [Sign::Minus, Sign::Plus]);
    Ok(())
}

#[test]
fn an_enum_is_an_integer_or_an_attribute_of_its_own() -> Result<()> {
    let host = host();
    let integer = Level::High.to_attribute(&host.context)?;
    let own = host.context.get_attribute_with("t.level", (Level::High,))?;
    assert_eq!(
        [integer, own],
        ["200 : i8", "#t<level high>"].map(|text| host.attribute(text))
    );
    assert_eq!(
        [Level::from_attribute(integer)?, Level::from_attribute(own)?],
        [Level::High, Level::High]
    );
    Ok(())
}

#[test]
fn what_is_no_case_is_refused() -> Result<()> {
    let host = host();
    let wrong = ErrorKind::InvalidArgument;
    for text in ["2 : i8", "1 : i16", "unit", "#t.access<read>"] {
        refusal(Level::from_attribute(host.attribute(text)), wrong);
    }
    // Its integer is a `Sign`'s too, but it says which enum it is.
    refusal(
        Sign::from_attribute(host.attribute(r#"#t<level "very-low">"#)),
        wrong,
    );
    refusal(
        Access::from_bits_retain(4).to_attribute(&host.context),
        wrong,
    );
    refusal(
        host.context.get_attribute_with("t.level", ("loud",)),
        ErrorKind::InvalidIr,
    );

    let module = host.parse("t.open high {other = 1}");
    let op = find(&module, "t.open");
    refusal(op.enum_attribute::<Access>("access"), ErrorKind::NotFound);
    refusal(op.enum_attribute::<Access>("level"), wrong);
    refusal(op.enum_value("other"), wrong);
    Ok(())
}

#[test]
fn a_mistake_is_reported_by_what_uses_the_enum() {
    let context = Context::new();
    for (enumeration, reason) in [
        (Enumeration::of(65).case("a", 0), "1 to 64 bits"),
        (Enumeration::of(8), "needs a case"),
        (Enumeration::of(8).case("a", 256), "does not fit"),
        (
            Enumeration::of(8).case("a", 0).prefer_groups(),
            "only a bit enum",
        ),
        (Enumeration::bits(8, "+").case("a", 1), "separator"),
        (Enumeration::bits(8, "|").case("a", 3), "no case"),
    ] {
        for outcome in [
            enumeration.attribute(&context, 0).map(drop),
            dialect([])
                .enum_attribute(Kind::new("e"), &enumeration)
                .verify(),
            dialect([Op::new("op").attribute("e", attributes::from_enum(&enumeration))]).verify(),
        ] {
            assert_has(&refusal(outcome, ErrorKind::InvalidDefinition), reason);
        }
    }
}
