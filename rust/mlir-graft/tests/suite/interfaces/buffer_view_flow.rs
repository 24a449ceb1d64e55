// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

pub const SOURCE: &str = r#"
    func.func @f() -> memref<4xi8> {
      %a = memref.alloc() : memref<4xi8>
      %b = memref.alloc() : memref<4xi8>
      %r = "t.op"(%a, %b) : (memref<4xi8>, memref<4xi8>) -> memref<4xi8>
      return %r : memref<4xi8>
    }"#;

pub fn binary() -> Op {
    Op::new("op")
        .operand("first", ANY)
        .operand("second", ANY)
        .result("output", ANY)
}

/// For each operand of `op`, whose result is returned: whether it is moved to the stack.
pub fn on_stack(op: Op) -> [bool; 2] {
    on_stack_in(&Host::with([op]))
}

fn on_stack_in(host: &Host) -> [bool; 2] {
    let mut module = host.parse(SOURCE);
    host.expect(module.run_pipeline("func.func(promote-buffers-to-stack)"));
    let op = find(&module, "t.op");
    [0, 1].map(|index| op.operand(index).owner().unwrap().is("memref.alloca"))
}

#[test]
fn a_buffer_escapes_through_its_aliases_alone() {
    let second = || binary().may_alias("output", "second");
    assert_eq!(on_stack(binary().no_alias()), [true, true]);
    assert_eq!(on_stack(binary().aliases_with(|_, _| ())), [true, true]);
    assert_eq!(on_stack(second()), [true, false]);
    assert_eq!(
        on_stack(second().aliases_with(|op, aliases| aliases.add(op.result(0), op.operand(0)))),
        [false, false]
    );
}

#[test]
fn an_op_that_says_nothing_may_alias_any_operand() -> Result<()> {
    let host = Host::with([binary()]);
    assert_eq!(on_stack_in(&host), [false, false]);
    let module = host.parse(SOURCE);
    let op = find(&module, "t.op");
    assert!(!op.has_interface(Interface::BUFFER_VIEW_FLOW));
    assert_eq!(
        op.alias_sources(op.result(0))?,
        [op.operand(0), op.operand(1)]
    );
    Ok(())
}

#[test]
fn models_can_be_attached_and_names_cannot() {
    let attach = |op| {
        let host = Host::with([binary()]);
        Extension::new().op(op).apply(&host.context)?;
        Ok(on_stack_in(&host))
    };
    let op = || Op::new("t.op");
    let first = op().aliases_with(|op, aliases| aliases.add(op.result(0), op.operand(0)));
    assert_eq!(attach(first).unwrap(), [false, true]);
    assert_eq!(attach(op().no_alias()).unwrap(), [true, true]);
    refusal(
        attach(op().may_alias("output", "first")),
        ErrorKind::InvalidDefinition,
    );
}

/// `buffer-deallocation-simplification` drops a check if it knows where each buffer comes from.
#[test]
fn a_buffer_that_is_never_terminal_is_one_of_its_sources() {
    let source = r#"
        func.func @f(%owned: i1) -> i1 {
          %a = memref.alloc() : memref<4xi8>
          %b = memref.alloc() : memref<4xi8>
          %r = "t.op"(%a, %b) : (memref<4xi8>, memref<4xi8>) -> memref<4xi8>
          %kept = bufferization.dealloc (%b : memref<4xi8>) if (%owned) retain (%r : memref<4xi8>)
          return %kept : i1
        }"#;
    let simplify = |op| Host::with([op]).optimize(source, "buffer-deallocation-simplification");
    let first = || binary().may_alias("output", "first");
    assert_lacks(
        &simplify(first().terminal_buffer_if(|_, _| false)),
        "retain",
    );
    assert_has(&simplify(first().terminal_buffer_if(|_, _| true)), "retain");
    assert_has(&simplify(first()), "retain");
}

#[test]
fn a_query_is_about_a_value_of_the_op() -> Result<()> {
    let host = Host::with([binary().may_alias("output", "second")]);
    let module = host.parse(SOURCE);
    let (op, alloc) = (find(&module, "t.op"), find(&module, "memref.alloc"));
    assert!(op.has_interface(Interface::BUFFER_VIEW_FLOW));
    assert_eq!(op.alias_sources(op.result(0))?, [op.operand(1)]);
    refusal(op.alias_sources(op.operand(0)), ErrorKind::InvalidArgument);
    refusal(alloc.alias_sources(alloc.result(0)), ErrorKind::Unsupported);
    Ok(())
}

#[test]
fn an_alias_names_a_result_and_then_an_operand() {
    let verify = |op| dialect([op]).verify();
    assert_has(
        &refusal(
            verify(binary().may_alias("first", "output")),
            ErrorKind::InvalidDefinition,
        ),
        "'first', which is no result",
    );
    refusal(
        verify(binary().no_alias().aliases_with(|_, _| ())),
        ErrorKind::AlreadyExists,
    );
}
