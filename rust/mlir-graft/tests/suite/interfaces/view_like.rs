// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::buffer_view_flow::{SOURCE, binary, on_stack};
use crate::support::*;

#[test]
fn only_the_viewed_buffer_escapes_with_its_view() {
    assert_eq!(on_stack(binary().view_source("second")), [true, false]);
    assert_eq!(on_stack(binary().view_source_with(|_| 0)), [false, true]);
}

#[test]
fn any_view_tells_its_source() -> Result<()> {
    let host = Host::with([binary().view_source("second")]);
    let module = host.parse(SOURCE);
    let op = find(&module, "t.op");
    assert!(op.has_interface(Interface::VIEW_LIKE));
    assert_eq!(op.view_source()?, op.operand(1));
    refusal(module.view().view_source(), ErrorKind::Unsupported);

    let module = host.parse(
        "func.func @f(%m: memref<4xi8>) { %v = memref.cast %m : memref<4xi8> to memref<?xi8>  return }",
    );
    let cast = find(&module, "memref.cast");
    assert_eq!(cast.view_source()?, cast.operand(0));
    Ok(())
}

#[test]
fn a_model_can_be_attached_and_a_name_cannot() -> Result<()> {
    let host = Host::with([binary()]);
    let attach = |op| Extension::new().op(op).apply(&host.context);
    refusal(
        attach(Op::new("t.op").view_source("second")),
        ErrorKind::InvalidDefinition,
    );
    attach(Op::new("t.op").view_source_with(|_| 1))?;
    let module = host.parse(SOURCE);
    let op = find(&module, "t.op");
    assert_eq!(op.view_source()?, op.operand(1));
    Ok(())
}

#[test]
fn a_view_needs_one_source_and_a_result() {
    for op in [
        binary().view_source("absent"),
        binary().variadic_operand("rest", ANY).view_source("rest"),
        binary().view_source("first").view_source_with(|_| 0),
        Op::new("op").operand("input", ANY).view_source("input"),
    ] {
        refusal(dialect([op]).verify(), ErrorKind::InvalidDefinition);
    }
}
