// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What `Bits.td` leaves to C++.

use mlir_graft::{
    Constants, Dialect, Fold, OperationView, Parser, Printer, Rejection, Result, TableGen, Verdict,
    int_value,
    melior::ir::{Type, r#type::IntegerType},
    numbers,
};
use std::path::Path;

pub fn dialect(file: &Path) -> Result<Dialect> {
    Ok(Dialect::new("bits")
        .import_tablegen(&TableGen::new().file(file)?)?
        .fill_type_predicate("predicate:Bits_IsWord", is_word)
        .fill_directive("directive:Direction", parse_direction, print_direction)
        .fill_op("bits.constant:folder", |op| op.constant_value("value"))
        .fill_op("bits.rotate:verifier", |op| op.verifier(verify_rotate))
        .fill_op("bits.rotate:folder", |op| op.folder(fold_rotate))
        .fill_op("bits.rotate:Costed", |op| op.implement::<dyn Costed>(Once))
        .fill_op("bits.swap_bytes:Costed", |op| {
            op.implement::<dyn Costed>(PerByte)
        })
        .materialize_constants(|builder, value, _type| {
            let constant = builder.op("bits.constant").attribute("value", value);
            constant.build_value().map(Some)
        })
        .refuse_open_holes())
}

fn is_word(r#type: Type) -> bool {
    IntegerType::try_from(r#type).is_ok_and(|word| {
        word.is_signless() && (8..=64).contains(&word.width()) && word.width() % 8 == 0
    })
}

fn parse_direction(parser: Parser) -> Result<()> {
    let is_left = parser.optional_token("left")?;
    if !is_left {
        parser.token("right")?;
    }
    let place = parser.location();
    let Ok(count @ 0..) = i32::try_from(parser.integer()?) else {
        return Err(parser.error_at(place, "expected a count of bits"));
    };
    let amount = if is_left { count } else { -count };
    let amount = numbers::integer(IntegerType::new(parser.context(), 32), amount)?;
    parser.argument(0).set_attribute(amount);
    Ok(())
}

fn print_direction(printer: Printer) {
    let amount = printer.argument(0).attribute().and_then(int_value);
    let amount = amount.expect("only a valid op has its own syntax");
    let direction = if amount < 0 { "right " } else { "left " };
    printer.text(direction).integer(amount.abs());
}

fn verify_rotate(op: OperationView) -> Verdict {
    let width = width(op);
    if amount(op).abs() >= width {
        let message = format!("must rotate by less than {width} bits");
        return Err(Rejection::new(message));
    }
    Ok(())
}

fn fold_rotate<'a>(op: OperationView<'a>, constants: Constants<'a>) -> Result<Fold<'a>> {
    if amount(op) == 0 {
        return Ok(Fold::value(op.operand("input")));
    }
    let Some(input) = constants.int("input") else {
        return Ok(Fold::Declined);
    };
    let width = width(op);
    let left = amount(op).rem_euclid(width);
    let word = input.cast_unsigned() & (u64::MAX >> (64 - width));
    let rotated = word << left | word >> (width - left);
    numbers::wrapping_integer(op.result(0).r#type(), rotated).map(Fold::constant)
}

pub trait Costed: Send + Sync {
    fn cycles(&self, op: OperationView) -> i64;
}
mlir_graft::interface!(Costed: "bits.Costed" for ops);

struct Once;
impl Costed for Once {
    fn cycles(&self, _: OperationView) -> i64 {
        1
    }
}

struct PerByte;
impl Costed for PerByte {
    fn cycles(&self, op: OperationView) -> i64 {
        width(op) / 8
    }
}

fn width(op: OperationView) -> i64 {
    let word = IntegerType::try_from(op.result(0).r#type());
    word.expect("the result is a word").width().into()
}

fn amount(op: OperationView) -> i64 {
    op.int_attribute("amount").expect("it is required")
}
