// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Twins of ops that hold regions or end blocks.

use mlir_graft::{
    Op, Parser, Printer, Result, Speculatability, Trait,
    melior::ir::Type,
    types::{ANY, I32, INDEX},
};

pub fn ops() -> Vec<Op> {
    vec![
        with_body("test.recursively_speculatable_op")
            .result("result", I32)
            .speculatability(Speculatability::RecursivelySpeculatable)
            .recursive_memory_effects(),
        Op::new("test.region_yield")
            .operand("result", ANY)
            .format("$result `:` type($result) attr-dict")
            .traits([Trait::Terminator])
            .pure(),
        with_body("test.single_no_terminator_op")
            .traits([Trait::SingleBlock, Trait::NoTerminator])
            .format("attr-dict `:` $body")
            .graph_region("body"),
        with_body("test.isolated_region")
            .operand("input", INDEX)
            .traits([Trait::IsolatedFromAbove])
            .syntax(parse_isolated, print_isolated),
    ]
}

fn parse_isolated(parser: Parser) -> Result<()> {
    let input = parser.value_name()?;
    parser.part("input").add_operand(input);
    parser.region(
        parser.part("body"),
        &[(input, Type::index(parser.context()))],
    )
}

fn print_isolated(printer: Printer) {
    let (input, body) = (
        printer.operation().operand("input"),
        printer.operation().region("body"),
    );
    printer
        .text(" ")
        .value(input)
        .shadow_entry_arguments(body, [input])
        .text(" ")
        .region_without_entry_arguments(body);
}

fn with_body(name: &str) -> Op {
    Op::new(name).region("body").block_count("body", 1..=1)
}
