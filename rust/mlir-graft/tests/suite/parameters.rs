// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Parameters, given and read as plain values.

use crate::support::*;
use attributes::array_of;
use num_bigint::BigInt;

fn host_of(constraint: AttributeConstraint) -> Host {
    Host::with_dialect(&dialect([]).type_kind(Kind::new("of").optional_parameter("p", constraint)))
}

fn of<'c>(host: &'c Host, value: impl ToParameter<'c>) -> Result<Parameters<'c>> {
    Ok(host
        .context
        .get_type_with("t.of", (value,))?
        .parameters()
        .unwrap())
}

/// Gives each value under a constraint, and expects that attribute and the value again.
macro_rules! assert_kept {
    ($($constraint:expr, $value:expr => $type:ty, $attribute:literal;)*) => {$(
        let host = host_of($constraint);
        let parameters = host.expect(of(&host, $value));
        assert_eq!(parameters.get("p"), host.attribute($attribute));
        assert_eq!(host.expect(parameters.read::<$type>("p")), $value);
    )*};
}

#[test]
fn a_value_becomes_what_its_constraint_wants_and_reads_back() {
    assert_kept! {
        attributes::BOOL, true => bool, "true";
        attributes::I8, -56 => i8, "-56 : i8";
        attributes::I8, 200_u8 => u8, "-56 : i8";
        attributes::I64, u64::MAX => u64, "-1 : i64";
        attributes::INDEX, 7_usize => usize, "7 : index";
        attributes::unsigned_integer(8), 200 => i32, "200 : ui8";
        attributes::signed_integer(128), i128::MIN => i128, "-170141183460469231731687303715884105728 : si128";
        attributes::signless_integer(256), BigInt::from(-3) => BigInt, "-3 : i256";
        attributes::F16, 0.5 => f64, "0.5 : f16";
        attributes::F32, 0.1_f32 => f32, "0.1 : f32";
        attributes::STRING, "é" => &str, r#""é""#;
        attributes::FLAT_SYMBOL_REF, "main" => String, "@main";
        attributes::DENSE_I16_ARRAY, [1, -2] => Vec<i16>, "array<i16: 1, -2>";
        attributes::DENSE_F32_ARRAY, [1.5] => Vec<f32>, "array<f32: 1.5>";
        attributes::DENSE_BOOL_ARRAY, [true, false] => Vec<bool>, "array<i1: true, false>";
        array_of(attributes::STRING), Vec::<&str>::new() => Vec<&str>, "[]";
        array_of(array_of(attributes::I8)), [vec![200_u8], vec![]] => Vec<Vec<u8>>, "[[200 : i8], []]";
        array_of(array_of(attributes::STRING)), [["a"]] => Vec<Vec<&str>>, r#"[["a"]]"#;
        array_of(array_of(attributes::BOOL)), [[true]] => Vec<Vec<bool>>, "[[true]]";
        attributes::I32, Some(4) => Option<i32>, "4 : i32";
    }
}

#[test]
fn a_list_may_mix_its_sorts() -> Result<()> {
    let host = host_of(attributes::ARRAY);
    let mixed = ParameterList::from((host.r#type("i8"), "x", host.attribute("unit"), [1]));
    assert_eq!(
        of(&host, mixed)?.get(0),
        host.attribute(r#"[i8, "x", unit, [1]]"#)
    );
    Ok(())
}

#[test]
fn a_value_that_does_not_suit_is_refused() {
    let host = host_of(attributes::I8);
    assert_has(
        &refusal(of(&host, 256), ErrorKind::InvalidIr),
        "does not fit 'i8'",
    );
    refusal(of(&host, "eight"), ErrorKind::InvalidIr);
    refusal(
        host.context.get_type_with("t.of", (1, 2)),
        ErrorKind::InvalidIr,
    );
    refusal(of(&host, [None::<i8>]), ErrorKind::InvalidArgument);
    refusal(
        of(&host, Host::new().r#type("i8")),
        ErrorKind::InvalidArgument,
    );
    refusal(
        host.context.get_attribute_with("t.of", ()),
        ErrorKind::NotFound,
    );

    let deep = (0..100).fold(ParameterList::new(), |inner, _| (inner,).into());
    assert_has(
        &refusal(of(&host, deep), ErrorKind::InvalidArgument),
        "64 deep",
    );
    assert_eq!(host.diagnostics(), "");
}

#[test]
fn reading_neither_rounds_nor_truncates_nor_guesses() -> Result<()> {
    let host = host_of(attributes::ANY);
    let wrong = ErrorKind::InvalidArgument;
    assert_has(
        &refusal(of(&host, 300)?.read::<u8>("p"), wrong),
        "fits `u8`",
    );
    refusal(
        of(&host, host.attribute("-1 : si8"))?.read::<u64>("p"),
        wrong,
    );
    refusal(of(&host, 0.1)?.read::<f32>("p"), wrong);
    refusal(of(&host, 1)?.read::<&str>("p"), wrong);
    refusal(of(&host, 1)?.read::<Vec<i64>>("p"), wrong);
    refusal(of(&host, [1])?.read::<i64>("p"), wrong);
    refusal(
        of(&host, host.attribute("array<f64: 1.0>"))?.read::<f64>("p"),
        wrong,
    );
    refusal(of(&host, [[1]])?.read::<Vec<Vec<Type>>>("p"), wrong);
    refusal(
        of(&host, host.attribute(r#""\FF""#))?.read::<&str>("p"),
        wrong,
    );
    refusal(of(&host, 1)?.read::<Option<i64>>("q"), ErrorKind::NotFound);
    Ok(())
}

#[test]
fn every_reader_copes_with_an_absent_parameter() -> Result<()> {
    let host = host_of(attributes::I64);
    let absent = of(&host, None::<i64>)?;
    assert_eq!(
        Some(absent),
        host.context.get_type_with("t.of", ())?.parameters()
    );
    assert_eq!(
        (absent.optional("p"), absent.int(0), absent.r#type("p")),
        (None, None, None)
    );
    assert_eq!((absent.all().len(), absent.all_optional().len()), (0, 1));
    assert_eq!(absent.read::<Option<Vec<i64>>>("p")?, None);
    assert_eq!(absent.read::<Vec<i64>>("p")?, []);
    refusal(absent.read::<i64>("p"), ErrorKind::NotFound);

    let copy = ParameterList::from_iter(absent.all_optional());
    assert_eq!(
        host.context.get_type_with("t.of", copy)?,
        host.r#type("!t.of")
    );
    Ok(())
}

#[test]
#[should_panic = "parameter 'p' is absent"]
fn get_panics_for_an_absent_parameter() {
    of(&host_of(attributes::I64), None::<i64>).unwrap().get("p");
}

#[test]
#[should_panic = "there is no parameter #1"]
fn an_undeclared_parameter_is_not_merely_absent() {
    of(&host_of(attributes::I64), 1).unwrap().optional(1);
}

#[derive(Debug, PartialEq)]
struct Bytes(u32);

impl ToParameter<'_> for Bytes {
    fn append_to(&self, list: &mut ParameterList) {
        list.push(self.0 * 8);
    }
}

impl FromParameter<'_> for Bytes {
    fn from_parameter(parameter: Parameter) -> Result<Self> {
        parameter.read().map(|bits: u32| Self(bits / 8))
    }
}

#[test]
fn a_users_type_converts_through_a_simpler_one() {
    assert_kept! {
        attributes::DENSE_I32_ARRAY, [Bytes(2)] => Vec<Bytes>, "array<i32: 16>";
    }
}
