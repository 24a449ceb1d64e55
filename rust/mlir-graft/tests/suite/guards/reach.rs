// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! A pass on one function cannot touch another, where a thread may be at work.

use crate::support::*;
use melior::dialect::{arith, func};

const SOURCE: &str = "
    func.func @first(%x: i32) -> i32 {
      %square = arith.muli %x, %x : i32
      return %square : i32
    }
    func.func @second(%x: i32) -> i32 {
      %square = arith.muli %x, %x : i32
      return %square : i32
    }";

fn body(function: OperationView) -> BlockView {
    function.region(0).entry_block().unwrap()
}

/// Tries each kind of change on the function beside `own`.
fn trespass<'a>(own: OperationView<'a>, rewriter: Rewriter<'a>) {
    let mut functions = own.block().unwrap().operations();
    let other = functions.find(|function| *function != own).unwrap();
    let [mine, theirs] = [own, other].map(|function| body(function).operations().next().unwrap());
    let (x, y) = (mine.operand(0), theirs.operand(0));
    let unit = Attribute::unit(own.context());

    rewriter.point_before(mine).unwrap();
    let mut outcomes = vec![
        rewriter.set_attribute(other, "t.mark", unit),
        rewriter.set_attribute(own.parent().unwrap(), "t.mark", unit),
        rewriter.remove_attribute(other, "sym_name"),
        rewriter.set_type(y, Type::index(own.context())),
        rewriter.set_operand(theirs, 0, x),
        rewriter.set_operand(mine, 0, y),
        rewriter.replace_all_uses(y, x),
        rewriter.replace_all_uses(x, y),
        rewriter.replace(theirs, [y]),
        rewriter.erase(other),
        rewriter.erase(own),
        rewriter.move_op(theirs),
        rewriter.move_region(other.region(0), own.region(0)),
        rewriter.move_region(own.region(0), other.region(0)),
        rewriter.inline_block(body(other), &[x]),
        rewriter.append_block(other.region(0), &[]).map(drop),
        rewriter.op("arith.addi").operands([x, y]).build().map(drop),
        rewriter
            .insert_with([x, y], |[x, y]| arith::addi(x, y, own.location()))
            .map(drop),
    ];
    rewriter.point_before(theirs).unwrap();
    outcomes.extend([rewriter.index(0).map(drop), rewriter.move_op(mine)]);
    outcomes.push(
        rewriter
            .insert(func::r#return(&[], own.location()))
            .map(drop),
    );

    for (index, outcome) in outcomes.into_iter().enumerate() {
        let kind = outcome.map_err(|error| error.kind());
        assert_eq!(kind, Err(ErrorKind::InvalidArgument), "change #{index}");
    }
}

#[track_caller]
fn assert_unchanged_by(host: &Host, source: &str, pipeline: &str) {
    assert_eq!(host.optimize(source, pipeline), text(&host.parse(source)));
}

#[test]
fn a_pass_is_refused_every_change_to_a_sibling() -> Result<()> {
    Pass::new("t-trespass", "", |function, _| {
        Ok(function.rewrite(|own, rewriter| {
            trespass(own, rewriter);
            Ok(())
        })?)
    })
    .register()?;
    assert_unchanged_by(&Host::new(), SOURCE, "func.func(t-trespass)");
    Ok(())
}

#[test]
fn so_is_a_pattern_under_a_stock_pass() {
    let host = Host::with([Op::new("intruder").canonicalization(|op, rewriter| {
        trespass(op.parent().unwrap(), rewriter);
        Ok(())
    })]);
    let source = SOURCE.replace("return", r#""t.intruder"() : () -> ()  return"#);
    assert_unchanged_by(&host, &source, "func.func(canonicalize)");
}
