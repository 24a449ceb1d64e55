// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The pass `twin-answers`, which writes what the queries say about each op into its
//! attributes.

use mlir_graft::{
    Index, Interface, OperationView, Pass, Result, Rewriter, Tile, TypeExt,
    melior::ir::attribute::{DenseI64ArrayAttribute, TypeAttribute},
};
use std::iter;

pub fn pass() -> Pass {
    Pass::new(
        "twin-answers",
        "Annotate ops with what their interfaces say",
        |root, _| {
            Ok(root.rewrite(|root, rewriter| {
                let ops: Vec<_> = root.walk().collect();
                ops.into_iter()
                    .try_for_each(|op| Answers { op, rewriter }.ask_all())
            })?)
        },
    )
}

#[derive(Clone, Copy)]
struct Answers<'a> {
    op: OperationView<'a>,
    rewriter: Rewriter<'a>,
}

impl<'a> Answers<'a> {
    fn ask_all(self) -> Result<()> {
        let op = self.op;
        if op.has_interface(Interface::WEIGHTED_BRANCH) {
            self.record(
                "answer_weights",
                op.branch_weights()?.into_iter().map(i64::from),
            )?;
        }
        if op.has_interface(Interface::VECTOR_UNROLL) {
            self.record("answer_unroll", op.unroll_shape()?)?;
        }
        if op.has_interface(Interface::SELECT_LIKE) {
            let select = op.select_operands()?;
            self.record(
                "answer_select",
                [select.condition, select.true_value, select.false_value],
            )?;
        }
        if op.has_interface(Interface::SHAPED_DIM) {
            let (shaped, dimension) = op.shaped_dim()?;
            self.record("answer_dimension", [dimension, shaped.into()])?;
        }
        if op.has_interface(Interface::ALIGNMENT) {
            self.record("answer_alignment", [op.alignment()?.unwrap_or(0) as i64])?;
        }
        if op.has_interface(Interface::FAST_MATH) {
            self.record("answer_fastmath", [i64::from(op.fast_math_flags()?.bits())])?;
        }
        if op.has_interface(Interface::OVERFLOW_FLAGS) {
            self.record("answer_overflow", [i64::from(op.overflow_flags()?.bits())])?;
        }
        if op.has_interface(Interface::ROUNDING_MODE) {
            self.record(
                "answer_rounding",
                [op.rounding_mode()?.map_or(-1, |mode| mode as i64)],
            )?;
        }
        if op.has_interface(Interface::OFFSET_SIZE_AND_STRIDE) {
            self.record("answer_slice", entries(op.offsets_sizes_and_strides()?))?;
        }
        if op.has_interface(Interface::SUBSET) {
            self.ask_subset()?;
        }
        if op.has_interface(Interface::SUBSET_INSERTION) {
            self.rewriter.point_before(op)?;
            op.build_subset_extraction(*self.rewriter)?;
        }
        self.ask_pointer()
    }

    fn ask_subset(self) -> Result<()> {
        let operands = self.op.subset_operands()?;
        let operands = iter::once(operands.source)
            .chain(operands.destination)
            .map(Index::from);
        let slice = entries(self.op.subset_slice()?.unwrap_or_default());
        self.record("answer_subset", operands.chain(slice))?;

        let siblings = self
            .op
            .block()
            .into_iter()
            .flat_map(|block| block.operations());
        match siblings.skip_while(|&op| op != self.op).nth(1) {
            Some(next) if next.has_interface(Interface::SUBSET) => {
                self.record("answer_relation", [self.op.compare_subsets(next)? as i64])
            }
            _ => Ok(()),
        }
    }

    fn ask_pointer(self) -> Result<()> {
        let (Some(space), Some(result)) = (self.op.attribute("move_to"), self.op.results().next())
        else {
            return Ok(());
        };
        let pointer = result.r#type().describe_pointer()?;
        let facts = [
            pointer.memory_space.is_some(),
            pointer.element.is_some(),
            pointer.has_metadata,
        ];
        self.record("answer_pointer", facts.map(i64::from))?;
        match result.r#type().with_memory_space(Some(space))? {
            Some(moved) => {
                self.rewriter
                    .set_attribute(self.op, "answer_moved", TypeAttribute::new(moved))
            }
            None => Ok(()),
        }
    }

    fn record(self, name: &str, entries: impl IntoIterator<Item: Into<Index<'a>>>) -> Result<()> {
        let numbers: Vec<_> = entries
            .into_iter()
            .map(|entry| self.encode(entry.into()))
            .collect();
        let array = DenseI64ArrayAttribute::new(self.op.context(), &numbers);
        self.rewriter.set_attribute(self.op, name, array)
    }

    fn encode(self, entry: Index<'a>) -> i64 {
        match entry {
            Index::Constant(number) => number,
            Index::Value(value) => {
                let position = self.op.operands().position(|operand| operand == value);
                position.map_or(i64::MIN, |position| -1 - position as i64)
            }
        }
    }
}

fn entries(slice: Tile) -> impl Iterator<Item = Index> {
    [slice.offsets, slice.sizes, slice.strides]
        .into_iter()
        .flatten()
}
