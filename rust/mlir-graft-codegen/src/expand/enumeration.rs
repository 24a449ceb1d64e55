// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Enums and flags, and their implementations of `Enum`.

use super::allowances;
use crate::model::{Case, Enum, EnumAttribute, Item};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote};

pub fn enumeration(model: &Enum) -> TokenStream {
    let Enum {
        item: Item { name, ident, .. },
        width,
        options,
        ..
    } = model;
    let allow = allowances();
    let (item, start, conversions) = match &model.separator {
        Some(separator) => (
            flags(model),
            quote!(bits(#width, #separator)),
            quote! {
                fn to_value(&self) -> i64 { self.bits() as i64 }

                fn from_value(value: i64) -> ::core::option::Option<Self> {
                    Self::from_bits(value as _).filter(|flags| flags.bits() as i64 == value)
                }
            },
        ),
        None => {
            let arms = model.cases.iter().map(|Case { ident, value, .. }| {
                quote!(#value => ::core::option::Option::Some(Self::#ident),)
            });
            let conversions = quote! {
                fn to_value(&self) -> i64 { *self as i64 }

                fn from_value(value: i64) -> ::core::option::Option<Self> {
                    match value { #(#arms)* _ => ::core::option::Option::None }
                }
            };
            (variants(model), quote!(of(#width)), conversions)
        }
    };
    let cases = (model.cases.iter()).map(|Case { keyword, value, .. }| quote!((#keyword, #value)));
    let attribute = model.attribute.as_ref().map(|attribute| {
        let attribute = describe(attribute);
        quote! {
            const ATTRIBUTE: ::core::option::Option<::mlir_graft::typed::EnumAttribute> =
                ::core::option::Option::Some(#attribute);
        }
    });
    let define = model.defines_attribute.then(|| {
        quote! {
            #allow
            impl #ident {
                /// The definition of the enum's attribute, for `Dialect::attribute_kind`.
                pub fn define() -> ::mlir_graft::Kind { ::mlir_graft::__typed::enum_kind::<Self>() }
            }
        }
    });

    quote! {
        #item
        #define

        #allow
        impl ::mlir_graft::Enum for #ident {
            #attribute
            #conversions

            fn enumeration() -> &'static ::mlir_graft::Enumeration {
                static DEFINITION: ::std::sync::OnceLock<::mlir_graft::Enumeration> = ::std::sync::OnceLock::new();
                DEFINITION.get_or_init(|| {
                    ::mlir_graft::__typed::with_cases(::mlir_graft::Enumeration::#start, &[#(#cases),*])
                        .name(#name) #options
                })
            }
        }
    }
}

/// The marker for an attribute that holds an enum, and is not its default one.
pub fn enum_storage(item: &Item, attribute: &EnumAttribute) -> TokenStream {
    let (ident, docs, allow) = (&item.ident, &item.attributes, allowances());
    let attribute = describe(attribute);
    quote! {
        #docs
        #allow
        #[derive(Debug)]
        pub enum #ident {}

        impl ::mlir_graft::storage::EnumStorage for #ident {
            const ATTRIBUTE: ::mlir_graft::typed::EnumAttribute = #attribute;
        }
    }
}

fn describe(EnumAttribute { name, format }: &EnumAttribute) -> TokenStream {
    let format = format.iter();
    quote!(::mlir_graft::typed::EnumAttribute::new(#name) #(.format(#format))*)
}

fn derives(model: &Enum, extra: &[&str]) -> TokenStream {
    let missing = ["Clone", "Copy", "Debug", "Eq", "Hash", "PartialEq"]
        .iter()
        .chain(extra)
        .filter(|name| !model.derived.iter().any(|each| each == *name))
        .map(|name| Ident::new(name, Span::call_site()));
    quote!(#[derive(#(#missing),*)])
}

fn variants(model: &Enum) -> TokenStream {
    let Item {
        ident,
        visibility,
        attributes,
        ..
    } = &model.item;
    let (allow, derives) = (allowances(), derives(model, &[]));
    let variants = model.cases.iter().map(|case| {
        let (attributes, ident) = (&case.attributes, &case.ident);
        let value = Literal::i64_unsuffixed(case.value);
        quote!(#attributes #ident = #value)
    });
    let is_small = |case: &Case| i32::try_from(case.value).is_ok();
    let representation = (!model.cases.iter().all(is_small)).then(|| quote!(#[repr(i64)]));
    quote! {
        #derives
        #attributes
        #allow
        #representation
        #visibility enum #ident { #(#variants),* }
    }
}

fn flags(model: &Enum) -> TokenStream {
    let Item {
        ident,
        visibility,
        attributes,
        ..
    } = &model.item;
    let (allow, derives) = (allowances(), derives(model, &["Default"]));
    let bits = format_ident!("u{}", model.width.next_power_of_two().max(8));
    let constants = model.cases.iter().map(|case| {
        let (attributes, ident) = (&case.attributes, &case.ident);
        let value = Literal::u64_unsuffixed(case.value as u64);
        quote!(#attributes const #ident = #value;)
    });
    quote! {
        ::mlir_graft::__typed::bitflags! {
            #derives
            #attributes
            #allow
            #visibility struct #ident: #bits { #(#constants)* }
        }
    }
}
