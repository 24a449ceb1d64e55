// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Reading and writing the earlier versions of a dialect.

use crate::support::*;
use melior::ir::{BytecodeWriterConfig, operation::OperationLike};
use std::{
    collections::BTreeMap,
    panic::{self, AssertUnwindSafe},
};

/// Version 2 says `size` for `length`, and has `t.hint`.
fn release(size: &str) -> Dialect {
    let reserve = Op::new("reserve")
        .attribute(size, attributes::I64)
        .result("block", ANY);
    dialect([reserve]).type_kind(Kind::new("block").parameter(size, attributes::I64))
}

fn first() -> Host {
    Host::with_dialect(&release("length").version(1, Upgrade::new()))
}

fn rename<'a>(
    entries: &mut BTreeMap<&'a str, Attribute<'a>>,
    from: &str,
    to: &'a str,
) -> Verdict<'a> {
    let value = entries
        .remove(from)
        .ok_or_else(|| Rejection::new("has no size"))?;
    entries.insert(to, value);
    Ok(())
}

fn second(downgrade: Downgrade) -> Host {
    let upgrade = Upgrade::new()
        .attributes(|_, op| rename(&mut op.attributes, "length", "size"))
        .parameters(|version, kind| {
            assert_eq!((version, kind.name), (1, "!t.block"));
            rename(&mut kind.parameters, "length", "size")
        });
    Host::with_dialect(
        &release("size")
            .op(Op::new("hint"))
            .version(2, upgrade)
            .downgrade(1, downgrade),
    )
}

const OLD: &str = r#"%0 = "t.reserve"() <{length = 3 : i64}> : () -> !t.block<4>"#;
const NEW: &str = r#"%0 = "t.reserve"() <{size = 3 : i64}> : () -> !t.block<4>"#;

#[test]
fn an_upgrade_runs_for_every_format_of_mlir() -> Result<()> {
    let (writer, reader) = (first(), second(Downgrade::new()));
    for format in 1..=6 {
        let config = BytecodeWriterConfig::new();
        config.set_desired_emit_version(format);
        let file = writer
            .parse(OLD)
            .as_operation()
            .write_bytecode_with_config(&config)?;
        assert_has(
            &text(&reader.expect(reader.context.parse_module(file))),
            NEW,
        );
    }
    Ok(())
}

#[test]
fn an_upgrade_gives_a_new_operand_its_segment() -> Result<()> {
    let copy = || {
        Op::new("copy")
            .variadic_operand("from", ANY)
            .variadic_operand("to", ANY)
            .traits([Trait::AttrSizedOperandSegments])
    };
    let writer = Host::with_dialect(&dialect([copy()]).version(1, Upgrade::new()));
    let file = writer
        .parse(r#""t.copy"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> ()"#)
        .to_bytecode()?;

    let upgrade = Upgrade::new().ir(|_, root| {
        Ok(root.rewrite(|root, rewriter| {
            let sizes = root.context().parse_attribute("array<i32: 0, 0, 0>")?;
            let mut copies = root.walk().filter(|op| op.is("t.copy"));
            copies.try_for_each(|op| rewriter.set_attribute(op, "operandSegmentSizes", sizes))
        })?)
    });
    let reader =
        Host::with_dialect(&dialect([copy().optional_operand("mask", ANY)]).version(2, upgrade));
    assert_has(
        &text(&reader.expect(reader.context.parse_module(file))),
        "array<i32: 0, 0, 0>",
    );
    Ok(())
}

#[test]
fn an_earlier_release_reads_what_is_written_for_it() -> Result<()> {
    let downgrade = Downgrade::new()
        .ir(|_, root| {
            Ok(root.rewrite(|root, rewriter| {
                root.walk()
                    .filter(|op| op.is("t.hint"))
                    .try_for_each(|op| rewriter.erase(op))
            })?)
        })
        .attributes(|_, op| rename(&mut op.attributes, "size", "length"))
        .parameters(|_, kind| rename(&mut kind.parameters, "size", "length"));
    let (writer, reader) = (second(downgrade), first());
    let module = writer.parse(&format!(r#"{NEW} "t.hint"() : () -> ()"#));
    let before = text(&module);

    let file = writer.expect(module.to_bytecode_for(&[("t", 1)]));
    assert_eq!(
        text(&reader.expect(reader.context.parse_module(file))),
        text(&reader.parse(OLD))
    );
    assert_eq!(text(&module), before);
    refusal(
        reader.context.parse_module(module.to_bytecode()?),
        ErrorKind::InvalidIr,
    );
    Ok(())
}

#[test]
fn what_cannot_be_written_is_an_error() {
    let host = second(Downgrade::new().parameters(|_, _| Err(Rejection::new("is too new"))));
    let module = host.parse(NEW);
    for (versions, kind) in [
        (&[("t", 0)][..], ErrorKind::Unsupported),
        (&[("t", usize::MAX)], ErrorKind::Unsupported),
        (&[("arith", 1)], ErrorKind::NotFound),
        (&[("t", 2), ("t", 2)], ErrorKind::InvalidArgument),
        (&[("t", 1)], ErrorKind::InvalidIr),
    ] {
        refusal(module.to_bytecode_for(versions), kind);
    }
    assert_has(&host.diagnostics(), "is too new");
}

#[test]
fn a_panic_in_a_downgrade_reaches_the_caller() {
    fn boom<'a>() -> Verdict<'a> {
        panic::resume_unwind(Box::new(()))
    }
    for downgrade in [
        Downgrade::new().ir(|_, _| boom()),
        Downgrade::new().attributes(|_, _| boom()),
        Downgrade::new().parameters(|_, _| boom()),
    ] {
        let host = second(downgrade);
        let module = host.parse(NEW);
        assert!(
            panic::catch_unwind(AssertUnwindSafe(|| module.to_bytecode_for(&[("t", 1)]))).is_err()
        );
    }
}
