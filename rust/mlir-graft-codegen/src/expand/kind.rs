// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The view of a kind of type or of attribute.

use super::{allowances, name_constant, number};
use crate::model::{Item, Kind, Label, Value};
use proc_macro2::TokenStream;
use quote::quote;

pub fn kind(kind: &Kind) -> TokenStream {
    let Item {
        name,
        ident,
        visibility,
        attributes,
    } = &kind.item;
    let (base, constraint, module) = match kind.is_type {
        true => (quote!(Type), quote!(TypeConstraint), quote!(types)),
        false => (
            quote!(Attribute),
            quote!(AttributeConstraint),
            quote!(attributes),
        ),
    };
    let allow = allowances();
    let parameters = kind.parameters.as_deref().unwrap_or_default();
    let names = parameters.iter().map(|(label, _)| &label.name);
    let constants = parameters.iter().map(|(label, _)| name_constant(label));
    let accessors = parameters.iter().enumerate().map(accessor);
    let constructors = kind
        .parameters
        .is_some()
        .then(|| constructors(kind, &base, parameters));
    let start = match (kind.is_type, kind.is_recursive) {
        (true, true) => quote!(recursive_type),
        (true, false) => quote!(type_kind),
        (false, _) => quote!(attribute_kind),
    };
    let define = kind.definition.as_ref().map(|calls| {
        quote! {
            /// The kind's definition, to which interfaces and callbacks can be added.
            ///
            /// # Panics
            ///
            /// If a default does not fit its storage.
            pub fn define() -> ::mlir_graft::Kind {
                ::mlir_graft::__typed::#start(Self::NAME) #calls
            }
        }
    });

    quote! {
        #attributes
        #allow
        #[derive(Eq, Hash, PartialEq)]
        #visibility struct #ident<'a> { inner: ::mlir_graft::melior::ir::#base<'a> }

        #allow
        impl<'a> #ident<'a> {
            /// The kind's full name.
            pub const NAME: &'static str = #name;
            #(#constants)*
            #define

            /// The constraint that every instance of the kind meets.
            pub fn constraint() -> ::mlir_graft::#constraint {
                ::mlir_graft::#module::kind(Self::NAME)
            }

            #constructors
            #(#accessors)*
        }

        ::mlir_graft::__typed_kind!(#ident, #base, &[#(#names),*]);
    }
}

fn accessor((index, (label, value)): (usize, &(Label, Value))) -> TokenStream {
    let Label {
        name, method, docs, ..
    } = label;
    let index = number(index);
    let source = quote!(::mlir_graft::__typed::Stored::of_instance(self.inner, #index, #name));
    let (result, body) = value.accessor(source);
    quote! {
        #docs
        #[doc = "\n# Panics\n\nIf the Rust type cannot hold the parameter."]
        #[inline]
        #[track_caller]
        pub fn #method(self) -> #result { #body }
    }
}

fn constructors(kind: &Kind, base: &TokenStream, parameters: &[(Label, Value)]) -> TokenStream {
    let split = match kind.is_recursive {
        true => parameters.len().min(1),
        false => parameters.len(),
    };
    let (identity, body) = parameters.split_at(split);
    let (arguments, calls) = give(identity);
    let get = quote! {
        /// The instance with these parameters.
        ///
        /// # Errors
        ///
        /// If the dialect is not loaded, and if they do not verify.
        pub fn get<'v>(context: &'a ::mlir_graft::melior::Context, #arguments) -> ::mlir_graft::Result<Self> where 'a: 'v {
            let instance: ::mlir_graft::melior::ir::#base<'a> =
                ::mlir_graft::__typed::Arguments::new(context) #calls.get(Self::NAME)?;
            ::core::convert::TryFrom::try_from(instance)
        }
    };
    if !kind.is_recursive {
        return get;
    }
    let (arguments, calls) = give(body);
    quote! {
        #get

        /// Gives the type its body.
        ///
        /// # Errors
        ///
        /// If it has another body already, or if this one does not verify.
        pub fn set_body<'v>(self, #arguments) -> ::mlir_graft::Result<()> where 'a: 'v {
            ::mlir_graft::__typed::Arguments::beside(self.inner) #calls.set_body(self.inner)
        }
    }
}

/// The arguments of a function that takes parameters, and the calls that gather them.
fn give(parameters: &[(Label, Value)]) -> (TokenStream, TokenStream) {
    let (mut arguments, mut calls) = (quote!(), quote!());
    for (Label { method, .. }, value) in parameters {
        let argument = value.argument(method);
        let (r#type, generics, value) = (argument.r#type, argument.generics, argument.value);
        arguments.extend(quote!(#method: #r#type,));
        calls.extend(quote!(.push::<#generics>(#value)?));
    }
    (arguments, calls)
}
