// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What the declarations of ops, kinds and enums have in common.

use super::options::Options;
use crate::model::Item;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Attribute, Error, Field, Fields, GenericParam, ItemStruct, LitStr, Result};

/// A struct that declares an op or a kind.
pub struct Struct {
    pub item: Item,
    pub fields: Vec<Field>,
    /// The call that documents its definition.
    pub documentation: TokenStream,
}

impl Struct {
    pub fn read(tokens: TokenStream, options: &Options) -> Result<Self> {
        let item: ItemStruct = syn::parse2(tokens)?;
        let Some(name) = &options.first else {
            let message = "expected the full name first, as in `\"calc.div\"`";
            return Err(Error::new(Span::call_site(), message));
        };
        let name = full_name(&syn::parse2(name.to_token_stream())?)?;
        let mut generics = item.generics.params.iter().enumerate();
        let is_extra =
            |(index, each): &(_, &_)| *index > 0 || !matches!(each, GenericParam::Lifetime(_));
        if let Some((_, extra)) = generics.find(is_extra) {
            return Err(Error::new_spanned(
                extra,
                "a view is generic only over the lifetime of the IR",
            ));
        }
        if let Some(derive) = item
            .attrs
            .iter()
            .find(|each| each.path().is_ident("derive"))
        {
            let message =
                "a view derives nothing; it is `Copy`, `Debug`, `Display`, `Eq` and `Hash` already";
            return Err(Error::new_spanned(derive, message));
        }
        if let Fields::Unnamed(fields) = &item.fields {
            return Err(Error::new_spanned(fields, "each field needs a name"));
        }
        let attributes = &item.attrs;
        Ok(Self {
            documentation: documentation(attributes),
            item: Item {
                name,
                ident: item.ident,
                visibility: item.vis.to_token_stream(),
                attributes: quote!(#(#attributes)*),
            },
            fields: item.fields.into_iter().collect(),
        })
    }
}

pub fn full_name(literal: &LitStr) -> Result<String> {
    let name = literal.value();
    match name.split_once('.') {
        Some((dialect, rest))
            if !dialect.is_empty()
                && !rest.is_empty()
                && !name.contains(|c: char| c.is_whitespace() || c.is_control()) =>
        {
            Ok(name)
        }
        _ => Err(Error::new(
            literal.span(),
            "expected a full name, as in `\"calc.div\"`",
        )),
    }
}

/// The lines are split into a summary and a description at run time, since one may be a
/// macro such as `include_str!`.
pub fn documentation(attributes: &[Attribute]) -> TokenStream {
    let lines: Vec<_> = attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident("doc"))
        .filter_map(|attribute| Some(&attribute.meta.require_name_value().ok()?.value))
        .collect();
    if lines.is_empty() {
        return TokenStream::new();
    }
    quote! {
        .documentation(
            &::mlir_graft::__typed::summary(&[#(#lines),*]),
            &::mlir_graft::__typed::description(&[#(#lines),*]),
        )
    }
}
