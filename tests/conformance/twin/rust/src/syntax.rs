// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! A custom directive, a type and an attribute.

use mlir_graft::{Kind, Op, Parser, Printer, Result, Trait, attributes, types};

pub fn op() -> Op {
    Op::new("test.format_custom_directive_operands")
        .operand("operand", types::I64)
        .optional_operand("optOperand", types::I64)
        .variadic_operand("varOperands", types::I64)
        .traits([Trait::AttrSizedOperandSegments])
        .format("custom<Operands>($operand, $optOperand, $varOperands) attr-dict")
        .directive("Operands", parse_operands, print_operands)
}

fn parse_operands(parser: Parser) -> Result<()> {
    let operand = |slot| {
        parser
            .value_name()
            .map(|name| parser.argument(slot).add_operand(name))
    };
    operand(0)?;
    if parser.optional_token(",")? {
        operand(1)?;
    }
    parser.token("->")?;
    parser.list("(", ")", || operand(2)).map(drop)
}

fn print_operands(printer: Printer) {
    let values = |slot| printer.argument(slot).values();
    printer
        .list(values(0).chain(values(1)), Printer::value)
        .text(" -> (")
        .list(values(2), Printer::value)
        .text(")");
}

pub fn integer_type() -> Kind {
    let signedness = attributes::int_enum(32, [("none", 0), ("signed", 1), ("unsigned", 2)]);
    Kind::new("test.int")
        .parameter("signedness", signedness)
        .parameter("width", attributes::I32.non_negative())
}

pub fn compound_attribute() -> Kind {
    Kind::new("test.cmpnd_a")
        .parameter("width", attributes::I32)
        .type_parameter("type", types::ANY)
        .parameter(
            "numbers",
            attributes::array_of(attributes::I32).min_count(1),
        )
}
