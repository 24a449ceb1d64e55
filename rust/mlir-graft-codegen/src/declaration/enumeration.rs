// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `#[cases]` and `#[flags]`.

use super::{
    format,
    item::{documentation, full_name},
    options::{Form, Keys, Options},
};
use crate::{
    model::{Case, Enum, EnumAttribute, Item},
    names::bare,
};
use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{
    Attribute, BinOp, Error, Expr, Fields, ItemEnum, Lit, LitInt, LitStr, Path, Result, Token,
    UnOp, Variant, punctuated::Punctuated,
};

const KEYS: &Keys = &[
    ("width", Form::Value),
    ("attribute", Form::Value),
    ("format", Form::Value),
    ("separator", Form::Value),
    ("prefer_groups", Form::Flag),
];

pub fn read(options: TokenStream, tokens: TokenStream, is_bits: bool) -> Result<Enum> {
    let keys = if is_bits { KEYS } else { &KEYS[..3] };
    let options = Options::parse(options, keys)?;
    options.refuse_first(keys)?;
    let item: ItemEnum = syn::parse2(tokens)?;
    if !item.generics.params.is_empty() {
        return Err(Error::new_spanned(
            &item.generics,
            "an enum of MLIR's is not generic",
        ));
    }
    if item.variants.is_empty() {
        return Err(Error::new(item.ident.span(), "an enum needs a case"));
    }
    let width = width(&options)?;
    let mut cases = Vec::new();
    for variant in &item.variants {
        cases.push(case(variant, &cases, width, is_bits)?);
    }
    if is_bits {
        check_groups(&cases)?;
    }

    let attribute = attribute(&options)?;
    let (attributes, documentation) = (&item.attrs, documentation(&item.attrs));
    let groups = options
        .has("prefer_groups")
        .then(|| quote!(.prefer_groups()));
    Ok(Enum {
        width,
        separator: is_bits.then(|| separator(&options)).transpose()?,
        cases,
        derived: derived(attributes)?,
        options: quote!(#documentation #groups),
        defines_attribute: attribute.is_some(),
        attribute,
        item: Item {
            name: bare(&item.ident),
            visibility: item.vis.to_token_stream(),
            attributes: quote!(#(#attributes)*),
            ident: item.ident,
        },
    })
}

fn width(options: &Options) -> Result<usize> {
    let Some(literal) = options.value::<LitInt>("width")? else {
        return Ok(32);
    };
    match literal.base10_parse()? {
        width @ 1..=64 => Ok(width),
        _ => Err(Error::new(literal.span(), "the width is 1 to 64")),
    }
}

fn separator(options: &Options) -> Result<String> {
    match options.value::<LitStr>("separator")? {
        None => Ok("|".to_owned()),
        Some(text) if matches!(text.value().trim_matches(' '), "|" | ",") => Ok(text.value()),
        Some(text) => Err(Error::new(
            text.span(),
            "the separator is `|` or `,`, with any spaces around it",
        )),
    }
}

fn attribute(options: &Options) -> Result<Option<EnumAttribute>> {
    let Some(name) = options.value::<LitStr>("attribute")? else {
        options.refuse(
            "format",
            "only an enum with an `attribute` of its own has a format",
        )?;
        return Ok(None);
    };
    Ok(Some(EnumAttribute {
        name: full_name(&name)?,
        format: format::read(options, &["value"])?
            .as_ref()
            .map(LitStr::value),
    }))
}

fn derived(attributes: &[Attribute]) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for derive in attributes
        .iter()
        .filter(|each| each.path().is_ident("derive"))
    {
        let paths = derive.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated)?;
        names.extend(
            paths
                .iter()
                .filter_map(|path| Some(path.segments.last()?.ident.to_string())),
        );
    }
    Ok(names)
}

fn case(variant: &Variant, earlier: &[Case], width: usize, is_bits: bool) -> Result<Case> {
    let refuse = |message: &str| Err(Error::new(variant.ident.span(), message));
    if !matches!(variant.fields, Fields::Unit) {
        return Err(Error::new_spanned(&variant.fields, "a case has no fields"));
    }
    let (keywords, attributes): (Vec<_>, Vec<_>) = variant
        .attrs
        .iter()
        .partition(|each| each.path().is_ident("keyword"));
    let keyword = match keywords[..] {
        [] => bare(&variant.ident).to_snake_case(),
        [keyword] => keyword.parse_args::<LitStr>()?.value(),
        [_, second, ..] => return Err(Error::new_spanned(second, "a case has one keyword")),
    };
    let value = match (&variant.discriminant, is_bits) {
        (Some((_, expression)), _) => evaluate(expression, earlier)?,
        (None, false) => earlier.last().map_or(0, |case| i128::from(case.value) + 1),
        (None, true) => {
            let used = earlier
                .iter()
                .fold(0, |used, case| used | case.value as u64);
            (i128::from(used) + 1)
                .cast_unsigned()
                .next_power_of_two()
                .cast_signed()
        }
    };

    let least = if is_bits { 0 } else { -(1 << (width - 1)) };
    if !(least..1 << width).contains(&value) {
        return refuse(&format!("{value} does not fit {width} bits"));
    }
    let same_bits = |case: &&Case| (i128::from(case.value) - value) % (1 << width) == 0;
    if let Some(other) = earlier.iter().find(same_bits) {
        return refuse(&format!("`{}` has the same value", other.ident));
    }
    if let Some(other) = earlier.iter().find(|case| case.keyword == keyword) {
        return refuse(&format!("`{}` has the same keyword", other.ident));
    }
    Ok(Case {
        ident: variant.ident.clone(),
        attributes: quote!(#(#attributes)*),
        keyword,
        value: value as i64,
    })
}

fn evaluate(expression: &Expr, earlier: &[Case]) -> Result<i128> {
    let value = match expression {
        Expr::Group(group) => Some(evaluate(&group.expr, earlier)?),
        Expr::Paren(inner) => Some(evaluate(&inner.expr, earlier)?),
        Expr::Lit(syn::ExprLit {
            lit: Lit::Int(number),
            ..
        }) => Some(number.base10_parse()?),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
            evaluate(&unary.expr, earlier)?.checked_neg()
        }
        Expr::Path(name) => (earlier.iter().find(|case| name.path.is_ident(&case.ident)))
            .map(|case| i128::from(case.value as u64)),
        Expr::Binary(binary) => {
            let (left, right) = (
                evaluate(&binary.left, earlier)?,
                evaluate(&binary.right, earlier)?,
            );
            match binary.op {
                BinOp::BitOr(_) => Some(left | right),
                BinOp::Shl(_) if (0..=64).contains(&right) => left.checked_mul(1 << right),
                _ => None,
            }
        }
        _ => None,
    };
    value.ok_or_else(|| {
        Error::new_spanned(
            expression,
            "expected numbers and earlier cases, joined by `<<` and `|`",
        )
    })
}

fn check_groups(cases: &[Case]) -> Result<()> {
    let bits = cases
        .iter()
        .map(|case| case.value)
        .filter(|value| value.count_ones() == 1);
    let bits = bits.fold(0, |all, bit| all | bit);
    match cases.iter().find(|case| case.value & !bits != 0) {
        Some(group) => Err(Error::new(
            group.ident.span(),
            "this group has a bit that is no case",
        )),
        None => Ok(()),
    }
}
