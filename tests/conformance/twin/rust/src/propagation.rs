// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The pass `twin-propagate-constants`, which does what `sccp` does with an analysis of its own.

use mlir_graft::{
    Analyses, DataFlow, FlowKind, Folded, Lattice, OperationView, Pass, Result, Rewriter, Trait,
    Transfer, ValueView, melior::ir::Attribute,
};
use std::collections::HashSet;

pub fn pass() -> Pass {
    Pass::new(
        "twin-propagate-constants",
        "Replace the values that are constant on every path",
        |root, _| Ok(root.rewrite(propagate)?),
    )
}

/// The one constant that a value has, or `None` if that is unknown.
#[derive(Clone, Copy, PartialEq)]
struct Constant<'a>(Option<Attribute<'a>>);

impl<'a> Lattice<'a> for Constant<'a> {
    fn unknown(_: Option<ValueView<'a>>) -> Self {
        Self(None)
    }

    fn join(&self, other: &Self) -> Self {
        Self(self.0.filter(|_| self == other))
    }
}

fn fold<'a>(op: OperationView<'a>, transfer: &Transfer<Constant<'a>>) -> Result<()> {
    if op.regions().len() > 0 {
        return Ok(());
    }
    let results = op.evaluate(transfer.inputs().map(|input| input.0))?;
    for (index, result) in results.into_iter().flatten().enumerate() {
        match result {
            Folded::Constant(constant) => transfer.set_output(index, Constant(Some(constant))),
            Folded::Value(value) => transfer.set_output(index, transfer.fact(value).copied()),
            _ => {}
        }
    }
    Ok(())
}

fn find_constants(root: OperationView<'_>) -> Result<Vec<(ValueView<'_>, Attribute<'_>)>> {
    let flow = DataFlow::solve(&Analyses::new(root)?, FlowKind::SparseForward, fold)?;
    let mut constants = Vec::new();
    for op in root.walk().filter(|op| !op.has_trait(Trait::ConstantLike)) {
        let results = op.results().filter(|_| op != root);
        let blocks = op.regions().flat_map(|region| region.blocks());
        for value in results.chain(blocks.flat_map(|block| block.arguments())) {
            if let Some(&Constant(Some(constant))) = flow.fact(value)? {
                constants.push((value, constant));
            }
        }
    }
    Ok(constants)
}

fn propagate<'a>(root: OperationView<'a>, rewriter: Rewriter<'a>) -> Result<()> {
    let mut replaced = HashSet::new();
    for (value, constant) in find_constants(root)? {
        if let Some(op) = value.defining_op() {
            rewriter.point_before(op)?;
        } else if let Some(block) = value.argument_of() {
            rewriter.point_at_start(block);
        }
        if let Some(built) = rewriter.constant_like(value, constant)? {
            rewriter.replace_all_uses(value, built)?;
            replaced.insert(value);
        }
    }
    for op in root.walk().filter(|op| op.results().len() > 0) {
        if op.results().all(|result| replaced.contains(&result)) && op.would_be_trivially_dead()? {
            rewriter.erase(op)?;
        }
    }
    Ok(())
}
