// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Parts by their declared indices.

use crate::support::*;

fn gather() -> Op {
    Op::new("gather")
        .variadic_operand("items", ANY)
        .optional_operand("mask", ANY)
        .operand("fallback", ANY)
        .variadic_result("values", ANY)
        .result("last", ANY)
        .optional_attribute("label", attributes::STRING)
        .optional_attribute_with_default("stride", attributes::I64, "1 : i64")
        .traits([Trait::AttrSizedOperandSegments])
}

const SOURCE: &str = "func.func @f(%a: i8, %b: i16, %c: i32) { return }";

fn arguments<'a>(module: &'a Module) -> [ValueView<'a>; 3] {
    let body = find(module, "func.return").block().unwrap();
    [0, 1, 2].map(|index| body.argument(index))
}

#[test]
fn an_op_is_built_and_read_by_index() -> Result<()> {
    let host = Host::with([gather()]);
    let module = host.parse(SOURCE);
    let [a, b, c] = arguments(&module);
    let place = module.before(find(&module, "func.return"))?;
    let op = (place.builder().op("t.gather"))
        .declared_operands(2, [c])
        .declared_operands(0, [a])
        .named_operand("items", b)
        .declared_results(1, [c.r#type()])
        .declared_results(0, [a.r#type(), b.r#type()])
        .declared_attribute(0, host.attribute(r#""all""#))
        .build()?;
    host.expect(module.verify());

    assert!(op.declared_operands(0)?.eq([a, b]));
    assert_eq!(op.declared_operands(1)?.len(), 0);
    assert!(op.declared_operands(2)?.eq([c]));
    assert!(op.declared_results(0)?.eq(op.results().take(2)));
    assert!(
        op.declared_results(1)?
            .map(ValueView::r#type)
            .eq([c.r#type()])
    );
    assert_eq!(op.declared_attribute(0)?, Some(host.attribute(r#""all""#)));
    assert_eq!(op.declared_attribute(1)?.and_then(int_value), Some(1));

    module.edit(op)?.remove_attribute("label");
    assert_eq!(op.declared_attribute(0)?, None);
    Ok(())
}

#[test]
fn regions_and_successors_are_read_by_index() -> Result<()> {
    let fork = Op::new("fork").region("first").variadic_region("others");
    let fork = fork.successor("next").variadic_successor("cases");
    let host = Host::with([fork.traits([Trait::Terminator])]);
    let module = host.parse(
        r#"func.func @f() {
             "t.fork"()[^a, ^b, ^a] ({}, {}, {}) : () -> ()
           ^a: return
           ^b: return
           }"#,
    );
    let op = find(&module, "t.fork");
    assert!(op.declared_regions(0)?.eq([op.region(0)]));
    assert!(op.declared_regions(1)?.eq(op.regions().skip(1)));
    assert!(op.declared_successors(0)?.eq([op.successor(0)]));
    assert!(op.declared_successors(1)?.eq(op.successors().skip(1)));
    Ok(())
}

#[test]
fn inference_reads_by_index() -> Result<()> {
    let host = Host::with([gather().infer_result_types(|op| {
        assert_eq!(op.declared_attribute(0)?, None);
        assert_eq!(op.declared_attribute(1)?.and_then(int_value), Some(1));
        assert!(op.declared_operands(3).is_err() && op.declared_attribute(2).is_err());
        let values = op
            .declared_operands(0)?
            .rev()
            .chain(op.declared_operands(2)?);
        Ok(values.map(ValueView::r#type).collect())
    })]);
    let module = host.parse(SOURCE);
    let [a, b, c] = arguments(&module);
    let place = module.before(find(&module, "func.return"))?;
    let state = place.builder().op("t.gather").declared_operands(0, [a, b]);
    let op = state
        .declared_operands(1, [a])
        .declared_operands(2, [c])
        .build()?;
    assert_has(&op.to_string(), "-> (i16, i8, i32)");
    Ok(())
}

#[test]
fn an_index_that_is_not_declared_is_an_error() -> Result<()> {
    let host = Host::with([unary("op")]);
    let module = host.parse(r#"%x = arith.constant true  %y = "t.op"(%x) : (i1) -> i1"#);
    let (stock, op) = (find(&module, "arith.constant"), find(&module, "t.op"));
    assert!(stock.declared_results(1).is_err() && stock.declared_attribute(1).is_err());
    assert!(op.declared_operands(1).is_err() && op.declared_attribute(0).is_err());
    assert!(op.declared_regions(usize::MAX).is_err());

    let place = module.before(op)?;
    let state = || place.builder().op("t.op");
    assert!(
        state()
            .declared_operands(1, stock.results())
            .build()
            .is_err()
    );
    assert!(
        state()
            .declared_results(1, [host.r#type("i1")])
            .build()
            .is_err()
    );
    assert!(
        state()
            .declared_attribute(0, host.attribute("1"))
            .build()
            .is_err()
    );
    assert_eq!(find_all(&module, "t.op").len(), 1);
    Ok(())
}
