// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Integers and floats of any width.

use crate::support::*;
use mlir_graft::numbers::*;
use num_bigint::{BigInt, BigUint};

#[test]
fn each_primitive_holds_exactly_its_range() -> Result<()> {
    let host = Host::new();
    let wide = host.r#type("si200");
    let edges = (0..=130).flat_map(|bit| [1, -1].map(|sign| BigInt::from(sign) << bit));
    for number in edges.flat_map(|edge: BigInt| [&edge - 1, &edge + 1, edge]) {
        let attribute = host.attribute(&format!("{number} : si200"));
        assert_eq!(integer(wide, number.clone())?, attribute);
        macro_rules! check {
            ($($type:ty),*) => {$(
                let expected = <$type>::try_from(&number).ok();
                assert_eq!(integer_value::<$type>(attribute), expected, "{number}");
                assert!(expected.is_none_or(|fits| integer(wide, fits).unwrap() == attribute));
            )*};
        }
        check!(
            i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, BigUint
        );
        assert_eq!(integer_value(attribute), Some(number));
    }
    Ok(())
}

#[test]
fn a_signless_integer_is_read_with_the_readers_sign() -> Result<()> {
    let host = Host::new();
    let ones = integer(host.r#type("vector<2xi8>"), 255)?;
    assert_eq!(ones, host.attribute("dense<-1> : vector<2xi8>"));
    assert_eq!(
        (integer_value(ones), integer_value(ones)),
        (Some(-1_i32), Some(255_u32))
    );
    assert_eq!(
        wrapping_integer(host.r#type("ui8"), -1)?,
        host.attribute("255 : ui8")
    );
    Ok(())
}

#[test]
fn a_float_keeps_all_its_bits_and_digits() -> Result<()> {
    let host = Host::new();
    for name in [
        "f4E2M1FN", "f8E5M2", "bf16", "f16", "tf32", "f32", "f64", "f80", "f128",
    ] {
        let r#type = host.r#type(name);
        let number = float_from_decimal(r#type, "-1.1")?;
        assert_eq!(
            float_from_bits(r#type, float_bits::<u128>(number).unwrap())?,
            number
        );
        assert_eq!(
            float_from_decimal(r#type, &float_decimal(number).unwrap())?,
            number
        );
        assert_eq!(
            float_value(number).is_some(),
            !["f80", "f128"].contains(&name)
        );
    }
    let nan = float_from_bits(host.r#type("f32"), 0xffc0_0001_u32)?;
    assert_eq!(float_bits(nan), Some(0xffc0_0001_u32));
    assert_eq!((float_bits::<i32>(nan), float_decimal(nan)), (None, None));
    Ok(())
}

#[test]
fn what_a_type_cannot_hold_is_refused() {
    let host = Host::new();
    for outcome in [
        integer(host.r#type("si8"), 128),
        integer(host.r#type("ui8"), -1),
        integer(host.r#type("f32"), 1),
        wrapping_integer(host.r#type("tensor<?xi8>"), 1),
        float_from_bits(host.r#type("f16"), 0x1_0000),
        float_from_bits(host.r#type("f32"), -1),
        float_from_bits(host.r#type("i32"), 1),
        float_from_decimal(host.r#type("f16"), "1e9"),
        float_from_decimal(host.r#type("f16"), "one"),
    ] {
        refusal(outcome, ErrorKind::InvalidArgument);
    }
    let unit = host.attribute("unit");
    assert_eq!(
        (integer_value::<u8>(unit), float_bits::<u8>(unit)),
        (None, None)
    );
    assert_eq!((float_value(unit), float_decimal(unit)), (None, None));
}

#[test]
fn an_i128_product_folds_and_wraps() {
    let mul = Op::new("mul")
        .operand("lhs", ANY)
        .operand("rhs", ANY)
        .result("product", ANY)
        .all_types_match(["lhs", "rhs", "product"])
        .format("operands attr-dict `:` type($product)")
        .pure()
        .folder(|op, constants| {
            let Some(lhs) = constants.integer::<BigInt>("lhs") else {
                return Ok(Fold::Declined);
            };
            let Some(rhs) = constants.integer::<i128>("rhs") else {
                return Ok(Fold::Declined);
            };
            wrapping_integer(op.result(0).r#type(), lhs * rhs).map(Fold::constant)
        });
    let (lhs, rhs) = (i128::MAX / 3, -(1_i128 << 70) - 9);
    let output = Host::with_dialect(&dialect([mul]).stock_constants()).optimize(
        &format!(
            "func.func @f() -> i128 {{
               %a = arith.constant {lhs} : i128
               %b = arith.constant {rhs} : i128
               %c = t.mul %a, %b : i128
               return %c : i128
             }}"
        ),
        "canonicalize",
    );
    assert_has(
        &output,
        &format!("arith.constant {} : i128", lhs.wrapping_mul(rhs)),
    );
}

/// `t.range 1 [to 2] [by 0.5]`, in `u128`, `BigInt` and `f128`.
fn range() -> Op {
    Op::new("range")
        .attribute("from", attributes::unsigned_integer(128))
        .optional_attribute("to", attributes::signed_integer(256))
        .optional_attribute("by", attributes::F128)
        .syntax(
            |parser| {
                let r#type = |text| parser.context().parse_type(text);
                parser
                    .part("from")
                    .set_attribute(integer(r#type("ui128")?, parser.wide_integer::<u128>()?)?);
                if let Some(to) = parser.optional_wide_integer::<BigInt>()? {
                    parser
                        .part("to")
                        .set_attribute(integer(r#type("si256")?, to)?);
                }
                if parser.optional_token("by")? {
                    parser
                        .part("by")
                        .set_attribute(parser.number(r#type("f128")?)?);
                }
                Ok(())
            },
            |printer| {
                for bound in ["from", "to"]
                    .iter()
                    .filter_map(|name| printer.part(name).attribute())
                {
                    printer
                        .text(" ")
                        .wide_integer(integer_value::<BigInt>(bound).unwrap());
                }
                if let Some(step) = printer.part("by").attribute() {
                    printer.text(" by ").number(step);
                }
            },
        )
}

#[test]
fn hand_written_syntax_is_exact() -> Result<()> {
    let host = Host::with([range()]);
    host.assert_round_trip(&format!(
        "t.range {} {}",
        u128::MAX,
        BigInt::from(-7) << 200
    ));
    let module = host.parse("t.range 0 by 0.1");
    let tenth = float_from_decimal(host.r#type("f128"), "0.1")?;
    assert_eq!(find(&module, "t.range").attribute("by"), Some(tenth));
    host.assert_reads_back(&module);

    assert_has(
        &host.reject("t.range -1"),
        ":1:9): custom op 't.range' integer value out of range",
    );
    host.reject("t.range 0 by x");
    Ok(())
}

#[test]
fn a_number_may_be_optional_and_needs_a_numbers_type() {
    let scaled = |name, r#type: &'static str| {
        Kind::new(name)
            .optional_parameter("by", attributes::ANY)
            .syntax(
                move |parser| {
                    parser.token("<")?;
                    if let Some(by) =
                        parser.optional_number(parser.context().parse_type(r#type)?)?
                    {
                        parser.part("by").set_attribute(by);
                    }
                    parser.token(">")
                },
                |printer| {
                    printer
                        .text("<")
                        .list(printer.part("by").attribute(), Printer::number)
                        .text(">");
                },
            )
    };
    let host = Host::with_dialect(
        &dialect([])
            .type_kind(scaled("good", "ui8"))
            .type_kind(scaled("bad", "none")),
    );
    host.assert_round_trip("func.func private @f(!t.good<200>, !t.good<>)");
    refusal(
        host.context.parse_type("!t.good<256>"),
        ErrorKind::InvalidIr,
    );
    refusal(
        host.context.parse_type("!t.bad<1>"),
        ErrorKind::CallbackFailed,
    );
}
