// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Ops that melior has built.

use crate::support::*;
use melior::{
    dialect::{arith, cf, func, scf},
    ir::{
        Block, BlockLike, Location, Operation, Region, RegionLike,
        operation::{OperationBuilder, OperationLike},
    },
};

const SOURCE: &str = r#"
    func.func @f(%c: i1, %x: i32) -> i32 {
      %y = "t.twice"(%x) : (i32) -> i32
      return %y : i32
    }"#;

fn host() -> Host {
    let host = Host::with([unary("twice")]);
    host.context.get_or_load_dialect("cf");
    host.context.get_or_load_dialect("scf");
    host
}

fn region(op: Operation) -> Region {
    let (region, block) = (Region::new(), Block::new(&[]));
    block.append_operation(op);
    region.append_block(block);
    region
}

fn rewritten(pattern: for<'a> fn(OperationView<'a>, Rewriter<'a>) -> Result<()>) -> Result<String> {
    let host = host();
    let mut module = host.parse(SOURCE);
    let before = text(&module);
    let outcome = module
        .view_mut()
        .apply_greedily(&PatternSet::new().add("t.twice", pattern));
    assert!(outcome.is_ok() || text(&module) == before);
    module.verify()?;
    outcome.map(|_| text(&module))
}

#[test]
fn a_pattern_inserts_with_and_without_operands() -> Result<()> {
    let output = rewritten(|op, rewriter| {
        let (context, location) = (op.context(), op.location());
        let three = arith::constant(context, context.parse_attribute("3 : i32")?, location);
        let three = rewriter.insert(three)?.result(0);
        let product = rewriter.insert_with([op.operand(0), three], |[x, three]| {
            arith::muli(x, three, location)
        })?;
        rewriter.replace(op, product.results())
    })?;
    assert_has(&output, "arith.muli %arg1, %c3_i32");
    run_stock_tool("mlir-opt", &[], output.as_bytes());
    Ok(())
}

#[test]
fn regions_use_the_real_values_in_a_conversion() -> Result<()> {
    let host = host();
    let mut module = host.parse(SOURCE);
    let lowering = Conversion::new().legal("scf").illegal("t");
    let lowering = lowering.pattern("t.twice", |op, operands, rewriter| {
        let (location, x) = (op.location(), operands.operand(0));
        let condition = op.block().unwrap().argument(0);
        let choice = rewriter.insert_with([condition, x], |[condition, given]| {
            let [yes, no] = [(); 2].map(|()| region(scf::r#yield(&[given], location)));
            scf::r#if(condition, &[x.r#type()], yes, no, location)
        })?;
        rewriter.replace(op, choice.results())
    });
    module.view_mut().apply_partial(&lowering)?;
    assert_has(&text(&module), "scf.if %arg0");
    assert_eq!(text(&module).matches("scf.yield %arg1").count(), 2);
    Ok(())
}

#[test]
fn what_a_declining_pattern_inserts_is_removed() -> Result<()> {
    let output = rewritten(|op, rewriter| {
        rewriter.try_insert_with(&[op.operand(0); 3], |given| {
            Ok(arith::divui(given[0], given[2], op.location()))
        })?;
        Ok(())
    })?;
    assert_lacks(&output, "divui");
    Ok(())
}

#[test]
fn an_invalid_op_fails_its_pattern_which_is_undone() {
    let outcome = rewritten(|op, rewriter| {
        let sum = OperationBuilder::new("arith.addi", op.location());
        let sum = rewriter.insert(sum.add_results(&[op.result(0).r#type()]).build()?)?;
        rewriter.replace(op, sum.results())
    });
    assert_has(
        &format!("{:#}", outcome.unwrap_err()),
        "expected 2 operands",
    );
}

#[test]
fn an_invalid_op_elsewhere_fails_queries() -> Result<()> {
    let host = host();
    let module = host.parse(SOURCE);
    let place = module.before(find(&module, "t.twice"))?;
    let bare = OperationBuilder::new("arith.divui", module.view().location()).build()?;
    refusal(
        place.builder().insert(bare)?.is_speculatable(),
        ErrorKind::InvalidIr,
    );
    Ok(())
}

#[test]
fn what_reaches_outside_the_op_is_refused() -> Result<()> {
    let (host, other) = (host(), host());
    let (module, foreign) = (host.parse(SOURCE), other.parse(SOURCE));
    let before = text(&module);
    let op = find(&module, "t.twice");
    let place = module.before(op)?;
    let (builder, location) = (place.builder(), op.location());
    let refused = |outcome, why| assert_has(&refusal(outcome, ErrorKind::InvalidArgument), why);

    let real = op.operand(0).to_melior(module.as_operation()).unwrap();
    refused(
        builder.insert(arith::addi(real, real, location)),
        "operand #0 of 'arith.addi'",
    );
    let hidden = scf::execute_region(&[], region(scf::r#yield(&[real], location)), location);
    refused(builder.insert(hidden), "operand #0 of 'scf.yield'");
    let target = Block::new(&[]);
    refused(
        builder.insert(cf::br(&target, &[], location)),
        "branches to a block outside",
    );

    let abroad = Location::unknown(&other.context);
    refused(
        builder.insert(func::r#return(&[], abroad)),
        "another context",
    );
    let nested = scf::execute_region(&[], region(scf::r#yield(&[], abroad)), location);
    refused(builder.insert(nested), "another context");
    let typed = OperationBuilder::new("t.twice", location).add_results(&[other.r#type("i32")]);
    refused(builder.insert(typed.build()?), "another context");
    let stranger = find(&foreign, "t.twice").operand(0);
    let used = builder.insert_with([stranger], |[x]| func::r#return(&[x], location));
    refused(used, "the builder's context");

    assert_eq!(text(&module), before);
    Ok(())
}

#[test]
fn an_op_that_is_kept_aside_never_holds_a_real_value() -> Result<()> {
    let host = host();
    let mut module = host.parse(SOURCE);
    {
        let op = find(&module, "t.twice");
        let place = module.before(op)?;
        let builder = place.builder();
        let spare = builder.index(1)?;
        let mut kept = None;
        let outcome = builder.try_insert_with(&[spare], |given| {
            kept = Some(arith::addi(given[0], given[0], op.location()));
            Err::<Operation, _>(Error::new("never mind"))
        });
        assert!(outcome.is_err() && !spare.has_uses());

        let kept = kept.unwrap();
        assert!(melior::ir::ValueLike::r#type(&kept.operand(0)?) == spare.r#type());
        assert_has(
            &refusal(builder.insert(kept), ErrorKind::InvalidArgument),
            "stand-ins",
        );
    }
    module.run_pipeline("canonicalize")
}
