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
    let constructors = kind.parameters.is_some().then(|| constructors(kind, parameters));
    let define = kind.definition.as_ref().map(|calls| {
        quote! {
            /// The kind's definition, to which interfaces and callbacks can be added.
            pub fn define() -> ::mlir_graft::Kind {
                ::mlir_graft::__typed::kind(Self::NAME) #calls
            }
        }
    });

    quote! {
        #attributes
        #allow
        #[derive(Clone, Copy, Eq, Hash, PartialEq)]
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
        #[inline]
        #[track_caller]
        pub fn #method(self) -> #result { #body }
    }
}

fn constructors(kind: &Kind, parameters: &[(Label, Value)]) -> TokenStream {
    let split = match kind.is_recursive {
        true => parameters.len().min(1),
        false => parameters.len(),
    };
    let (identity, body) = parameters.split_at(split);
    let (borrow, arguments, calls) = give(identity);
    let get = quote! {
        /// The instance with these parameters. Fails if the dialect is not loaded, and if
        /// they do not verify.
        pub fn get #borrow(context: &'a ::mlir_graft::melior::Context, #arguments) -> ::mlir_graft::Result<Self> {
            ::mlir_graft::__typed::Arguments::new(context) #calls.get(Self::NAME)
        }
    };
    if !kind.is_recursive {
        return get;
    }
    let (borrow, arguments, calls) = give(body);
    quote! {
        #get

        /// Gives the type its body, as `TypeExt::set_body` does.
        pub fn set_body #borrow(self, #arguments) -> ::mlir_graft::Result<()> {
            ::mlir_graft::__typed::Arguments::beside(self.inner) #calls.set_body(self.inner)
        }
    }
}

/// The generics and the arguments of a function that takes parameters, and the calls that
/// gather them.
fn give(parameters: &[(Label, Value)]) -> (Option<TokenStream>, TokenStream, TokenStream) {
    let (mut borrow, mut arguments, mut calls) = (None, quote!(), quote!());
    for (Label { method, .. }, value) in parameters {
        let argument = value.argument(method);
        let (r#type, generics, value) = (argument.r#type, argument.generics, argument.value);
        if argument.borrows {
            borrow = Some(quote!(<'v>));
        }
        arguments.extend(quote!(#method: #r#type,));
        calls.extend(quote!(.push::<#generics>(#value)?));
    }
    (borrow, arguments, calls)
}
