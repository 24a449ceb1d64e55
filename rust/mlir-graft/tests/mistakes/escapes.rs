// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use mlir_graft::{Conversion, ModuleExt, melior::ir::Module, op};
use std::cell::Cell;

#[op("t.copy")]
struct Duplicate {
    #[operand]
    input: Value,
}

thread_local! {
    static VIEW: Cell<Option<Duplicate<'static>>> = Cell::new(None);
    static ADAPTOR: Cell<Option<DuplicateAdaptor<'static>>> = Cell::new(None);
}

fn from_callbacks() {
    let _ = Duplicate::define().speculatable_if(|op| {
        VIEW.set(Some(op));
//      ^^^^^^^^^^^^^^^^^^ borrowed data escapes
        true
    });
    let _ = Conversion::new().lower::<Duplicate>(|_, operands, _| {
        ADAPTOR.set(Some(operands));
//      ^^^^^^^^^^^^^^^^^^^^^^^^^^^ borrowed data escapes
        Ok(())
    });
}

fn past_a_pass(mut module: Module) {
    let input = module.view().cast::<Duplicate>().unwrap().input();
    module.run_pipeline("cse").unwrap();
//  ^^^^^^^^^^^^^^^^^^^^^^^^^^ cannot borrow `module` as mutable
    input.has_uses();
}
