// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The attribute macros of `mlir-graft`, which re-exports and documents them.

use mlir_graft_codegen::declaration;
use proc_macro::TokenStream;

macro_rules! attributes {
    ($($name:ident),*) => {$(
        #[proc_macro_attribute]
        pub fn $name(options: TokenStream, item: TokenStream) -> TokenStream {
            declaration::$name(options.into(), item.into()).into()
        }
    )*};
}
attributes!(op, type_kind, attribute_kind, cases, flags);
