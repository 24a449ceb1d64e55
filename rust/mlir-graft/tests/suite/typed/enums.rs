// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::*;
use mlir_graft::{dialects::arith::FastMathFlags, storage::Number};

/// How to round.
#[cases(attribute = "t.rounding", format = "`<` $value `>`")]
#[derive(Default)]
enum Rounding {
    Down,
    #[default]
    ToNearest,
    #[keyword("+inf")]
    Up = 7,
}

#[cases(width = 8)]
enum Level {
    Low = -1,
    High = 200,
}

#[flags(width = 8, separator = ", ", attribute = "t.access", prefer_groups)]
enum Access {
    NONE = 0,
    READ,
    WRITE,
    #[keyword("rw")]
    BOTH = READ | WRITE,
    LAST = 1 << 7,
}

#[op("t.round", format = "$level $rounding attr-dict")]
struct Round {
    #[attribute]
    level: Level,
    #[attribute(default)]
    rounding: Rounding,
    #[attribute(default = Access::READ | Access::LAST)]
    access: Access,
    #[attribute(storage = Number, default = Rounding::Up)]
    number: Rounding,
    #[attribute(default = [Rounding::Up])]
    history: Vec<Rounding>,
    #[attribute(default = FastMathFlags::NNAN)]
    fastmath: FastMathFlags,
}

fn host() -> Host {
    let kinds = dialect([])
        .attribute_kind(Rounding::define())
        .attribute_kind(Access::define());
    Host::with_dialect(&kinds.op(Round::define()))
}

#[test]
fn defaults_are_values_of_the_enums() {
    let host = host();
    let module = host.parse(r#""t.round"() <{level = -1 : i8}> : () -> ()"#);
    let op = first::<Round>(&module);
    assert_eq!(
        (op.level(), op.rounding()),
        (Level::Low, Rounding::ToNearest)
    );
    assert_eq!(
        (op.access(), op.number()),
        (Access::READ | Access::LAST, Rounding::Up)
    );
    assert_eq!(
        (op.history(), op.fastmath()),
        (vec![Rounding::Up], FastMathFlags::NNAN)
    );
}

#[test]
fn cases_are_printed_by_their_keywords() {
    let host = host();
    let module = build_in(&host, "", |b, _| {
        let op = Round::builder(b, Level::High)
            .rounding(Rounding::Up)
            .access(Access::all());
        op.number(Rounding::ToNearest).build().map(drop)
    });
    let printed = text(&module);
    assert_has(
        &printed,
        r#"t.round high <"+inf"> {access = #t<access rw, last>, number = 1 : i32}"#,
    );
    let again = host.parse(&printed);
    let op = first::<Round>(&again);
    assert_eq!((op.level(), op.access()), (Level::High, Access::all()));
}

#[test]
fn bits_that_are_no_case_are_refused() {
    let host = host();
    build_in(&host, "", |b, _| {
        let op = Round::builder(b, Level::Low).access(Access::from_bits_retain(4));
        assert_has(
            &refusal(op.build(), ErrorKind::InvalidArgument),
            "has no value 4",
        );
        Ok(())
    });
}

#[test]
fn an_enum_is_described_by_its_declaration() {
    let description = host().context.describe_dialect("t").unwrap();
    let enums = &description.dialect().enums;
    let rounding = enums.iter().find(|each| each.name == "Rounding").unwrap();
    assert_eq!(rounding.summary, "How to round.");
    let cases = rounding
        .cases
        .iter()
        .map(|case| (&*case.keyword, case.value));
    assert!(cases.eq([("down", 0), ("to_nearest", 1), ("+inf", 7)]));
}
