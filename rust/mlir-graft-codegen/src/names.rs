// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! How the names of MLIR are spelt in Rust. docs/rust-typed.md has the rules.

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span};
use std::collections::HashSet;

/// The methods and arguments of an op's view, adaptor and builder.
pub const OP_METHODS: &[&str] = &[
    "build",
    "builder",
    "clone",
    "define",
    "discardable",
    "into",
    "into_iter",
    "to_string",
];

/// The methods and arguments of a kind's view.
pub const KIND_METHODS: &[&str] = &[
    "cast",
    "clone",
    "constraint",
    "context",
    "define",
    "get",
    "into",
    "set_body",
    "to_string",
];

/// The constants of a view.
pub const CONSTANTS: &[&str] = &["NAME"];

/// The keywords that have no raw form.
const PATH_KEYWORDS: &[&str] = &["Self", "crate", "self", "super"];

/// The others, of every edition.
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub \
    ref return static struct trait true try type typeof unsafe unsized use virtual where while yield";

#[derive(Clone, Copy)]
pub enum Style {
    Snake,
    Camel,
    Shouting,
}

/// The names that one scope of Rust has given out.
pub struct Scope {
    reserved: &'static [&'static str],
    taken: HashSet<String>,
}

impl Scope {
    pub fn new(reserved: &'static [&'static str]) -> Self {
        Self {
            reserved,
            taken: HashSet::new(),
        }
    }

    /// A new name for `text`.
    pub fn spell(&mut self, text: &str, style: Style, span: Span) -> Ident {
        let words = text.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let is_empty = words.bytes().all(|byte| byte == b'_');
        let words = if is_empty { "unnamed" } else { &words };
        let stem = match style {
            Style::Snake => words.to_snake_case(),
            Style::Camel => words.to_upper_camel_case(),
            Style::Shouting => words.to_shouty_snake_case(),
        };
        match stem.starts_with(|c: char| c.is_ascii_digit()) {
            true => self.claim(&format!("_{stem}"), span),
            false => self.claim(&stem, span),
        }
    }

    /// A new name that is as close to the identifier `stem` as may be.
    pub fn claim(&mut self, stem: &str, span: Span) -> Ident {
        let mut name = stem.to_owned();
        if self.reserved.contains(&stem) || PATH_KEYWORDS.contains(&stem) {
            name.push('_');
        }
        for number in 2.. {
            if self.taken.insert(name.clone()) {
                break;
            }
            name = format!("{stem}_{number}");
        }
        match KEYWORDS.split(' ').any(|keyword| keyword == name) {
            true => Ident::new_raw(&name, span),
            false => Ident::new(&name, span),
        }
    }
}

/// An identifier without its `r#`.
pub fn bare(ident: &Ident) -> String {
    let text = ident.to_string();
    text.strip_prefix("r#").unwrap_or(&text).to_owned()
}

/// The name of an op or a kind without its dialect's.
pub fn mnemonic(name: &str) -> &str {
    name.split_once('.').map_or(name, |(_, rest)| rest)
}
