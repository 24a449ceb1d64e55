// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! From the model to code. That names everything by its full path, and leaves all logic to
//! `mlir_graft::__typed`.

mod builder;
mod enumeration;
mod kind;
mod op;
mod value;

pub use enumeration::enum_storage;
pub use enumeration::enumeration;
pub use kind::kind;
pub use op::op;

use crate::model::Label;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

/// Goes on each item. A dialect has more than its user needs, and names of its own.
fn allowances() -> TokenStream {
    quote!(#[allow(dead_code, missing_docs, nonstandard_style, unused_lifetimes, unused_qualifications, clippy::all, clippy::nursery, clippy::pedantic)])
}

fn number(index: usize) -> Literal {
    Literal::usize_unsuffixed(index)
}

/// A name as a code span, whatever it has in it.
fn code(name: &str) -> String {
    let is_plain = |c: char| c.is_ascii_graphic() && c != '`';
    format!("`{}`", name.replace(|c| !is_plain(c), "\u{fffd}"))
}

fn name_constant(label: &Label) -> TokenStream {
    let Label { name, constant, .. } = label;
    let docs = format!("The name {}.", code(name));
    quote! {
        #[doc = #docs]
        pub const #constant: &'static str = #name;
    }
}
