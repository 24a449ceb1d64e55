// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What both readers make, with every Rust name chosen.

use proc_macro2::{Ident, TokenStream};

/// What ops, kinds and enums have in common.
pub struct Item {
    /// The name in MLIR, with the dialect's for an op or a kind.
    pub name: String,
    pub ident: Ident,
    pub visibility: TokenStream,
    /// Doc comments and other attributes of Rust.
    pub attributes: TokenStream,
}

/// What a part or a parameter is called.
pub struct Label {
    /// The name in MLIR.
    pub name: String,
    pub method: Ident,
    /// The constant that holds `name`.
    pub constant: Ident,
    pub docs: TokenStream,
}

pub struct Op {
    pub item: Item,
    pub function: Ident,
    pub builder: Ident,
    pub adaptor: Ident,
    pub constants: Ident,
    /// Parts of one sort are in the order of their declaration, and so are operands
    /// and attributes together.
    pub parts: Vec<Part>,
    pub traits: Vec<String>,
    pub infers_results: bool,
    /// The calls that make an `Op` its definition, unless that is made elsewhere.
    pub definition: Option<TokenStream>,
}

pub struct Part {
    pub label: Label,
    pub shape: Shape,
}

pub enum Shape {
    Operand(Arity),
    /// A variadic of variadics, with the name of the attribute that has its sizes.
    Groups(String),
    Result(Arity),
    Region {
        arity: Arity,
        needs_block: bool,
    },
    Successor(Arity),
    Attribute(Value),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Operand,
    Result,
    Region,
    Successor,
    Attribute,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Arity {
    Single,
    Optional,
    Variadic,
}

/// An attribute or a parameter, as Rust sees it.
pub struct Value {
    pub presence: Presence,
    pub r#type: RustType,
    /// A marker from `mlir_graft::storage`.
    pub storage: TokenStream,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Required,
    Optional,
    Defaulted,
    /// A unit attribute, whose value is whether it is there.
    Flag,
}

/// Types that borrow from the IR name the lifetime `'a`.
pub enum RustType {
    Attribute,
    Type,
    Str,
    /// It is given as a `&str`.
    String,
    /// It is given as a slice.
    Vec(Box<RustType>),
    Other(TokenStream),
}

pub struct Kind {
    pub item: Item,
    pub is_type: bool,
    /// Then the first parameter is the name, and the others are the body.
    pub is_recursive: bool,
    /// `None` if its syntax is not known, so that neither are they.
    pub parameters: Option<Vec<(Label, Value)>>,
    /// The calls that make a `Kind` its definition, unless that is made elsewhere.
    pub definition: Option<TokenStream>,
}

pub struct Enum {
    pub item: Item,
    pub width: usize,
    /// What stands between the bits of a bit enum.
    pub separator: Option<String>,
    pub cases: Vec<Case>,
    /// The traits that `item` derives already.
    pub derived: Vec<String>,
    /// Further calls on its `Enumeration`.
    pub options: TokenStream,
    /// The attribute of its own in which it is stored by default.
    pub attribute: Option<EnumAttribute>,
    /// Whether that attribute is defined here.
    pub defines_attribute: bool,
}

pub struct Case {
    pub ident: Ident,
    pub attributes: TokenStream,
    pub keyword: String,
    pub value: i64,
}

pub struct EnumAttribute {
    pub name: String,
    pub format: Option<String>,
}

impl Part {
    pub fn sort(&self) -> Sort {
        match self.shape {
            Shape::Operand(_) | Shape::Groups(_) => Sort::Operand,
            Shape::Result(_) => Sort::Result,
            Shape::Region { .. } => Sort::Region,
            Shape::Successor(_) => Sort::Successor,
            Shape::Attribute(_) => Sort::Attribute,
        }
    }

    pub fn arity(&self) -> Arity {
        match self.shape {
            Shape::Operand(arity)
            | Shape::Result(arity)
            | Shape::Region { arity, .. }
            | Shape::Successor(arity) => arity,
            Shape::Groups(_) => Arity::Variadic,
            Shape::Attribute(_) => Arity::Single,
        }
    }
}

impl Op {
    pub fn parts_of(&self, sort: Sort) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(move |part| part.sort() == sort)
    }

    /// Each part, with the index at which it is declared among those of its sort.
    pub fn indexed_parts(&self) -> impl Iterator<Item = (usize, &Part)> {
        let mut counts = [0; 5];
        self.parts.iter().map(move |part| {
            let count = &mut counts[part.sort() as usize];
            *count += 1;
            (*count - 1, part)
        })
    }

    pub fn has_trait(&self, name: &str) -> bool {
        self.traits.iter().any(|each| each == name)
    }

    /// Whether a builder fills this attribute in by itself.
    pub fn holds_group_sizes(&self, attribute: &Part) -> bool {
        self.parts.iter().any(
            |part| matches!(&part.shape, Shape::Groups(sizes) if *sizes == attribute.label.name),
        )
    }
}
