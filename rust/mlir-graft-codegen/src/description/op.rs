// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Ops and their parts.

use super::{docs::docs, entry::Entry, value::Values};
use crate::{
    Error,
    model::{Arity, Item, Label, Op, Part, Shape},
    names::{CONSTANTS, OP_METHODS, Scope, Style, mnemonic},
};
use proc_macro2::Span;

/// The methods and constants of one view.
pub struct Labels {
    methods: Scope,
    constants: Scope,
}

impl Labels {
    pub fn new(reserved: &'static [&'static str]) -> Self {
        Self {
            methods: Scope::new(reserved),
            constants: Scope::new(CONSTANTS),
        }
    }

    pub fn label(&mut self, part: Entry) -> Label {
        let (name, span) = (part.text("name"), Span::call_site());
        Label {
            name: name.to_owned(),
            method: self.methods.spell(name, Style::Snake, span),
            constant: self.constants.spell(name, Style::Shouting, span),
            docs: docs(name, part.member("constraint").text("summary"), ""),
        }
    }
}

pub fn read(
    entry: Entry,
    item: Item,
    (types, functions): (&mut Scope, &mut Scope),
    values: &Values,
) -> Result<Op, Error> {
    let mut labels = Labels::new(OP_METHODS);
    let mut parts = Vec::new();
    for list in ["attributes", "operands", "results", "regions", "successors"] {
        for part in entry.list(list) {
            let shape = match list {
                "attributes" => Shape::Attribute(values.read(part)),
                _ => shape(entry, list, part)?,
            };
            let label = labels.label(part);
            parts.push(Part { label, shape });
        }
    }
    let arguments: Vec<_> = entry.texts("arguments").collect();
    interleave(&mut parts, &arguments);

    // An op is built before its regions are filled, so it cannot infer from them.
    let infers_results = entry
        .texts("implements")
        .any(|name| name == "InferTypeOpInterface")
        && entry.list("regions").next().is_none();
    let span = Span::call_site();
    let mut beside = |suffix| types.claim(&format!("{}{suffix}", item.ident), span);
    Ok(Op {
        function: functions.spell(mnemonic(&item.name), Style::Snake, span),
        builder: beside("Builder"),
        adaptor: beside("Adaptor"),
        constants: beside("Constants"),
        item,
        parts,
        traits: entry.texts("traits").map(str::to_owned).collect(),
        infers_results,
        definition: None,
    })
}

fn shape(op: Entry, list: &str, part: Entry) -> Result<Shape, Error> {
    let refuse = |why: String| {
        let (op, part) = (op.text("name"), part.text("name"));
        Error(format!("the part '{part}' of '{op}' has {why}"))
    };
    let arity = match part.text("arity") {
        "single" => Arity::Single,
        "optional" => Arity::Optional,
        "variadic" => Arity::Variadic,
        other => return Err(refuse(format!("the unknown arity '{other}'"))),
    };
    Ok(match list {
        "operands" if part.has("groupSizes") => {
            let sizes = part.text("groupSizes");
            if !op.list("attributes").any(|each| each.text("name") == sizes) {
                return Err(refuse(format!(
                    "its sizes in '{sizes}', which is no attribute"
                )));
            }
            Shape::Groups(sizes.to_owned())
        }
        "operands" => Shape::Operand(arity),
        "results" => Shape::Result(arity),
        "regions" => Shape::Region {
            arity,
            needs_block: part.number("minBlocks").is_some_and(|count| count > 0),
        },
        _ => Shape::Successor(arity),
    })
}

/// Merges the attributes, which come first, into the operands that follow them. Each keep
/// their own order, which gives them their indices.
fn interleave(parts: &mut Vec<Part>, arguments: &[&str]) {
    let rank = |part: &Part| {
        let position = arguments.iter().position(|name| *name == part.label.name);
        position.unwrap_or(arguments.len())
    };
    let is_attribute = |part: &Part| matches!(part.shape, Shape::Attribute(_));
    let (attributes, others): (Vec<_>, Vec<_>) = parts.drain(..).partition(is_attribute);
    let mut others = others.into_iter().peekable();
    for attribute in attributes {
        while let Some(other) = others.next_if(|other| rank(other) < rank(&attribute)) {
            parts.push(other);
        }
        parts.push(attribute);
    }
    parts.extend(others);
}
