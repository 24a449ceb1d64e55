// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! A process whose C library says that it was built for another MLIR.

use mlir_graft::{
    ContextExt, Dialect, ErrorKind, Extension, Pass, TableGen, load_plugin,
    melior::{Context, dialect::DialectRegistry},
    register_normal_forms,
};

/// The linker prefers this to the shared library's function.
#[unsafe(export_name = "graftGetMlirMajorVersion")]
extern "C" fn earlier_version() -> i32 {
    21
}

#[test]
fn each_way_in_names_both_versions() {
    let (context, registry) = (Context::new(), DialectRegistry::new());
    let pass = Pass::new("nothing", "Does nothing", |_, _| Ok(()));
    for outcome in [
        context.check_compatible(),
        context.parse_module("module {}").map(drop),
        Dialect::new("calc").register(&registry),
        Dialect::new("calc").load(&context),
        Extension::new().register(&registry),
        Extension::new().apply(&context),
        pass.register(),
        pass.load(&context),
        TableGen::new().register(&registry),
        register_normal_forms(&registry),
        load_plugin("missing.so", &registry),
    ] {
        let error = outcome.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::IncompatibleLibrary);
        let expected = "built for MLIR 21, but melior is for MLIR 22";
        assert!(error.to_string().contains(expected), "{error}");
    }
}
