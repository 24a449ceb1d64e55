// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The Rust type that a constraint on an attribute calls for.

use super::{Import, entry::Entry};
use crate::model::{Presence, RustType, Value};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use std::collections::HashMap;

/// The Rust type for a kind of attribute.
#[derive(Debug)]
pub struct Known {
    pub r#type: TokenStream,
    pub storage: Option<TokenStream>,
}

pub struct Values<'v> {
    pub enums: &'v HashMap<&'v str, Ident>,
    pub attributes: Vec<&'v Import>,
}

/// A Rust type and its storage.
type Stored = (RustType, TokenStream);

fn stored(r#type: RustType, storage: TokenStream) -> Stored {
    (r#type, quote!(::mlir_graft::storage::#storage))
}

fn natural(r#type: RustType) -> Stored {
    stored(r#type, quote!(Natural))
}

fn primitive(name: &str) -> RustType {
    let name = format_ident!("{name}");
    RustType::Other(quote!(#name))
}

impl Values<'_> {
    pub fn read(&self, attribute: Entry) -> Value {
        let constraint = attribute.member("constraint");
        let is_optional = attribute.flag("isOptional");
        let (presence, (r#type, storage)) = match () {
            () if is_optional && is_flag(attribute) => {
                (Presence::Flag, stored(primitive("bool"), quote!(Unit)))
            }
            () if attribute.has("default") => (Presence::Defaulted, self.or_plain(constraint)),
            () if is_optional => (Presence::Optional, self.or_plain(constraint)),
            () => (Presence::Required, self.or_plain(constraint)),
        };
        Value {
            presence,
            r#type,
            storage,
        }
    }

    fn or_plain(&self, constraint: Entry) -> Stored {
        self.find(constraint)
            .unwrap_or_else(|| natural(RustType::Attribute))
    }

    /// `None` if no Rust type holds all that meets the constraint.
    fn find(&self, constraint: Entry) -> Option<Stored> {
        let name = constraint.text("name");
        match constraint.text("form") {
            "builtin" => builtin(name),
            "integer" => integer(constraint.text("text")),
            "typeOf" => Some(natural(RustType::Type)),
            "enum" => {
                let ident = self.enums.get(name)?;
                Some(stored(
                    RustType::Other(quote!(self::#ident)),
                    quote!(Number),
                ))
            }
            "kind" => {
                let known = self
                    .attributes
                    .iter()
                    .find_map(|import| import.0.get(name))?;
                let (r#type, natural) = natural(RustType::Other(known.r#type.clone()));
                Some((r#type, known.storage.clone().unwrap_or(natural)))
            }
            "arrayOf" => {
                let (element, storage) = self.or_plain(constraint.list("of").next()?);
                Some(stored(
                    RustType::Vec(element.into()),
                    quote!(ArrayOf<#storage>),
                ))
            }
            "confined" | "allOf" => {
                let found = constraint.list("of").filter_map(|each| self.find(each));
                found.min_by_key(|(r#type, _)| is_vague(r#type))
            }
            _ => None,
        }
    }
}

/// Whether it is a unit attribute, or ODS's `UnitProp`, which may also be written as a `bool`.
fn is_flag(attribute: Entry) -> bool {
    let is = |each: Entry, name| each.text("form") == "builtin" && each.text("name") == name;
    let constraint = attribute.member("constraint");
    match constraint.list("of").collect::<Vec<_>>()[..] {
        [unit, truth] if constraint.text("form") == "anyOf" => {
            is(unit, "Unit") && is(truth, "Bool") && !attribute.has("default")
        }
        _ => is(constraint, "Unit"),
    }
}

fn is_vague(r#type: &RustType) -> bool {
    match r#type {
        RustType::Vec(element) => is_vague(element),
        other => matches!(other, RustType::Attribute),
    }
}

fn builtin(name: &str) -> Option<Stored> {
    Some(match name {
        "Bool" | "F32" | "F64" => natural(primitive(&name.to_lowercase())),
        "Index" => stored(primitive("i64"), quote!(Index)),
        "String" | "SymbolName" => natural(RustType::Str),
        "FlatSymbolRef" => stored(RustType::Str, quote!(Symbol)),
        "Type" => natural(RustType::Type),
        "Array" => natural(RustType::Vec(RustType::Attribute.into())),
        "DenseBoolArray" | "DenseI8Array" | "DenseI16Array" | "DenseI32Array" | "DenseI64Array"
        | "DenseF32Array" | "DenseF64Array" => {
            let element = name["Dense".len()..name.len() - "Array".len()].to_lowercase();
            stored(RustType::Vec(primitive(&element).into()), quote!(Dense))
        }
        _ => return None,
    })
}

/// From text such as `si8`.
fn integer(text: &str) -> Option<Stored> {
    let (signedness, width) = text.split_once('i')?;
    let width: u32 = width
        .parse()
        .ok()
        .filter(|width| (1..=128).contains(width))?;
    let (letter, storage) = match signedness {
        "" if width == 1 => return Some(natural(primitive("bool"))),
        "" => ('i', quote!(Signless)),
        "s" => ('i', quote!(Signed)),
        "u" => ('u', quote!(Unsigned)),
        _ => return None,
    };
    let r#type = primitive(&format!("{letter}{}", width.next_power_of_two().max(8)));
    let width = Literal::u32_unsuffixed(width);
    Some(stored(r#type, quote!(#storage<#width>)))
}
