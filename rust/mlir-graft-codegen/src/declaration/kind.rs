// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `#[type_kind]` and `#[attribute_kind]`.

use super::{
    field::{Labels, role},
    format,
    item::Struct,
    options::{Form, Keys, Options},
    value,
};
use crate::{
    model::{Kind, Presence, RustType, Value},
    names::KIND_METHODS,
};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, Field, Result, parse_quote};

const FORMAT: (&str, Form) = ("format", Form::Value);
const PARAMETER: &Keys = &[
    ("name", Form::Value),
    ("storage", Form::Type),
    ("default", Form::FlagOrValue),
    ("default_text", Form::Value),
    ("symbol", Form::Flag),
    ("dense", Form::Flag),
    ("self_type", Form::Flag),
];

pub fn read(options: TokenStream, tokens: TokenStream, is_type: bool) -> Result<Kind> {
    let keys: &Keys = if is_type {
        &[FORMAT, ("recursive", Form::Flag)]
    } else {
        &[FORMAT]
    };
    let options = Options::parse(options, keys)?;
    let Struct {
        item,
        mut fields,
        documentation,
    } = Struct::read(tokens, &options)?;
    let is_recursive = options.has("recursive");
    if is_recursive {
        let name: Field = parse_quote! {
            /// What identifies the type.
            name: &str
        };
        fields.insert(0, name);
    }

    let mut labels = Labels::new(KIND_METHODS);
    let (mut parameters, mut calls) = (Vec::new(), Vec::new());
    let mut may_have_self_type = !is_type;
    for field in &fields {
        let attribute = role(field, &["parameter"])?.map(|(_, attribute)| attribute);
        let options = Options::of(attribute, PARAMETER)?;
        let label = labels.label(field, &options, false)?;
        let declared = value::read(&field.ty, &options)?;
        calls.push(match options.key("self_type") {
            Some(span) if !std::mem::take(&mut may_have_self_type) => {
                return Err(Error::new(
                    span,
                    "only an attribute has a self type, and only one",
                ));
            }
            Some(_) => self_type(&label.name, field, &declared.value, &options)?,
            None => parameter(&label.name, &declared),
        });
        parameters.push((label, declared.value));
    }
    // The library declares the name of a recursive type.
    let calls = &calls[usize::from(is_recursive)..];
    let names: Vec<_> = parameters.iter().map(|(label, _)| &*label.name).collect();
    let format = format::call(&options, &names)?;
    Ok(Kind {
        item,
        is_type,
        is_recursive,
        definition: Some(quote!(#(#calls)* #format #documentation)),
        parameters: Some(parameters),
    })
}

fn parameter(name: &str, declared: &value::Declared) -> TokenStream {
    let constraint = &declared.constraint;
    match (&declared.default, declared.value.presence) {
        (Some(default), _) => quote!(.parameter_with_default(#name, #constraint, #default)),
        (None, Presence::Required) => quote!(.parameter(#name, #constraint)),
        (None, _) => quote!(.optional_parameter(#name, #constraint)),
    }
}

fn self_type(name: &str, field: &Field, value: &Value, options: &Options) -> Result<TokenStream> {
    if !matches!(
        (value.presence, &value.r#type),
        (Presence::Required, RustType::Type)
    ) {
        return Err(Error::new_spanned(
            &field.ty,
            "a self type is a `Type`, without a default",
        ));
    }
    let any = || parse_quote!(::mlir_graft::types::ANY);
    let constraint = options.first.clone().unwrap_or_else(any);
    Ok(quote!(.self_type(#name, #constraint)))
}
