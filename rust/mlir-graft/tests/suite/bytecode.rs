// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Bytecode with our ops is readable by tools that lack the dialect.

use crate::support::*;
use melior::ir::operation::OperationLike;
use std::{
    io::Write,
    process::{Command, Stdio},
};

fn through_stock_opt(bytecode: &[u8]) -> Vec<u8> {
    let mut tool = Command::new(stock_tool("mlir-opt"))
        .args(["--allow-unregistered-dialect", "--emit-bytecode"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    tool.stdin.take().unwrap().write_all(bytecode).unwrap();
    let output = tool.wait_with_output().unwrap();
    assert!(output.status.success());
    output.stdout
}

#[test]
fn bytecode_goes_to_stock_opt_and_back_unchanged() {
    let host = Host::with([Op::new("op")
        .variadic_operand("first", ANY)
        .variadic_operand("second", ANY)
        .attribute("label", attributes::STRING)
        .attribute_with_default("weight", attributes::I64, "3 : i64")
        .traits([Trait::AttrSizedOperandSegments])]);
    let module = host.parse(
        r#"%x = arith.constant 1 : i32
           "t.op"(%x, %x, %x) <{label = "é", operandSegmentSizes = array<i32: 1, 2>}> {loose}
             : (i32, i32, i32) -> ()"#,
    );
    let returned = through_stock_opt(&module.as_operation().write_bytecode());
    assert!(returned.starts_with(b"ML\xefR"));

    let back = host.expect(host.context.parse_module(returned));
    assert_eq!(text(&back), text(&module));
    assert_has(&text(&back), "weight = 3 : i64}> {loose}");
}
