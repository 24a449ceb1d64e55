// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Enums, and the attributes that hold one.

use super::{docs::docs, entry::Entry};
use crate::{
    Error,
    model::{Case, Enum, EnumAttribute, Item},
    names::{Scope, Style},
};
use proc_macro2::Span;
use quote::quote;

pub fn read(entry: Entry, item: Item, holder: Option<Entry>) -> Result<Enum, Error> {
    let refuse = |why| Error(format!("the enum '{}' has {why}", item.name));
    let width = entry
        .number("width")
        .filter(|width| (1..=64).contains(width));
    let width = width.ok_or_else(|| refuse("no width from 1 to 64"))? as usize;
    let is_bits = entry.flag("isBits");
    let style = if is_bits {
        Style::Shouting
    } else {
        Style::Camel
    };

    let mut scope = Scope::new(&[]);
    let case = |case: Entry| {
        let keyword = case.text("keyword");
        let value = case
            .number("value")
            .ok_or_else(|| refuse("a case without a value"))?;
        let spelling = if keyword.is_empty() { "empty" } else { keyword };
        Ok(Case {
            ident: scope.spell(spelling, style, Span::call_site()),
            attributes: docs(&format!("\"{keyword}\""), "", ""),
            keyword: keyword.to_owned(),
            value,
        })
    };
    let cases = entry
        .list("cases")
        .map(case)
        .collect::<Result<Vec<_>, _>>()?;
    if cases.is_empty() {
        return Err(refuse("no case"));
    }
    let summary = entry.text("summary");
    let groups = entry
        .flag("prefersGroups")
        .then(|| quote!(.prefer_groups()));
    Ok(Enum {
        item,
        width,
        separator: is_bits.then(|| entry.text("separator").to_owned()),
        cases,
        derived: Vec::new(),
        options: quote!(.documentation(#summary, "") #groups),
        attribute: holder.map(attribute),
        defines_attribute: false,
    })
}

pub fn attribute(entry: Entry) -> EnumAttribute {
    EnumAttribute {
        name: entry.text("name").to_owned(),
        format: entry.has("format").then(|| entry.text("format").to_owned()),
    }
}
