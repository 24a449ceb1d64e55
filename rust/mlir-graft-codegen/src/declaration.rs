// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The attribute macros: from a declaration in Rust to the model, and on to code.

mod enumeration;
mod field;
mod format;
mod item;
mod kind;
mod op;
mod options;
mod value;

use crate::expand;
use proc_macro2::TokenStream;
use syn::Result;

fn or_error(code: Result<TokenStream>) -> TokenStream {
    code.unwrap_or_else(syn::Error::into_compile_error)
}

pub fn op(options: TokenStream, item: TokenStream) -> TokenStream {
    or_error(op::read(options, item).map(|op| expand::op(&op)))
}

pub fn type_kind(options: TokenStream, item: TokenStream) -> TokenStream {
    or_error(kind::read(options, item, true).map(|kind| expand::kind(&kind)))
}

pub fn attribute_kind(options: TokenStream, item: TokenStream) -> TokenStream {
    or_error(kind::read(options, item, false).map(|kind| expand::kind(&kind)))
}

pub fn cases(options: TokenStream, item: TokenStream) -> TokenStream {
    or_error(enumeration::read(options, item, false).map(|model| expand::enumeration(&model)))
}

pub fn flags(options: TokenStream, item: TokenStream) -> TokenStream {
    or_error(enumeration::read(options, item, true).map(|model| expand::enumeration(&model)))
}
