// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Constraints as trees.

use super::entry::{Entry, Read, keywords};

/// Reading, comparing and dropping a tree recurse, on a stack of any size.
const MAXIMUM_DEPTH: usize = 128;

keywords! {
    /// What a [`ConstraintInfo`] demands, and so which of its fields are set.
    Form {
        /// What a callback accepts.
        Predicate = "predicate",
        /// What meets any constraint in `of`.
        AnyOf = "anyOf",
        /// What meets every constraint in `of`.
        AllOf = "allOf",
        /// An instance of the kind `name`.
        Kind = "kind",
        /// An instance of the same kind as what `text` spells.
        SameKindAs = "sameKindAs",
        /// What has the interface `name`.
        Interface = "interface",
        /// The builtin class `name` of types or attributes.
        Builtin = "builtin",
        /// The integer type that `text` spells, or an attribute of it.
        Integer = "integer",
        /// The one type that `text` spells.
        Exactly = "exactly",
        /// The container `name`, whose elements meet `of`.
        Container = "container",
        /// What meets `of`, with a least rank and perhaps a greatest in `bounds`.
        Ranked = "ranked",
        /// An integer of the dialect's enum `name`.
        Enum = "enum",
        /// A type attribute whose type meets `of`.
        TypeOf = "typeOf",
        /// An array whose elements meet `of`.
        ArrayOf = "arrayOf",
        /// What meets `of`, and the confinement `name` to `bounds`.
        Confined = "confined",
    }
}

/// A constraint on a type or an attribute. Below some 120 levels of nesting, the form
/// is `Unknown` and `of` is empty; the JSON has the rest.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct ConstraintInfo {
    /// What it demands.
    pub form: Form,
    /// How errors describe it.
    pub summary: String,
    /// The name of what its form refers to.
    pub name: Option<String>,
    /// A type or an attribute, as MLIR spells it.
    pub text: Option<String>,
    /// The numbers that limit it.
    pub bounds: Vec<i64>,
    /// The constraints that it is made of.
    pub of: Vec<ConstraintInfo>,
}

impl Read for ConstraintInfo {
    fn read(entry: Entry) -> Self {
        let (form, of) = match entry.depth {
            ..MAXIMUM_DEPTH => (entry.get("form"), entry.get("of")),
            _ => (Form::Unknown, Vec::new()),
        };
        Self {
            form,
            summary: entry.get("summary"),
            name: entry.get("name"),
            text: entry.get("text"),
            bounds: entry.get("bounds"),
            of,
        }
    }
}
