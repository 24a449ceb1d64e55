// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::mem2reg::{get, keep_other_slots, set, variable};
use crate::support::*;

/// `t.record` allocates a `!t.pair` for each result, and `t.field` points into one.
fn host() -> Host {
    let pair = Kind::new("pair")
        .type_parameter("half", ANY)
        .destructurable(|pair| {
            let element = |key| {
                Ok((
                    pair.context().parse_attribute(key)?,
                    pair.r#type("half").unwrap(),
                ))
            };
            ["0", "1"].into_iter().map(element).collect()
        });
    let record = DestructurableAllocation::new(
        |op| {
            let pair = op.context().parse_type("!t.pair<i32>")?;
            Ok(op
                .results()
                .map(|pointer| Allocated::new(pointer, pair))
                .collect())
        },
        |_, slot, _, builder| {
            Ok(builder
                .op("t.var")
                .results([slot.pointer().r#type()])
                .build()?
                .result(0))
        },
    )
    .on_complete(|op, slot, rewriter| {
        emit_remark(op.location(), "has been split")?;
        keep_other_slots(op, slot, rewriter)
    });
    let field = unary("field").destructurable_accessor(
        |op, split| {
            let key = op.attribute("key").unwrap();
            let Some(element) = split.slot().element_type(key) else {
                return false;
            };
            split.use_element(key);
            split.require_safe_use(op.result(0), element);
            true
        },
        |op, split, rewriter| {
            let pointer = split.element_pointer(op.attribute("key").unwrap()).unwrap();
            rewriter
                .replace_all_uses(op.result(0), pointer)
                .map(|()| Deletion::Delete)
        },
    );
    let ops = [
        Op::new("record")
            .variadic_result("pointers", ANY)
            .destructurable_allocation(record),
        field,
        variable(),
        get().safe_access_if(|op, split| op.result(0).r#type() == split.slot().r#type()),
        set().safe_access_if(|_, _| true),
    ];
    Host::with_dialect(&dialect(ops).type_kind(pair))
}

const SOURCE: &str = r#"
    func.func @f(%x: i32) -> (i32, i32) {
      %p = "t.record"() : () -> index
      %first = "t.field"(%p) {key = 0} : (index) -> index
      %second = "t.field"(%p) {key = 1} : (index) -> index
      "t.set"(%first, %x) : (index, i32) -> ()
      %a = "t.get"(%first) : (index) -> i32
      %b = "t.get"(%second) : (index) -> i32
      return %a, %b : i32, i32
    }"#;

#[test]
fn a_record_is_split_and_then_promoted() {
    let host = host();
    assert_has(
        &host.optimize(SOURCE, "sroa,mem2reg"),
        "return %arg0, %c42_i32",
    );
    assert_has(&host.diagnostics(), "has been split");
}

#[test]
fn a_record_stays_whole_if_an_access_may_leave_its_element() {
    let host = host();
    let wide = SOURCE.replace("return", r#"%c = "t.get"(%first) : (index) -> i64  return"#);
    assert_has(&host.optimize(&wide, "sroa"), "t.record");
    assert_has(
        &host.optimize(&SOURCE.replace("key = 1", "key = 2"), "sroa"),
        "t.record",
    );
}

#[test]
fn the_pass_goes_on_with_an_allocation_of_the_other_slots() {
    let two_records = SOURCE
        .replace(
            r#"%p = "t.record"() : () -> index"#,
            r#"%p, %q = "t.record"() : () -> (index, index)"#,
        )
        .replace("(%p) {key = 1}", "(%q) {key = 1}");
    let host = host();
    assert_lacks(&host.optimize(&two_records, "sroa"), "t.record");
    assert_eq!(host.diagnostics().matches("has been split").count(), 2);
}
