// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Bytecode: in tools that lack the dialect, and across its versions.

use crate::support::*;
use melior::ir::operation::OperationLike;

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
    let returned = run_stock_tool(
        "mlir-opt",
        &["--allow-unregistered-dialect", "--emit-bytecode"],
        &module.as_operation().write_bytecode(),
    );
    assert!(returned.starts_with(b"ML\xefR"));

    let back = host.expect(host.context.parse_module(returned));
    assert_eq!(text(&back), text(&module));
    assert_has(&text(&back), "weight = 3 : i64}> {loose}");
}

fn written_at(version: usize) -> Vec<u8> {
    let ops = [
        Op::new("wait").attribute("seconds", attributes::I64),
        Op::new("nop"),
    ];
    let host = Host::with_dialect(&dialect(ops).version(version, Upgrade::new()));
    host.parse(r#""t.wait"() <{seconds = 2}> : () -> ()  "t.nop"() : () -> ()"#)
        .as_operation()
        .write_bytecode()
}

/// Version 3 counts in milliseconds and has no `t.nop`. It cannot read version 1.
fn reader() -> Host {
    let upgrade = Upgrade::new()
        .attributes(|version, op| {
            if version == 1 {
                return Err(Rejection::new("is too old"));
            }
            if let Some(seconds) = op.attributes.remove("seconds").and_then(int_value) {
                assert_eq!(op.name, "t.wait");
                op.attributes.insert(
                    "milliseconds",
                    op.context.parse_attribute(&(seconds * 1000).to_string())?,
                );
            }
            Ok(())
        })
        .ir(|_, root| {
            Ok(root.rewrite(|root, rewriter| {
                root.walk()
                    .filter(|op| op.is("t.nop"))
                    .try_for_each(|op| rewriter.erase(op))
            })?)
        });
    let ops = [
        Op::new("wait").attribute("milliseconds", attributes::I64),
        Op::new("nop"),
    ];
    Host::with_dialect(&dialect(ops).version(3, upgrade))
}

#[test]
fn an_earlier_version_is_upgraded() {
    let host = reader();
    let upgraded = text(&host.expect(host.context.parse_module(written_at(2))));
    assert_has(&upgraded, "milliseconds = 2000");
    assert_lacks(&upgraded, "t.nop");
}

#[test]
fn other_versions_are_refused() {
    let host = reader();
    for (version, reason) in [(1, "is too old"), (4, "version 4")] {
        refusal(
            host.context.parse_module(written_at(version)),
            ErrorKind::InvalidIr,
        );
        assert_has(&host.diagnostics(), reason);
    }
}
