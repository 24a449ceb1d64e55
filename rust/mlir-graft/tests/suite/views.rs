// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Reading IR through views.

use crate::support::*;
use melior::ir::{BlockLike, ValueLike, operation::OperationLike};

const SOURCE: &str = r#"
    func.func @f(%t: tensor<4x?xf32>, %x: i32) -> i32 attributes {note = "é"} {
      %seven = arith.constant 7 : i32
      %ones = arith.constant dense<-1> : vector<2xi8>
      %sum = arith.addi %x, %seven : i32
      return %sum : i32
    }"#;

#[test]
fn a_walk_is_in_pre_order() {
    let host = Host::new();
    let module = host.parse(SOURCE);
    let names: Vec<_> = module.view().walk().map(OperationView::name).collect();
    assert_eq!(
        names,
        [
            "builtin.module",
            "func.func",
            "arith.constant",
            "arith.constant",
            "arith.addi",
            "func.return"
        ]
    );
}

#[test]
fn views_lead_to_each_other() {
    let host = Host::new();
    let module = host.parse(SOURCE);
    let (function, sum) = (find(&module, "func.func"), find(&module, "arith.addi"));
    let entry = function.region(0).entry_block().unwrap();
    assert_eq!(sum.block(), Some(entry));
    assert_eq!(
        [entry.parent(), function.region(0).parent()],
        [Some(function); 2]
    );
    assert_eq!(
        entry.terminator().unwrap().operand(0).defining_op(),
        Some(sum)
    );
    assert_eq!(entry.arguments().last(), Some(sum.operand(0)));
    assert_eq!(sum.operand(0).defining_op(), None);
    assert_eq!(function.string_attribute("note"), Some("é"));
    assert_eq!(function.string_attribute("function_type"), None);
    assert_eq!(sum.context(), &host.context);
    assert_has(&sum.to_string(), "\"arith.addi\"(");
}

#[test]
fn values_tell_their_shapes_and_constants() {
    let host = Host::new();
    let module = host.parse(SOURCE);
    let tensor = find(&module, "func.func")
        .region(0)
        .entry_block()
        .unwrap()
        .arguments()
        .next()
        .unwrap();
    assert_eq!(tensor.rank(), Some(2));
    assert_eq!(
        [0, 1, 2].map(|dimension| tensor.static_size(dimension)),
        [Some(4), None, None]
    );
    assert!(!tensor.has_uses());

    let sum = find(&module, "arith.addi");
    let (unknown, seven) = (sum.operand(0), sum.operand(1));
    assert_eq!((unknown.rank(), unknown.constant()), (None, None));
    assert!(unknown.may_equal(0) && seven.may_equal(7) && !seven.may_equal(0));
    assert_eq!(
        find_all(&module, "arith.constant")[1]
            .result(0)
            .constant_int(),
        Some(-1)
    );
}

#[test]
#[should_panic = "'arith.addi' has no operand #2"]
fn a_missing_part_panics_with_its_name() {
    let host = Host::new();
    find(&host.parse(SOURCE), "arith.addi").operand(2);
}

#[test]
fn only_the_owner_of_the_ir_gets_more_than_a_view() {
    let host = Host::new();
    let (module, other) = (host.parse(SOURCE), host.parse(SOURCE));
    let sum = find(&module, "arith.addi");

    let op = sum.to_melior(module.as_operation()).unwrap();
    assert_eq!(OperationView::from(op), sum);
    assert_eq!(BlockView::from(op.block().unwrap()), sum.block().unwrap());
    assert_eq!(op.block().unwrap().argument_count(), 2);
    let argument = sum.operand(0).to_melior(module.as_operation()).unwrap();
    assert!(argument.is_block_argument());
    assert_eq!(ValueView::from(argument), sum.operand(0));

    assert!(sum.to_melior(other.as_operation()).is_none());
    assert!(sum.result(0).to_melior(other.as_operation()).is_none());
    refusal(other.edit(sum), ErrorKind::InvalidArgument);
    refusal(other.before(sum), ErrorKind::InvalidArgument);
    refusal(module.before(module.view()), ErrorKind::InvalidArgument);
}

#[test]
fn an_editor_sets_and_removes_attributes() {
    let host = Host::new();
    let module = host.parse(SOURCE);
    let sum = module.edit(find(&module, "arith.addi")).unwrap();
    sum.set_attribute("weight", host.attribute("3"));
    assert_eq!(sum.int_attribute("weight"), Some(3));
    assert!(sum.remove_attribute("weight") && !sum.remove_attribute("weight"));
}
