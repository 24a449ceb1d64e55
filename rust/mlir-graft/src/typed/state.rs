// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What the builder of a typed op has been given.

use super::{
    ToAttribute,
    parts::{explain_misfit, fits},
};
use crate::{
    BlockView, Builder, Error, ErrorKind, OpState, OperationView, Result, ValueView, ffi::*,
};
use melior::{
    Context,
    ir::{Attribute, Type},
};
use std::fmt;

/// An [`OpState`] that takes Rust values, and its regions in any order. A part that is given
/// again replaces the earlier one, so the library sees none before `build`.
pub struct State<'a, 'f> {
    /// Or the first mistake that the library has not seen.
    op: Result<OpState<'a, 'f>>,
    name: &'static str,
    context: &'a Context,
    /// These three have the index of the part that each element is for.
    operands: Vec<(usize, ValueView<'a>)>,
    results: Vec<(usize, Type<'a>)>,
    attributes: Vec<(usize, Attribute<'a>)>,
    groups: Vec<(&'static str, Vec<Vec<ValueView<'a>>>)>,
    /// In the order of their indices.
    bodies: Vec<Body<'a, 'f>>,
}

struct Body<'a, 'f> {
    index: usize,
    arguments: Vec<Type<'a>>,
    fill: Box<dyn FnOnce(Builder<'a>, BlockView<'a>) -> Result<()> + 'f>,
}

fn replace<K: Copy + Eq, T>(all: &mut Vec<(K, T)>, part: K, new: impl IntoIterator<Item = T>) {
    all.retain(|(each, _)| *each != part);
    all.extend(new.into_iter().map(|element| (part, element)));
}

impl<'a: 'f, 'f> State<'a, 'f> {
    pub fn new(builder: Builder<'a>, name: &'static str, signature: &str, infers: bool) -> Self {
        let op = builder.op(name);
        let declared = unsafe { graftOpStateGetPartSignature(op.to_raw()) };
        // The library says why it has no signature.
        let op = if declared.length != 0 && !fits(declared, signature) {
            let message = explain_misfit(name, declared, signature);
            Err(Error::with_kind(ErrorKind::InvalidDefinition, message))
        } else {
            Ok(if infers { op } else { op.results([]) })
        };
        Self {
            op,
            name,
            context: builder.context(),
            operands: Vec::new(),
            results: Vec::new(),
            attributes: Vec::new(),
            groups: Vec::new(),
            bodies: Vec::new(),
        }
    }

    fn map(self, change: impl FnOnce(OpState<'a, 'f>) -> OpState<'a, 'f>) -> Self {
        Self {
            op: self.op.map(change),
            ..self
        }
    }

    pub fn operands(
        mut self,
        index: usize,
        values: impl IntoIterator<Item = ValueView<'a>>,
    ) -> Self {
        replace(&mut self.operands, index, values);
        self
    }

    pub fn groups(
        mut self,
        name: &'static str,
        groups: impl IntoIterator<Item: IntoIterator<Item = ValueView<'a>>>,
    ) -> Self {
        let groups = groups.into_iter().map(Vec::from_iter).collect();
        replace(&mut self.groups, name, [groups]);
        self
    }

    pub fn results(mut self, index: usize, types: impl IntoIterator<Item = Type<'a>>) -> Self {
        replace(&mut self.results, index, types);
        // Even no type at all ends inference.
        self.map(|op| op.results([]))
    }

    pub fn successors(self, blocks: impl IntoIterator<Item = BlockView<'a>>) -> Self {
        self.map(|op| blocks.into_iter().fold(op, OpState::successor))
    }

    pub fn attribute<T: ToAttribute<'a, S>, S>(
        mut self,
        index: usize,
        name: &str,
        value: Option<T>,
    ) -> Self {
        match value.map(|value| value.write(self.context)).transpose() {
            Ok(attribute) => replace(&mut self.attributes, index, attribute),
            Err(error) => {
                let message = format!("cannot build '{}': attribute '{name}': {error}", self.name);
                self.op = self.op.and(Err(Error::with_kind(error.kind(), message)));
            }
        }
        self
    }

    pub fn discardable(self, name: &str, value: Attribute<'a>) -> Self {
        self.map(|op| op.attribute(name, value))
    }

    pub fn region(
        mut self,
        index: usize,
        is_variadic: bool,
        arguments: impl IntoIterator<Item = Type<'a>>,
        fill: impl FnOnce(Builder<'a>, BlockView<'a>) -> Result<()> + 'f,
    ) -> Self {
        self.bodies
            .retain(|body| is_variadic || body.index != index);
        let body = Body {
            index,
            arguments: arguments.into_iter().collect(),
            fill: Box::new(fill),
        };
        let position = self.bodies.partition_point(|body| body.index <= index);
        self.bodies.insert(position, body);
        self
    }

    pub fn build(self) -> Result<OperationView<'a>> {
        let (mut op, mut count) = (self.op?, 0);
        for (index, value) in self.operands {
            op = op.declared_operands(index, [value]);
        }
        for (name, groups) in self.groups {
            op = op.groups(name, groups);
        }
        for (index, r#type) in self.results {
            op = op.declared_results(index, [r#type]);
        }
        for (index, attribute) in self.attributes {
            op = op.declared_attribute(index, attribute);
        }
        for body in self.bodies {
            op = (count..body.index).fold(op, |op, _| op.empty_region());
            op = op.region(body.arguments, body.fill);
            count = body.index + 1;
        }
        op.build()
    }
}

impl fmt::Debug for State<'_, '_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the builder of a '{}'", self.name)
    }
}
