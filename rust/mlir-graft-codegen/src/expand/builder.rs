// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! An op's builder, and the function that builds it from what it must have.

use super::{allowances, code, number};
use crate::{
    model::{Arity, Op, Part, Presence, Shape, Sort},
    names::{Scope, bare},
};
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

/// How one part is given.
struct Input {
    /// Whether it is an argument of the function, or else has a method.
    is_required: bool,
    arguments: Vec<(Ident, TokenStream)>,
    /// Whether the arguments name `'v`.
    borrows: bool,
    /// The call on the state.
    call: TokenStream,
}

/// The view's `builder` method, and the other items.
pub fn builder(op: &Op, signature: &str) -> (TokenStream, TokenStream) {
    let (view, visibility) = (&op.item.ident, &op.item.visibility);
    let (builder, function) = (&op.builder, &op.function);

    let mut scope = Scope::new(&[]);
    for part in &op.parts {
        scope.claim(&bare(&part.label.method), Span::call_site());
    }
    let mut inputs: Vec<_> = op
        .indexed_parts()
        .filter(|(_, part)| !op.holds_group_sizes(part))
        .map(|(index, part)| (part, input(op, index, part, &mut scope)))
        .collect();
    inputs.sort_by_key(|(part, _)| match part.sort() {
        Sort::Result => 0,
        Sort::Operand | Sort::Attribute => 1,
        Sort::Successor => 2,
        Sort::Region => 3,
    });
    let (required, optional): (Vec<_>, Vec<_>) =
        inputs.iter().partition(|(_, input)| input.is_required);

    let (names, types): (Vec<_>, Vec<_>) = required
        .iter()
        .flat_map(|(_, input)| input.arguments.iter().cloned())
        .unzip();
    let calls = required.iter().map(|(_, input)| &input.call);
    let borrow = required
        .iter()
        .any(|(_, input)| input.borrows)
        .then(|| quote!('v));
    let setters = optional.iter().map(|(part, input)| setter(part, input));
    let infers = op.infers_results;

    let name = code(&op.item.name);
    let start_docs = format!("Starts a {name} with the parts that it must have.");
    let builder_docs = format!("A {name} that is about to be built.");
    let function_docs =
        format!("Builds a {name}, which [`{view}`](struct@{view}) views and describes.");
    let allow = allowances();
    let start = quote! {
        #[doc = #start_docs]
        pub fn builder<'f, #borrow>(
            builder: impl ::core::convert::Into<::mlir_graft::Builder<'a>>,
            #(#names: #types),*
        ) -> #builder<'a, 'f> where 'a: 'f {
            #builder {
                state: ::mlir_graft::__typed::State::new(::core::convert::Into::into(builder), Self::NAME, #signature, #infers) #(#calls)*
            }
        }
    };
    let items = quote! {
        #[doc = #builder_docs]
        #allow
        #[derive(Debug)]
        #[must_use]
        #visibility struct #builder<'a, 'f> { state: ::mlir_graft::__typed::State<'a, 'f> }

        #allow
        impl<'a: 'f, 'f> #builder<'a, 'f> { #(#setters)* }

        ::mlir_graft::__typed_builder!(#builder, #view);

        #[doc = #function_docs]
        ///
        /// # Errors
        ///
        /// Where `OpState::build` fails, and if the view does not fit the context's op.
        #allow
        #visibility fn #function<'a, 'f, #borrow>(
            builder: impl ::core::convert::Into<::mlir_graft::Builder<'a>>,
            #(#names: #types),*
        ) -> ::mlir_graft::Result<#view<'a>> where 'a: 'f {
            #view::builder(builder, #(#names),*).build()
        }
    };
    (start, items)
}

fn setter(part: &Part, input: &Input) -> TokenStream {
    let (method, docs, call) = (&part.label.method, &part.label.docs, &input.call);
    let (names, types): (Vec<_>, Vec<_>) = input.arguments.iter().cloned().unzip();
    let borrow = input.borrows.then(|| quote!(<'v>));
    let bound = input.borrows.then(|| quote!(where 'a: 'v));
    quote! {
        #docs
        #[inline]
        pub fn #method #borrow(self, #(#names: #types),*) -> Self #bound {
            Self { state: self.state #call }
        }
    }
}

fn input(op: &Op, index: usize, part: &Part, scope: &mut Scope) -> Input {
    let (name, index) = (&part.label.method, number(index));
    let value = quote!(::mlir_graft::ValueView<'a>);
    let r#type = quote!(::mlir_graft::melior::ir::Type<'a>);
    let block = quote!(::mlir_graft::BlockView<'a>);
    let many = |item: &TokenStream| quote!(impl ::core::iter::IntoIterator<Item = #item>);
    // The type of the argument, and that as something to iterate over.
    let sequence = |arity, item| match arity {
        Arity::Single => (
            quote!(impl ::core::convert::Into<#item>),
            quote!([::core::convert::Into::into(#name)]),
        ),
        Arity::Optional => (
            quote!(impl ::mlir_graft::typed::Optional<#item>),
            quote!(::mlir_graft::typed::Optional::into_option(#name)),
        ),
        Arity::Variadic => (many(item), quote!(#name)),
    };
    let plain = |is_required, r#type, call| Input {
        is_required,
        arguments: vec![(name.clone(), r#type)],
        borrows: false,
        call,
    };

    match &part.shape {
        &Shape::Operand(arity) => {
            let (r#type, all) = sequence(arity, &value);
            let call = quote!(.operands(#index, #all));
            plain(arity != Arity::Optional, r#type, call)
        }
        Shape::Groups(_) => {
            let text = &part.label.name;
            let group = quote!(impl ::core::iter::IntoIterator<Item = #value>);
            plain(false, many(&group), quote!(.groups(#text, #name)))
        }
        &Shape::Result(arity) => {
            let (r#type, all) = sequence(arity, &r#type);
            let is_required = arity != Arity::Optional && !op.infers_results;
            plain(is_required, r#type, quote!(.results(#index, #all)))
        }
        &Shape::Successor(arity) => {
            let (r#type, all) = sequence(arity, &block);
            plain(true, r#type, quote!(.successors(#all)))
        }
        &Shape::Region { arity, needs_block } => {
            let types = scope.claim(&format!("{}_arguments", bare(name)), Span::call_site());
            let fill = quote! {
                impl ::core::ops::FnOnce(::mlir_graft::Builder<'a>, #block) -> ::mlir_graft::Result<()> + 'f
            };
            let is_variadic = arity == Arity::Variadic;
            Input {
                is_required: needs_block && !is_variadic,
                call: quote!(.region(#index, #is_variadic, #types, #name)),
                arguments: vec![(types, many(&r#type)), (name.clone(), fill)],
                borrows: false,
            }
        }
        Shape::Attribute(attribute) => {
            let (text, argument) = (&part.label.name, attribute.argument(name));
            let (generics, value) = (argument.generics, argument.value);
            Input {
                borrows: argument.borrows,
                ..plain(
                    attribute.presence == Presence::Required,
                    argument.r#type,
                    quote!(.attribute::<#generics>(#index, #text, #value)),
                )
            }
        }
    }
}
