// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! IR that is too deep for the stack is an error.

use crate::support::*;
use std::thread;

fn nested(open: &str, core: &str, close: &str, levels: usize) -> String {
    [&open.repeat(levels), core, &close.repeat(levels)].concat()
}

#[test]
fn text_that_is_nested_too_deeply_is_refused() {
    let context = Host::new().context;
    let modules = nested("module {", "", "}", 100_000);
    assert_eq!(text_nesting(&modules), Some(100_000));
    refusal(context.parse_module(modules), ErrorKind::InvalidArgument);
    refusal(
        context.parse_type(&nested("tuple<", "i1", ">", 100_000)),
        ErrorKind::InvalidArgument,
    );
    refusal(
        context.parse_attribute(&nested("[", "1", "]", 100_000)),
        ErrorKind::InvalidArgument,
    );
}

#[test]
fn a_larger_stack_allows_more() {
    let parse_on = |stack| {
        let parse = || {
            let context = Context::new();
            let module = context.parse_module(nested("module {", "", "}", 2_000))?;
            Ok(module.view().nesting())
        };
        let thread = thread::Builder::new().stack_size(stack).spawn(parse);
        thread.unwrap().join().unwrap()
    };
    refusal(parse_on(512 << 10), ErrorKind::InvalidArgument);
    assert_eq!(parse_on(256 << 20).unwrap(), 2_000);
}

#[test]
fn a_comparison_is_no_level() {
    let less = Op::new("less").operand("lhs", I32).operand("rhs", I32);
    let host = Host::with([less.format("$lhs `<` $rhs attr-dict")]);
    let comparisons = "t.less %a < %b\n".repeat(20_000);
    let source = format!("func.func @f(%a: i32, %b: i32) {{\n{comparisons}return\n}}");
    assert_eq!(text_nesting(&source), Some(1));
    assert_eq!(find_all(&host.parse(&source), "t.less").len(), 20_000);
}

#[test]
fn ops_know_the_nesting_of_their_attributes() {
    let host = Host::new();
    let nesting = |levels| {
        let value = nested("[", "unit", "]", levels);
        let module = host.parse(&format!("module attributes {{t.value = {value}}} {{}}"));
        module.view().attribute_nesting()
    };
    assert!((20..=22).contains(&nesting(20)));
    assert_eq!(nesting(30), nesting(20) + 10);
}

#[test]
fn ops_know_their_nesting_and_depth() {
    let host = Host::new();
    let source = "func.func @f() { scf.execute_region { scf.yield } return }";
    let module = host.parse(source);
    let measures: Vec<_> = module
        .view()
        .walk()
        .map(|op| (op.nesting(), op.depth()))
        .collect();
    assert_eq!(measures, [(3, 0), (2, 1), (1, 2), (0, 3), (0, 2)]);

    let bytecode = run_stock_tool("mlir-opt", &["--emit-bytecode"], source.as_bytes());
    assert_eq!(text_nesting(bytecode), None);
}
