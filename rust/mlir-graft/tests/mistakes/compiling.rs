// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use mlir_graft::{
    Borrows, Conversion, Dialect, DumpTime, Jit, JitFunction, JitOptions, RunOptions,
    melior::ir::Module, native::NativeValues,
};

fn a_writer_is_read_while_it_is_lent() {
    let mut text = Vec::new();
    let _options = RunOptions::new().dump(DumpTime::After, "cse", &mut text);
    drop(text);
//       ^^^^ cannot move out of `text`
}

fn a_dialect_keeps_a_conversion_that_borrows(conversion: Conversion<Borrows>) {
    let _ = Dialect::new("t").conversion_to_llvm(&conversion);
//          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ borrowed data escapes
}

fn safe_code_compiles(module: &Module) {
    let _ = Jit::new(module);
//          ^^^^^^^^^^^^^^^^ call to unsafe function
}

fn a_host_function_keeps_a_buffer() {
    let _ = JitOptions::new().host_function("keep", |_: &'static [i32]| {});
//                                                  ^^^^^^^^^^^^^^^^^^^^^^ cannot be a host function
}

fn results_outlive_the_arguments(function: &JitFunction) {
    let (elements, mut arguments) = (vec![1], NativeValues::new());
    arguments.push(&elements);
    let results = function.call_with(&mut arguments).unwrap();
    drop(elements);
//       ^^^^^^^^ cannot move out of `elements`
    results.len();
}

fn results_outlive_the_code(function: JitFunction, mut arguments: NativeValues) {
    let results = function.call_with(&mut arguments).unwrap();
    drop(function);
//       ^^^^^^^^ cannot move out of `function`
    results.len();
}
