// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What stands in the parentheses of an attribute.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{
    Attribute, Error, Expr, Meta, Result, Token,
    ext::IdentExt,
    parse::{Parse, ParseStream, Parser},
    punctuated::Punctuated,
};

/// What follows the key of an option.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Nothing.
    Flag,
    /// `= expression`.
    Value,
    /// `= expression`, or nothing.
    FlagOrValue,
    /// `= Type`.
    Type,
    /// `(a, b)`. Only such an option may be repeated.
    List,
}

pub type Keys = [(&'static str, Form)];

/// Options with known keys, after at most one expression.
pub struct Options {
    pub first: Option<Expr>,
    entries: Vec<(Ident, TokenStream)>,
}

impl Options {
    pub fn parse(tokens: TokenStream, keys: &Keys) -> Result<Self> {
        let parser = |input: ParseStream| {
            let mut options = Self {
                first: None,
                entries: Vec::new(),
            };
            while !input.is_empty() {
                options.parse_one(input, keys)?;
                if !input.is_empty() {
                    input.parse::<Token![,]>()?;
                }
            }
            Ok(options)
        };
        parser.parse2(tokens)
    }

    pub fn of(attribute: Option<&Attribute>, keys: &Keys) -> Result<Self> {
        match attribute.map(|attribute| &attribute.meta) {
            None | Some(Meta::Path(_)) => Self::parse(TokenStream::new(), keys),
            Some(meta) => Self::parse(meta.require_list()?.tokens.clone(), keys),
        }
    }

    fn parse_one(&mut self, input: ParseStream, keys: &Keys) -> Result<()> {
        let word = input.cursor().ident().map(|(word, _)| word);
        let known = word
            .as_ref()
            .and_then(|word| keys.iter().find(|(key, _)| word == key));
        let Some(&(_, form)) = known.filter(|_| !input.peek2(Token![::])) else {
            if self.first.is_none() && self.entries.is_empty() && !input.peek2(Token![=]) {
                self.first = Some(input.parse()?);
                return Ok(());
            }
            let names: Vec<_> = keys.iter().map(|(key, _)| *key).collect();
            return Err(input.error(format!("unknown option; {}", choices(&names))));
        };

        let key = Ident::parse_any(input)?;
        if form != Form::List && self.key(&key.to_string()).is_some() {
            return Err(Error::new(key.span(), format!("`{key}` is given twice")));
        }
        let value = match form {
            Form::Flag => TokenStream::new(),
            Form::FlagOrValue if !input.peek(Token![=]) => TokenStream::new(),
            Form::Value | Form::FlagOrValue => assigned::<Expr>(input)?,
            Form::Type => assigned::<syn::Type>(input)?,
            Form::List => match input.parse()? {
                TokenTree::Group(group) => group.stream(),
                other => return Err(Error::new(other.span(), format!("expected `{key}(...)`"))),
            },
        };
        self.entries.push((key, value));
        Ok(())
    }

    /// Where an option is given.
    pub fn key(&self, name: &str) -> Option<Span> {
        self.all(name).next().map(|(key, _)| key.span())
    }

    pub fn has(&self, name: &str) -> bool {
        self.key(name).is_some()
    }

    pub fn value<T: Parse>(&self, name: &str) -> Result<Option<T>> {
        let tokens = self
            .all(name)
            .map(|(_, tokens)| tokens)
            .find(|tokens| !tokens.is_empty());
        tokens.cloned().map(syn::parse2).transpose()
    }

    /// The elements of each use of an option.
    pub fn lists<T: Parse>(&self, name: &str) -> Result<Vec<(Span, Vec<T>)>> {
        let parse = |(key, tokens): &(Ident, TokenStream)| {
            let list = Punctuated::<T, Token![,]>::parse_terminated.parse2(tokens.clone())?;
            Ok((key.span(), list.into_iter().collect()))
        };
        self.all(name).map(parse).collect()
    }

    /// Fails at an option that is given though it has no place here.
    pub fn refuse(&self, name: &str, why: &str) -> Result<()> {
        self.key(name)
            .map_or(Ok(()), |span| Err(Error::new(span, why)))
    }

    pub fn refuse_first(&self, keys: &Keys) -> Result<()> {
        let names: Vec<_> = keys.iter().map(|(key, _)| *key).collect();
        self.first.as_ref().map_or(Ok(()), |first| {
            Err(Error::new_spanned(
                first,
                format!("unknown option; {}", choices(&names)),
            ))
        })
    }

    fn all(&self, name: &str) -> impl Iterator<Item = &(Ident, TokenStream)> {
        self.entries.iter().filter(move |(key, _)| key == name)
    }
}

fn assigned<T: Parse + ToTokens>(input: ParseStream) -> Result<TokenStream> {
    input.parse::<Token![=]>()?;
    input.parse::<T>().map(T::into_token_stream)
}

pub fn choices(names: &[&str]) -> String {
    match names {
        [] => "there are none".to_owned(),
        [name] => format!("there is only `{name}`"),
        _ => format!("expected one of `{}`", names.join("`, `")),
    }
}
