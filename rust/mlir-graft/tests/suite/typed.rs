// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

mod enums;
mod kinds;
mod ops;
mod stale;
mod stock;
mod values;

use crate::support::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The first op that has this view.
#[track_caller]
fn first<'a, V: TypedOp>(module: &'a Module) -> V::At<'a> {
    let found = module.view().walk().find_map(OperationView::cast::<V>);
    found.expect("the module has such an op")
}

/// Builds at the end of a function of these arguments, and gives the module, which must verify.
#[track_caller]
fn build_in<'h>(
    host: &'h Host,
    arguments: &str,
    build: impl for<'a> FnOnce(Builder<'a>, &[ValueView<'a>]) -> Result<()>,
) -> Module<'h> {
    let module = host.parse(&format!("func.func @f({arguments}) {{ return }}"));
    let end = find(&module, "func.return");
    let point = module.before(end).unwrap();
    let arguments: Vec<_> = end.block().unwrap().arguments().collect();
    host.expect(build(point.builder(), &arguments));
    drop(point);
    host.expect(module.verify());
    module
}

#[track_caller]
fn panic_of<T>(run: impl FnOnce() -> T) -> String {
    let Err(panic) = catch_unwind(AssertUnwindSafe(run)) else {
        panic!("expected a panic")
    };
    let text = panic.downcast_ref::<String>().cloned();
    text.unwrap_or_else(|| panic.downcast_ref::<&str>().unwrap().to_string())
}
