// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Splitting, merging, inlining and erasing blocks.
//!
//! The library's functions free a block at once, under its views. So outside a conversion, where
//! MLIR keeps it, a block is emptied by moving its ops, and is erased when the callback returns.

use super::erasures::{Erasable, Erasures};
use crate::{
    BlockView, Error, ErrorKind, OperationView, Result, Rewriter, ValueView, error::check, ffi::*,
    list,
};

impl<'a> Rewriter<'a> {
    /// Moves `first` and the ops after it to a new block, which follows theirs, and gives that. The
    /// rewriter then points at the end of the old block, which needs a terminator.
    ///
    /// # Errors
    ///
    /// If the op is [out of reach](crate#errors).
    pub fn split_block(self, first: OperationView<'a>) -> Result<BlockView<'a>> {
        query(NULL_BLOCK, |tail| unsafe {
            graftRewriterSplitBlock(self.to_raw(), first.to_raw(), tail)
        })
        .map(|tail| unsafe { BlockView::from_raw(tail) })
    }

    /// Moves the ops of `source` to the end of `destination`, with `arguments` in place of its
    /// own, and erases it. The rewriter then points at the end of `destination`.
    ///
    /// # Errors
    ///
    /// If a branch to `source` is left, so erase that first. It also fails if the values do not
    /// match the arguments, if one of them or `destination` lies in `source`, and if a block is
    /// [out of reach](crate#errors).
    pub fn merge_blocks(
        self,
        source: BlockView<'a>,
        destination: BlockView<'a>,
        arguments: &[ValueView<'a>],
    ) -> Result<()> {
        let Some(erasures) = self.erasures else {
            let arguments = list::new_values(arguments.iter().copied());
            let (source, destination) = (source.to_raw(), destination.to_raw());
            return unsafe {
                check(graftRewriterMergeBlocks(
                    self.to_raw(),
                    source,
                    destination,
                    arguments.raw,
                ))
            };
        };
        self.require_reach(source)?;
        self.require_reach(destination)?;
        self.require_fit(source, arguments)?;
        require_no_branch(erasures, source, source.predecessors())?;
        let blocks = arguments.iter().filter_map(|value| value.block());
        if blocks.chain([destination]).any(|block| source.holds(block)) {
            return Err(refusal(
                "the block holds the destination, or one of the values for its arguments",
            ));
        }
        self.point_at_end(destination);
        self.inline_block(source, arguments)?;
        erasures.push(Erasable::Block(source));
        Ok(())
    }

    /// Erases a block and its ops.
    ///
    /// Outside a conversion, only ops that were erased before it may use what it defines;
    /// otherwise the callback fails when it returns.
    ///
    /// # Errors
    ///
    /// If it is [out of reach](crate#errors), or if another block still branches to it, in a
    /// conversion too: erase or redirect that branch first.
    pub fn erase_block(self, block: BlockView<'a>) -> Result<()> {
        let Some(erasures) = self.erasures else {
            return unsafe { check(graftRewriterEraseBlock(self.to_raw(), block.to_raw())) };
        };
        self.require_reach(block)?;
        let others = block.predecessors().into_iter();
        require_no_branch(erasures, block, others.filter(|&other| other != block))?;
        erasures.push(Erasable::Block(block));
        Ok(())
    }

    /// Moves a block's ops to where the rewriter points, with `arguments` in
    /// place of the block's. The block stays, empty, so erase it or the op that holds it.
    ///
    /// # Errors
    ///
    /// If the values do not match the arguments, if the block is [out of reach](crate#errors), and
    /// where [`move_op`](Self::move_op) fails.
    pub fn inline_block(self, block: BlockView<'a>, arguments: &[ValueView<'a>]) -> Result<()> {
        self.require_fit(block, arguments)?;
        if block.parent().is_some() {
            self.require_reach(block)?;
        }
        for op in block.operations().collect::<Vec<_>>() {
            self.move_op(op)?;
        }
        block
            .arguments()
            .zip(arguments)
            .try_for_each(|(from, &to)| self.replace_all_uses(from, to))
    }

    /// Makes `block` the successor of `op` at a position.
    ///
    /// # Errors
    ///
    /// If there is no such position, if the block is the first of the op's region or is in another,
    /// and if the op is [out of reach](crate#errors).
    pub fn set_successor(
        self,
        op: OperationView<'a>,
        index: usize,
        block: BlockView<'a>,
    ) -> Result<()> {
        self.require_current(block)?;
        unsafe {
            check(graftRewriterSetSuccessor(
                self.to_raw(),
                op.to_raw(),
                signed(index),
                block.to_raw(),
            ))
        }
    }

    fn require_reach(self, block: BlockView) -> Result<()> {
        let holder = block
            .parent()
            .ok_or_else(|| refusal("the block is in no op"))?;
        unsafe { check(graftRewriterCheckChange(self.to_raw(), holder.to_raw())) }
    }

    fn require_fit(self, block: BlockView<'a>, values: &[ValueView<'a>]) -> Result<()> {
        let types = values.iter().map(|value| value.r#type());
        let fits = match self.erasures {
            Some(_) => types.eq(block.arguments().map(ValueView::r#type)),
            None => values.len() == block.arguments().len(),
        };
        match fits {
            true => Ok(()),
            false => Err(refusal("the values do not match the block's arguments")),
        }
    }
}

/// Reports early what the library would when the callback returns.
fn require_no_branch<'a>(
    erasures: &Erasures,
    block: BlockView<'a>,
    predecessors: impl IntoIterator<Item = BlockView<'a>>,
) -> Result<()> {
    let mut branches = predecessors.into_iter().filter_map(BlockView::terminator);
    let stays = |branch: &OperationView| {
        branch.successors().any(|each| each == block) && !erasures.cover(*branch)
    };
    branches.find(stays).map_or(Ok(()), |branch| {
        let name = branch.name();
        Err(refusal(format!("'{name}' still branches to the block")))
    })
}

fn refusal(message: impl Into<String>) -> Error {
    Error::with_kind(ErrorKind::InvalidArgument, message)
}
