// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;
use melior::ir::attribute::IntegerAttribute;

/// `t.var` allocates an `i32` that starts as 42.
pub fn variable() -> Op {
    let allocation = PromotableAllocation::new(|op| {
        Ok(vec![Allocated::new(
            op.result(0),
            op.context().parse_type("i32")?,
        )])
    })
    .default_value(|_, slot, builder| builder.constant(IntegerAttribute::new(slot.r#type(), 42)))
    .on_block_argument(|op, _, _, _| emit_remark(op.location(), "is now an argument"))
    .on_complete(|op, _, _| {
        Ok(if op.has_attribute("keep") {
            Deletion::Keep
        } else {
            Deletion::Delete
        })
    });
    Op::new("var")
        .result("pointer", ANY)
        .promotable_allocation(allocation)
}

pub fn get() -> Op {
    let access = PromotableAccess::new(
        |op, slot| Access {
            loads: op.operand(0) == slot.pointer(),
            stores: false,
        },
        |op, promotion| !op.has_attribute("volatile") && promotion.blocking_uses().eq([0]),
    )
    .remove_uses(|op, promotion, rewriter| {
        rewriter
            .replace_all_uses(op.result(0), promotion.reaching_definition().unwrap())
            .map(|()| Deletion::Delete)
    });
    unary("get").promotable_access(access)
}

pub fn set() -> Op {
    let access = PromotableAccess::new(
        |op, slot| Access {
            loads: false,
            stores: op.operand(0) == slot.pointer(),
        },
        |op, promotion| op.operand("pointer") == promotion.slot().pointer(),
    )
    .stored(|op, _, _| Ok(op.operand("value")));
    Op::new("set")
        .operand("pointer", ANY)
        .operand("value", ANY)
        .promotable_access(access)
}

fn host() -> Host {
    let cast = PromotableUser::new()
        .removable_if(|op, promotion| {
            promotion.block_result(op.result(0));
            true
        })
        .remove_uses(|_, _, _| Ok(Deletion::Delete));
    Host::with([
        variable(),
        get(),
        set(),
        unary("cast").promotable_user(cast),
        Op::new("touch")
            .operand("pointer", ANY)
            .promotable_user(PromotableUser::new()),
    ])
}

const SOURCE: &str = r#"
    func.func @f(%cond: i1, %x: i32) -> i32 {
      %p = "t.var"() : () -> index
      %q = "t.cast"(%p) : (index) -> i64
      "t.touch"(%q) : (i64) -> ()
      cf.cond_br %cond, ^store, ^exit
    ^store:
      "t.set"(%p, %x) : (index, i32) -> ()
      cf.br ^exit
    ^exit:
      %y = "t.get"(%p) : (index) -> i32
      return %y : i32
    }"#;

#[test]
fn a_slot_becomes_a_block_argument() {
    let host = host();
    let output = host.optimize(SOURCE, "mem2reg");
    assert_has(&output, "^bb2(%c42_i32 : i32)");
    assert_has(&output, "cf.br ^bb2(%arg1 : i32)");
    assert_lacks(&output, "\"t.");
    assert_has(&host.diagnostics(), "is now an argument");
}

#[test]
fn an_access_can_refuse_and_an_allocation_can_stay() {
    let host = host();
    assert_has(
        &host.optimize(
            &SOURCE.replace(r#"get"(%p)"#, r#"get"(%p) {volatile}"#),
            "mem2reg",
        ),
        "t.set",
    );
    let kept = host.optimize(&SOURCE.replace(r#"var"()"#, r#"var"() {keep}"#), "mem2reg");
    assert_has(&kept, "t.var");
    assert_lacks(&kept, "t.set");
}

/// Builds an op like `op` without the pointer of `slot`, in its place.
pub fn keep_other_slots<'a>(
    op: OperationView<'a>,
    slot: MemorySlot<'a>,
    rewriter: Rewriter<'a>,
) -> Result<Deletion> {
    let others: Vec<_> = op
        .results()
        .filter(|&pointer| pointer != slot.pointer())
        .collect();
    if !others.is_empty() {
        let types = others.iter().map(|pointer| pointer.r#type());
        let rest = rewriter.op(&op.name()).results(types).build()?;
        for (old, new) in others.into_iter().zip(rest.results()) {
            rewriter.replace_all_uses(old, new)?;
        }
    }
    Ok(Deletion::Delete)
}

/// An `i32` for each result.
fn words(op: OperationView) -> Result<Vec<Allocated>> {
    let word = op.context().parse_type("i32")?;
    Ok(op
        .results()
        .map(|pointer| Allocated::new(pointer, word))
        .collect())
}

#[test]
fn the_pass_goes_on_with_an_allocation_of_the_other_slots() {
    let variables = Op::new("vars")
        .variadic_result("pointers", ANY)
        .promotable_allocation(PromotableAllocation::new(words).on_complete(keep_other_slots));
    let output = Host::with([variables, get(), set()]).optimize(
        r#"func.func @f(%x: i32, %y: i32) -> (i32, i32, index) {
             %p:3 = "t.vars"() : () -> (index, index, index)
             "t.set"(%p#0, %x) : (index, i32) -> ()
             "t.set"(%p#1, %y) : (index, i32) -> ()
             %a = "t.get"(%p#0) : (index) -> i32
             %b = "t.get"(%p#1) : (index) -> i32
             return %a, %b, %p#2 : i32, i32, index
           }"#,
        "mem2reg",
    );
    assert_has(
        &output,
        "%0 = \"t.vars\"() : () -> index\n    return %arg0, %arg1, %0",
    );
}
