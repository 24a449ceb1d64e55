// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! An op's view, adaptor and constants.

use super::{allowances, builder::builder, code, name_constant, number};
use crate::model::{Arity, Item, Op, Part, Shape, Sort};
use proc_macro2::TokenStream;
use quote::quote;

/// Where accessors read.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Op,
    Adaptor,
    Constants,
}

pub fn op(op: &Op) -> TokenStream {
    let Op {
        item:
            Item {
                name,
                ident,
                visibility,
                attributes,
            },
        adaptor,
        constants,
        ..
    } = op;
    let allow = allowances();
    let signature = signature(op);
    let names = op.parts.iter().map(|part| name_constant(&part.label));
    let [of_op, of_adaptor, of_constants] =
        [Source::Op, Source::Adaptor, Source::Constants].map(|source| accessors(op, source));
    let adaptor_docs = format!(
        "The operands and attributes of a {} that may not exist yet, or its converted operands.",
        code(name)
    );
    let constants_docs = format!("The operands of a {} whose values are known.", code(name));
    let define = op.definition.as_ref().map(|calls| {
        quote! {
            /// The op's definition, to which interfaces and callbacks can be added.
            ///
            /// # Panics
            ///
            /// If a default does not fit its storage.
            pub fn define() -> ::mlir_graft::Op<#ident<'static>> {
                ::mlir_graft::Op::of::<#ident<'static>>() #calls
            }
        }
    });
    let as_value = has_one_result(op).then(|| quote!(::mlir_graft::__typed_value!(#ident);));
    let (start, builder) = builder(op, &signature);

    quote! {
        #attributes
        #allow
        #[derive(Eq, Hash, PartialEq)]
        #visibility struct #ident<'a> { inner: ::mlir_graft::OperationView<'a> }

        #[doc = #adaptor_docs]
        #allow
        #visibility struct #adaptor<'a> { inner: ::mlir_graft::Adaptor<'a> }

        #[doc = #constants_docs]
        #allow
        #visibility struct #constants<'a> { inner: ::mlir_graft::Constants<'a> }

        #allow
        impl<'a> #ident<'a> {
            /// The op's full name.
            pub const NAME: &'static str = #name;
            #(#names)*
            #define
            #start
            #of_op
        }

        #allow
        impl<'a> #adaptor<'a> { #of_adaptor }

        #allow
        impl<'a> #constants<'a> { #of_constants }

        ::mlir_graft::__typed_op!(#ident, #adaptor, #constants, #signature);
        #as_value
        #builder
    }
}

/// The text of `graftOperationGetPartSignature`.
fn signature(op: &Op) -> String {
    let sorts = [
        Sort::Operand,
        Sort::Result,
        Sort::Region,
        Sort::Successor,
        Sort::Attribute,
    ];
    let spell = |part: &Part| {
        let suffix = match part.arity() {
            Arity::Single => "",
            Arity::Optional => "?",
            Arity::Variadic => "*",
        };
        format!("{}{suffix}\t", part.label.name)
    };
    sorts
        .map(|sort| op.parts_of(sort).map(spell).collect::<String>())
        .join("\n")
}

fn has_one_result(op: &Op) -> bool {
    op.parts_of(Sort::Result)
        .map(Part::arity)
        .eq([Arity::Single])
}

/// How to find the part that is declared at `index`. Only sizes that are stored, or shared
/// by several parts, need the library.
fn place(op: &Op, sort: Sort, index: usize) -> TokenStream {
    let has_segments = match sort {
        Sort::Operand => op.has_trait("AttrSizedOperandSegments"),
        Sort::Result => op.has_trait("AttrSizedResultSegments"),
        _ => false,
    };
    let variable: Vec<_> = op
        .parts_of(sort)
        .enumerate()
        .filter(|(_, part)| part.arity() != Arity::Single)
        .map(|(index, part)| (number(index), part.arity()))
        .collect();
    let (index, count) = (number(index), number(op.parts_of(sort).count()));
    let place = match (has_segments, &variable[..]) {
        (false, []) => quote!(Fixed(#index, #count)),
        (false, [(at, Arity::Optional)]) => quote!(WithOptional(#index, #count, #at)),
        (false, [(at, _)]) => quote!(WithVariadic(#index, #count, #at)),
        _ => quote!(Declared(#index)),
    };
    quote!(::mlir_graft::__typed::Place::#place)
}

fn accessors(op: &Op, source: Source) -> TokenStream {
    let accessor = |(index, part): (usize, &Part)| {
        let (result, body) = match &part.shape {
            Shape::Attribute(_) if source == Source::Constants => return None,
            Shape::Attribute(value) => value.accessor(attribute(index, part, source)),
            _ => sequence_accessor(op, index, part, source)?,
        };
        let (method, docs) = (&part.label.method, &part.label.docs);
        Some(quote! {
            #docs
            #[doc = "\n# Panics\n\nIf the op is malformed, or the Rust type cannot hold the part."]
            #[inline]
            #[track_caller]
            pub fn #method(self) -> #result { #body }
        })
    };
    op.indexed_parts().filter_map(accessor).collect()
}

fn attribute(index: usize, part: &Part, source: Source) -> TokenStream {
    let (index, name) = (number(index), &part.label.name);
    match source {
        Source::Op => quote!(::mlir_graft::__typed::Stored::of_op(self.inner, #index, #name)),
        Source::Adaptor => {
            quote!(::mlir_graft::__typed::Stored::of_adaptor(self.inner, #index, #name))
        }
        Source::Constants => {
            quote!(::mlir_graft::__typed::Stored::of_op(self.inner.operation(), #index, #name))
        }
    }
}

fn sequence_accessor(
    op: &Op,
    index: usize,
    part: &Part,
    source: Source,
) -> Option<(TokenStream, TokenStream)> {
    let value = quote!(::mlir_graft::ValueView<'a>);
    let (sequence, item) = match (source, part.sort()) {
        (Source::Op, Sort::Operand) => (quote!(Operands), value),
        (Source::Op, Sort::Result) => (quote!(Results), value),
        (Source::Op, Sort::Region) => (quote!(Regions), quote!(::mlir_graft::RegionView<'a>)),
        (Source::Op, Sort::Successor) => (quote!(Successors), quote!(::mlir_graft::BlockView<'a>)),
        (Source::Adaptor, Sort::Operand) => (quote!(Adapted), value),
        (Source::Constants, Sort::Operand) => (
            quote!(Known),
            quote!(::core::option::Option<::mlir_graft::melior::ir::Attribute<'a>>),
        ),
        _ => return None,
    };
    let sequence = quote!(::mlir_graft::__typed::#sequence(self.inner));
    let place = place(op, part.sort(), index);
    let many = match source {
        Source::Op => quote!(::mlir_graft::Parts<'a, #item>),
        Source::Adaptor => quote!(::mlir_graft::typed::AdaptedOperands<'a>),
        Source::Constants => quote!(::mlir_graft::typed::ConstantOperands<'a>),
    };
    if let Shape::Groups(name) = &part.shape {
        let mut attributes = op.parts_of(Sort::Attribute).enumerate();
        let (index, sizes) = attributes.find(|(_, each)| each.label.name == *name)?;
        let sizes = attribute(index, sizes, source);
        return Some((
            quote!(::std::vec::Vec<#many>),
            quote!(#sequence.groups(#place, #sizes)),
        ));
    }
    Some(match part.arity() {
        Arity::Single => (item, quote!(#sequence.one(#place))),
        Arity::Optional if source == Source::Constants => {
            (item, quote!(#sequence.optional(#place).flatten()))
        }
        Arity::Optional => (
            quote!(::core::option::Option<#item>),
            quote!(#sequence.optional(#place)),
        ),
        Arity::Variadic => (many, quote!(#sequence.all(#place))),
    })
}
