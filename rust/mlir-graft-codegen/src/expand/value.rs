// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! How an attribute or a parameter is read and given.

use crate::model::{Presence, RustType, Value};
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

impl RustType {
    /// What an accessor returns.
    pub fn read(&self) -> TokenStream {
        match self {
            Self::Attribute => quote!(::mlir_graft::melior::ir::Attribute<'a>),
            Self::Type => quote!(::mlir_graft::melior::ir::Type<'a>),
            Self::Str => quote!(&'a str),
            Self::String => quote!(::std::string::String),
            Self::Vec(element) => {
                let element = element.read();
                quote!(::std::vec::Vec<#element>)
            }
            Self::Other(tokens) => tokens.clone(),
        }
    }

    /// What is given for it. Strings and slices are borrowed for `'v`.
    pub fn given(&self) -> TokenStream {
        match self {
            Self::Str | Self::String => quote!(&'v str),
            Self::Vec(element) => {
                let element = element.element();
                quote!(&'v [#element])
            }
            _ => self.read(),
        }
    }

    fn element(&self) -> TokenStream {
        match self {
            Self::Str => quote!(&'v str),
            Self::Vec(element) => {
                let element = element.element();
                quote!(::std::vec::Vec<#element>)
            }
            _ => self.read(),
        }
    }

    fn borrows(&self) -> bool {
        matches!(self, Self::Str | Self::String | Self::Vec(_))
    }
}

/// An argument that stands for an attribute.
pub struct Argument {
    pub r#type: TokenStream,
    /// An `Option` of what is given.
    pub value: TokenStream,
    /// The generic arguments of the function that takes `value`.
    pub generics: TokenStream,
    /// Whether `r#type` names `'v`.
    pub borrows: bool,
}

impl Value {
    /// The result and the body of an accessor. `source` has a method for each presence.
    pub fn accessor(&self, source: TokenStream) -> (TokenStream, TokenStream) {
        let (read, storage) = (self.r#type.read(), &self.storage);
        let span = read.span();
        match self.presence {
            Presence::Flag => (quote!(bool), quote!(#source.flag())),
            Presence::Optional => (
                quote!(::core::option::Option<#read>),
                quote_spanned!(span=> #source.optional::<#read, #storage>()),
            ),
            Presence::Required | Presence::Defaulted => (
                read.clone(),
                quote_spanned!(span=> #source.required::<#read, #storage>()),
            ),
        }
    }

    pub fn argument(&self, name: &Ident) -> Argument {
        let (given, storage) = (self.r#type.given(), &self.storage);
        let (r#type, value) = match (self.presence, &self.r#type) {
            (Presence::Flag, _) => (quote!(bool), quote!(#name.then_some(true))),
            (Presence::Required, RustType::Attribute | RustType::Type) => (
                quote!(impl ::core::convert::Into<#given>),
                quote!(::core::option::Option::Some(::core::convert::Into::into(#name))),
            ),
            (Presence::Required, _) => (given.clone(), quote!(::core::option::Option::Some(#name))),
            (Presence::Optional | Presence::Defaulted, _) => (
                quote!(impl ::mlir_graft::typed::Optional<#given>),
                quote!(::mlir_graft::typed::Optional::into_option(#name)),
            ),
        };
        Argument {
            r#type,
            value,
            generics: quote!(#given, #storage),
            borrows: self.r#type.borrows(),
        }
    }
}
