// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The twin as a plugin, in a Rust host.

use mlir_graft::{
    ContextExt, ErrorKind, ModuleExt, load_plugin,
    melior::{Context, dialect::DialectRegistry, utility::register_all_dialects},
};
use std::env;

fn context() -> Context {
    let library = env::current_exe().unwrap().with_file_name("libtwin.so");
    let registry = DialectRegistry::new();
    register_all_dialects(&registry);
    load_plugin(&library, &registry).unwrap();
    load_plugin(&library, &registry).unwrap();
    Context::new_with_registry(&registry, true)
}

#[test]
fn its_ops_fold() {
    let context = context();
    let source = r#"func.func @f() -> i1 {
        %x = arith.constant 1 : i8
        %same = twin.arith.cmpi eq, %x, %x : i8
        return %same : i1
    }"#;
    let mut module = context.parse_module(source).unwrap();
    module.run_pipeline("canonicalize").unwrap();
    assert!(module.as_operation().to_string().contains("return %true"));
}

/// A plugin has its own copy of Rust's runtime, so its panic cannot resume here.
#[test]
fn its_panic_is_an_error_in_the_host() {
    let source = r#"%t = tensor.empty() : tensor<f32>
        %r = "twin.faulty"(%t) <{fails = "verify"}> : (tensor<f32>) -> tensor<f32>"#;
    let error = context().parse_module(source).map(drop).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::CallbackFailed);
    assert!(error.to_string().contains("broken on purpose"));
}

#[test]
fn a_missing_file_is_named() {
    let error = load_plugin("absent.so", &DialectRegistry::new()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotFound);
    assert!(error.to_string().contains("absent.so"));
}
