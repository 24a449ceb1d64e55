// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! From a dialect's JSON description to the model.

mod docs;
mod entry;
mod enumeration;
mod kind;
mod op;
mod value;

use crate::{
    Error, expand,
    model::Item,
    names::{Scope, Style, mnemonic},
};
use entry::Entry;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use std::collections::{BTreeSet, HashMap};
use value::{Known, Values};

const FORMAT: &str = "mlir-graft-dialect";
const FORMAT_VERSION: i64 = 1;

#[derive(Debug)]
pub struct Dialect {
    root: serde_json::Value,
    is_stock: bool,
    pub has_ops: bool,
}

/// What a dialect's attributes are in Rust, by their full names.
#[derive(Debug)]
pub struct Import(HashMap<String, Known>);

/// The Rust types of a dialect. Ops choose their names first.
struct Names<'j> {
    scope: Scope,
    ops: Vec<Ident>,
    enums: HashMap<&'j str, Ident>,
    /// Types and then attributes.
    kinds: Vec<(Entry<'j>, bool, Ident)>,
}

impl Dialect {
    pub fn parse(json: &str, is_stock: bool) -> Result<Self, Error> {
        let root = serde_json::from_str(json.trim_start_matches('\u{feff}'))
            .map_err(|cause| Error(format!("the description is not JSON: {cause}")))?;
        let entry = Entry(&root);
        if entry.text("format") != FORMAT {
            return Err(Error(format!(
                "the JSON is no description of a dialect: its \"format\" is not \"{FORMAT}\""
            )));
        }
        if entry.number("formatVersion") != Some(FORMAT_VERSION) {
            return Err(Error(format!(
                "the description's \"formatVersion\" is not {FORMAT_VERSION}; upgrade mlir-graft-codegen"
            )));
        }
        Ok(Self {
            root,
            is_stock,
            has_ops: true,
        })
    }

    fn root(&self) -> Entry<'_> {
        Entry(&self.root)
    }

    pub fn mentioned_dialects(&self) -> BTreeSet<String> {
        let root = self.root();
        let ops = root.list("ops").flat_map(|op| op.list("attributes"));
        let kinds = root.list("types").chain(root.list("attributes"));
        let parameters = kinds.flat_map(|kind| kind.list("parameters"));
        let mut pending: Vec<_> = ops
            .chain(parameters.filter(|_| !self.is_stock))
            .map(|attribute| attribute.member("constraint"))
            .collect();
        let mut dialects = BTreeSet::new();
        while let Some(constraint) = pending.pop() {
            match (
                constraint.text("form"),
                constraint.text("name").split_once('.'),
            ) {
                ("kind", Some((dialect, _))) => drop(dialects.insert(dialect.to_owned())),
                ("typeOf", _) => {}
                _ => pending.extend(constraint.list("of")),
            }
        }
        dialects.remove(root.text("name"));
        dialects
    }

    fn names(&self) -> Names<'_> {
        let (root, mut scope) = (self.root(), Scope::new(&[]));
        let mut spell = |text: &str| scope.spell(text, Style::Camel, Span::call_site());
        let ops = root.list("ops").map(|op| spell(mnemonic(op.text("name"))));
        let ops = ops.collect();
        let enums = root.list("enums").map(|each| each.text("name"));
        let enums = enums.map(|name| (name, spell(name))).collect();
        let mut kinds = Vec::new();
        for (list, is_type, suffix) in [("types", true, "type"), ("attributes", false, "attr")] {
            for kind in root.list(list) {
                let ident = spell(&format!("{} {suffix}", mnemonic(kind.text("name"))));
                kinds.push((kind, is_type, ident));
            }
        }
        Names {
            scope,
            ops,
            enums,
            kinds,
        }
    }

    /// The name of the enum that an attribute holds, if that is all it does.
    fn held_enum<'j>(&self, attribute: Entry<'j>) -> Option<&'j str> {
        let [parameter] = attribute.list("parameters").collect::<Vec<_>>()[..] else {
            return None;
        };
        let constraint = parameter.member("constraint");
        let is_enum = self.is_stock || attribute.flag("isEnum");
        (is_enum && constraint.text("form") == "enum").then(|| constraint.text("name"))
    }

    /// The attribute in which an enum is stored by default.
    fn holder_of(&self, name: &str) -> Option<Entry<'_>> {
        let mut attributes = self.root().list("attributes");
        attributes.find(|attribute| self.held_enum(*attribute) == Some(name))
    }

    pub fn import(&self, module: &syn::Path) -> Import {
        self.known(&self.names(), &module.to_token_stream())
    }

    fn known(&self, names: &Names, module: &TokenStream) -> Import {
        let attributes = names.kinds.iter().filter(|(_, is_type, _)| !is_type);
        let known = attributes.filter_map(|(kind, _, ident)| {
            let known = match self.held_enum(*kind) {
                Some(name) => {
                    let enumeration = names.enums.get(name)?;
                    let is_default = self.holder_of(name)?.text("name") == kind.text("name");
                    Known {
                        r#type: quote!(#module::#enumeration),
                        storage: (!is_default).then(|| quote!(#module::#ident)),
                    }
                }
                None if self.is_stock || kind.text("syntax") == "verbatim" => return None,
                None => Known {
                    r#type: quote!(#module::#ident<'a>),
                    storage: None,
                },
            };
            Some((kind.text("name").to_owned(), known))
        });
        Import(known.collect())
    }

    pub fn expand(&self, imports: &[Import]) -> Result<Vec<TokenStream>, Error> {
        let (root, mut names) = (self.root(), self.names());
        let own = self.known(&names, &quote!(self));
        let values = Values {
            enums: &names.enums,
            attributes: [&own].into_iter().chain(imports).collect(),
        };

        let mut items = Vec::new();
        for entry in root.list("enums") {
            let name = entry.text("name");
            let item = item(entry, &names.enums[name]);
            let model = enumeration::read(entry, item, self.holder_of(name))?;
            items.push(expand::enumeration(&model));
        }
        for &(entry, is_type, ref ident) in &names.kinds {
            let item = item(entry, ident);
            match self.held_enum(entry).filter(|_| !is_type) {
                Some(_)
                    if own
                        .0
                        .get(&item.name)
                        .is_some_and(|known| known.storage.is_some()) =>
                {
                    items.push(expand::enum_storage(&item, &enumeration::attribute(entry)));
                }
                None if !self.is_stock => {
                    items.push(expand::kind(&kind::read(entry, item, is_type, &values)));
                }
                _ => {}
            }
        }
        let mut functions = Scope::new(&[]);
        for (entry, ident) in root.list("ops").zip(&names.ops).filter(|_| self.has_ops) {
            let scopes = (&mut names.scope, &mut functions);
            items.push(expand::op(&op::read(
                entry,
                item(entry, ident),
                scopes,
                &values,
            )?));
        }
        Ok(items)
    }
}

fn item(entry: Entry, ident: &Ident) -> Item {
    let name = entry.text("name");
    Item {
        name: name.to_owned(),
        ident: ident.clone(),
        visibility: quote!(pub),
        attributes: docs::docs(name, entry.text("summary"), entry.text("description")),
    }
}
