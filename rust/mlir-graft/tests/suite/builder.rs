// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Creating ops by name.

use crate::support::*;
use melior::ir::{Location, attribute::IntegerAttribute};

fn start<'a>(host: &'a Host, module: &'a Module) -> InsertionPoint<'a> {
    InsertionPoint::at_end(module.body(), Location::unknown(&host.context))
}

#[test]
fn named_parts_get_their_segment_sizes() -> Result<()> {
    let host = Host::with([Op::new("op")
        .variadic_operand("first", ANY)
        .variadic_operand("second", ANY)
        .attribute("label", attributes::STRING)
        .result("output", ANY)
        .traits([Trait::AttrSizedOperandSegments])]);
    let module = host.parse("");
    let point = start(&host, &module);
    let builder = point.builder();
    let (one, two) = (builder.index(1)?, builder.index(2)?);
    let op = builder
        .op("t.op")
        .named_operand("second", two)
        .named_operand("first", one)
        .named_operand("second", one)
        .attribute("label", host.attribute("\"a\""))
        .named_result("output", host.r#type("f32"))
        .build()?;

    assert_eq!(op.operands().collect::<Vec<_>>(), [one, two, one]);
    assert_has(&text(&module), "operandSegmentSizes = array<i32: 1, 2>");
    module.verify()
}

#[test]
fn result_types_are_inferred_and_locations_chosen() -> Result<()> {
    let host = Host::with([]);
    let module = host.parse("");
    let point = start(&host, &module);
    let here = Location::new(&host.context, "here", 1, 1);
    let builder = point.builder().at(here);
    let one = builder.constant(IntegerAttribute::new(host.r#type("i8"), 1))?;
    let sum = builder.op("arith.addi").operands([one, one]).build()?;
    assert_eq!(
        (sum.result(0).r#type(), sum.location()),
        (one.r#type(), here)
    );
    Ok(())
}

#[test]
fn regions_are_filled_and_building_goes_on_after_the_op() -> Result<()> {
    let host = Host::with([]);
    host.context.get_or_load_dialect("scf");
    let module = host.parse("");
    let point = start(&host, &module);
    let builder = point.builder();
    let yes = builder.constant(host.attribute("true"))?;
    let bound = builder.index(4)?;
    builder
        .op("scf.for")
        .operands([bound; 3])
        .region([bound.r#type()], |builder, block| {
            let counter = block.arguments().next().unwrap();
            builder
                .op("scf.if")
                .operands([yes])
                .results([])
                .region([], |builder, _| builder.op("scf.yield").build().map(drop))
                .empty_region()
                .build()?;
            builder
                .op("arith.addi")
                .operands([counter, bound])
                .build()?;
            builder.op("scf.yield").build().map(drop)
        })
        .build()?;
    let last = builder.index(5)?;

    assert_eq!(holder(&module, "arith.addi"), "scf.for");
    assert_eq!(last.defining_op().unwrap().parent(), Some(module.view()));
    host.expect(module.verify());
    Ok(())
}

#[test]
fn mistakes_are_errors_and_build_nothing() {
    let host = Host::with([unary("op")]);
    let module = host.parse("");
    let point = start(&host, &module);
    let builder = point.builder();
    let one = builder.index(1).unwrap();
    let before = text(&module);

    assert_has(
        &builder.op("t.absent").build().unwrap_err().to_string(),
        "t.absent",
    );
    assert_has(
        &builder
            .op("t.op")
            .named_operand("absent", one)
            .build()
            .unwrap_err()
            .to_string(),
        "absent",
    );
    refusal(builder.dim(one, 0), ErrorKind::InvalidArgument);
    drop(builder.op("t.op").operands([one]));
    assert_eq!(text(&module), before);
}

#[test]
fn a_block_that_no_op_holds_is_built_in() -> Result<()> {
    use melior::ir::{Block, Region, RegionLike};

    let host = Host::with([]);
    let region = Region::new();
    let block = region.append_block(Block::new(&[]));
    let place = InsertionPoint::at_end(block, Location::unknown(&host.context));
    let seven = place.builder().index(7)?;
    let sum = place
        .builder()
        .op("arith.addi")
        .operands([seven; 2])
        .build()?;
    assert_eq!(sum.block(), Some(block.into()));
    assert_eq!(sum.operand(0).constant_int(), Some(7));
    assert!(sum.is_speculatable()?);
    host.context.take_failure()
}
