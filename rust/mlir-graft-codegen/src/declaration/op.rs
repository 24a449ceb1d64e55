// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `#[op]`: the op as a whole.

mod part;

use super::{
    field::Labels,
    format,
    item::Struct,
    options::{Form, Keys, Options, choices},
};
use crate::{
    model::{Arity, Op, Part, Sort},
    names::{OP_METHODS, Scope, Style, bare, mnemonic},
};
use part::Declared;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::{Error, Path, Result};

const KEYS: &Keys = &[
    ("format", Form::Value),
    ("traits", Form::List),
    ("same_type", Form::List),
    ("parents", Form::List),
    ("results", Form::Value),
    ("function", Form::Value),
];

pub fn read(options: TokenStream, tokens: TokenStream) -> Result<Op> {
    let options = Options::parse(options, KEYS)?;
    let Struct {
        item,
        fields,
        documentation,
    } = Struct::read(tokens, &options)?;
    let mut labels = Labels::new(OP_METHODS);
    let mut parts = Vec::new();
    for field in &fields {
        parts.extend(part::read(field, &mut labels)?);
    }
    check_variadics(&parts)?;

    let traits = traits(&options, &parts)?;
    let alike = same_types(&options, &parts)?;
    let infers_results = match options.value::<Ident>("results")? {
        Some(word) if word == "inferred" => true,
        Some(word) if word == "given" => false,
        Some(word) => return Err(Error::new(word.span(), choices(&["inferred", "given"]))),
        None => plainly_infers(&parts, &traits, &alike),
    };
    let names: Vec<_> = parts.iter().map(|each| &*each.part.label.name).collect();
    let format = format::call(&options, &names)?;
    let calls = parts.iter().map(|each| &each.call);
    let alike = alike.iter().map(|group| {
        let names = group.iter().map(|each| &each.part.label.name);
        quote!(.all_types_match([#(#names),*]))
    });
    let parents = options
        .lists::<Path>("parents")?
        .into_iter()
        .flat_map(|(_, list)| list);
    let definition = quote! {
        #(#calls)*
        .traits([#(::mlir_graft::Trait::#traits),*])
        #(#alike)*
        #(.has_parent(<#parents as ::mlir_graft::TypedOp>::NAME))*
        #format
        #documentation
    };

    let view = &item.ident;
    let function = options.value::<Ident>("function")?;
    let spell = || Scope::new(&[]).spell(mnemonic(&item.name), Style::Snake, view.span());
    Ok(Op {
        function: function.unwrap_or_else(spell),
        builder: format_ident!("{view}Builder"),
        adaptor: format_ident!("{view}Adaptor"),
        constants: format_ident!("{view}Constants"),
        item,
        traits: traits.iter().map(Ident::to_string).collect(),
        infers_results,
        definition: Some(definition),
        parts: parts.into_iter().map(|each| each.part).collect(),
    })
}

fn of_sort(parts: &[Declared], sort: Sort) -> impl DoubleEndedIterator<Item = &Part> {
    parts
        .iter()
        .map(|each| &each.part)
        .filter(move |part| part.sort() == sort)
}

fn check_variadics(parts: &[Declared]) -> Result<()> {
    for (sort, noun) in [(Sort::Region, "region"), (Sort::Successor, "successor")] {
        let mut earlier = of_sort(parts, sort).rev().skip(1);
        if let Some(part) = earlier.find(|part| part.arity() != Arity::Single) {
            let message = format!("only the last {noun} can be a `Vec`");
            return Err(Error::new(part.label.method.span(), message));
        }
    }
    Ok(())
}

/// Those that are listed, and those that the parts need.
fn traits(options: &Options, parts: &[Declared]) -> Result<Vec<Ident>> {
    let lists = options.lists::<Ident>("traits")?;
    let mut traits: Vec<_> = lists.into_iter().flat_map(|(_, list)| list).collect();
    let mut require = |name: &str, instead: &str| {
        if !traits.iter().any(|each| each == name || each == instead) {
            traits.push(Ident::new(name, Span::call_site()));
        }
    };
    for (sort, noun) in [(Sort::Operand, "Operand"), (Sort::Result, "Result")] {
        if of_sort(parts, sort)
            .filter(|part| part.arity() != Arity::Single)
            .count()
            > 1
        {
            require(
                &format!("AttrSized{noun}Segments"),
                &format!("SameVariadic{noun}Size"),
            );
        }
    }
    if of_sort(parts, Sort::Successor).next().is_some() {
        require("Terminator", "Terminator");
    }
    Ok(traits)
}

fn same_types<'p>(options: &Options, parts: &'p [Declared]) -> Result<Vec<Vec<&'p Declared>>> {
    let typed = || {
        let has_type =
            |each: &&Declared| !matches!(each.part.sort(), Sort::Region | Sort::Successor);
        parts.iter().filter(has_type)
    };
    let find = |field: Ident| {
        typed()
            .find(|each| bare(&each.part.label.method) == bare(&field))
            .ok_or_else(|| {
                let names: Vec<_> = typed().map(|each| bare(&each.part.label.method)).collect();
                let names: Vec<_> = names.iter().map(String::as_str).collect();
                let message = format!(
                    "there is no operand, result or attribute `{field}`; {}",
                    choices(&names)
                );
                Error::new(field.span(), message)
            })
    };
    let group = |(span, fields): (Span, Vec<Ident>)| match fields.len() {
        0 | 1 => Err(Error::new(span, "`same_type` needs two fields or more")),
        _ => fields.into_iter().map(find).collect(),
    };
    options.lists("same_type")?.into_iter().map(group).collect()
}

/// Whether the declaration alone shows that every result has a known type.
fn plainly_infers(parts: &[Declared], traits: &[Ident], alike: &[Vec<&Declared>]) -> bool {
    let is_given =
        |each: &Declared| each.part.sort() != Sort::Result && each.part.arity() == Arity::Single;
    let follows_operands = traits
        .iter()
        .any(|each| each == "SameOperandsAndResultType")
        && of_sort(parts, Sort::Operand).next().is_some();
    let is_known = |result: &Declared| {
        let mut groups = alike
            .iter()
            .filter(|group| group.iter().any(|each| std::ptr::eq(*each, result)));
        result.has_one_type
            || follows_operands
            || groups.any(|group| group.iter().any(|each| is_given(each) || each.has_one_type))
    };
    let mut results = parts.iter().filter(|each| each.part.sort() == Sort::Result);
    results.all(|result| result.part.arity() == Arity::Single && is_known(result))
}
