// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The name, the role and the type of a field.

use super::options::{Options, choices};
use crate::{
    model::Label,
    names::{CONSTANTS, Scope, Style, bare},
};
use proc_macro2::Span;
use quote::quote;
use std::collections::HashSet;
use syn::{
    Attribute, Error, Field, GenericArgument, LitStr, PathArguments, PathSegment, Result, Type,
};

/// The names that the fields of one struct have taken.
pub struct Labels {
    reserved: &'static [&'static str],
    names: HashSet<String>,
    methods: HashSet<String>,
    constants: Scope,
}

impl Labels {
    pub fn new(reserved: &'static [&'static str]) -> Self {
        Self {
            reserved,
            names: HashSet::new(),
            methods: HashSet::new(),
            constants: Scope::new(CONSTANTS),
        }
    }

    /// `is_free` allows any text as the name, as an op's attribute has.
    pub fn label(&mut self, field: &Field, options: &Options, is_free: bool) -> Result<Label> {
        let method = field.ident.clone().expect("the fields are named");
        let spelling = bare(&method);
        if self.reserved.contains(&&*spelling) {
            let message = format!(
                "the view has a use of its own for `{spelling}`; call the field otherwise, and give it `name = \"{spelling}\"`"
            );
            return Err(Error::new(method.span(), message));
        }
        if !self.methods.insert(spelling.clone()) {
            return Err(Error::new(
                method.span(),
                format!("`{spelling}` is declared twice"),
            ));
        }
        let (name, span) = match options.value::<LitStr>("name")? {
            Some(name) => (name.value(), name.span()),
            None => (spelling.clone(), method.span()),
        };
        self.take(&name, span, is_free)?;
        let docs = field
            .attrs
            .iter()
            .filter(|each| each.path().is_ident("doc"));
        Ok(Label {
            name,
            constant: self
                .constants
                .spell(&spelling, Style::Shouting, method.span()),
            method,
            docs: quote!(#(#docs)*),
        })
    }

    fn take(&mut self, name: &str, span: Span, is_free: bool) -> Result<()> {
        let is_allowed = |c: char| match is_free {
            true => !c.is_control(),
            false => c.is_ascii_alphanumeric() || c == '_',
        };
        if name.is_empty() || !name.chars().all(is_allowed) {
            return Err(Error::new(
                span,
                "the name must be made of ASCII letters, digits and `_`",
            ));
        }
        let is_reserved = matches!(name, "operandSegmentSizes" | "resultSegmentSizes");
        if is_reserved || !self.names.insert(name.to_owned()) {
            return Err(Error::new(span, format!("the name `{name}` is taken")));
        }
        Ok(())
    }
}

/// The one attribute that says what a field is, and its name among `roles`.
pub fn role<'f>(
    field: &'f Field,
    roles: &[&'static str],
) -> Result<Option<(&'static str, &'f Attribute)>> {
    let mut found = None;
    for attribute in field
        .attrs
        .iter()
        .filter(|each| !each.path().is_ident("doc"))
    {
        let Some(role) = roles.iter().find(|role| attribute.path().is_ident(role)) else {
            let message = format!("unknown attribute; {}", choices(roles));
            return Err(Error::new_spanned(attribute.path(), message));
        };
        if let Some((earlier, _)) = found.replace((*role, attribute)) {
            return Err(Error::new_spanned(
                attribute,
                format!("the field has `#[{earlier}]` already"),
            ));
        }
    }
    Ok(found)
}

/// A type that `macro_rules!` has passed on is in a group.
pub fn ungrouped(r#type: &Type) -> &Type {
    match r#type {
        Type::Group(group) => ungrouped(&group.elem),
        Type::Paren(inner) => ungrouped(&inner.elem),
        other => other,
    }
}

pub fn last_segment(r#type: &Type) -> Option<&PathSegment> {
    match ungrouped(r#type) {
        Type::Path(path) => path.path.segments.last(),
        _ => None,
    }
}

/// The `T` of a type such as `Option<T>`.
pub fn inside<'t>(r#type: &'t Type, container: &str) -> Option<&'t Type> {
    let segment = last_segment(r#type).filter(|segment| segment.ident == container)?;
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else {
        return None;
    };
    match arguments.args.first()? {
        GenericArgument::Type(inner) => Some(inner),
        _ => None,
    }
}
