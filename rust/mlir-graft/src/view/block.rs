// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::view;
use crate::{OperationView, RegionView, ValueView, ffi::*};
use melior::ir::{BlockLike, BlockRef};
use std::iter;

view! {
    /// A read-only block.
    BlockView(MlirBlock)
}

impl<'a> BlockView<'a> {
    /// The block's arguments.
    pub fn arguments(self) -> impl ExactSizeIterator<Item = ValueView<'a>> + DoubleEndedIterator {
        (0..unsafe { mlirBlockGetNumArguments(self.raw) })
            .map(move |index| unsafe { ValueView::from_raw(mlirBlockGetArgument(self.raw, index)) })
    }

    /// The argument at a position.
    ///
    /// # Panics
    ///
    /// If there is none, as indexing does.
    #[track_caller]
    pub fn argument(self, index: usize) -> ValueView<'a> {
        assert!(
            index < self.arguments().len(),
            "the block has no argument #{index}"
        );
        unsafe { ValueView::from_raw(mlirBlockGetArgument(self.raw, signed(index))) }
    }

    /// The block's ops, in order.
    pub fn operations(self) -> impl Iterator<Item = OperationView<'a>> {
        let first = unsafe { OperationView::from_option_raw(mlirBlockGetFirstOperation(self.raw)) };
        iter::successors(first, |op| unsafe {
            OperationView::from_option_raw(mlirOperationGetNextInBlock(op.to_raw()))
        })
    }

    /// The last op, if it is a terminator.
    pub fn terminator(self) -> Option<OperationView<'a>> {
        unsafe { OperationView::from_option_raw(mlirBlockGetTerminator(self.raw)) }
    }

    /// The op that holds the block.
    pub fn parent(self) -> Option<OperationView<'a>> {
        unsafe { OperationView::from_option_raw(mlirBlockGetParentOperation(self.raw)) }
    }

    /// The region that holds the block.
    pub fn region(self) -> Option<RegionView<'a>> {
        unsafe { RegionView::from_option_raw(mlirBlockGetParentRegion(self.raw)) }
    }

    /// The blocks that branch to this one now, once for each edge, in no particular order.
    pub fn predecessors(self) -> Vec<Self> {
        (0..unsafe { mlirBlockGetNumPredecessors(self.raw) })
            .filter_map(|index| unsafe {
                Self::from_option_raw(mlirBlockGetPredecessor(self.raw, index))
            })
            .collect()
    }

    /// The successors that the block's last op has now, in order.
    pub fn successors(self) -> Vec<Self> {
        (0..unsafe { mlirBlockGetNumSuccessors(self.raw) })
            .filter_map(|index| unsafe {
                Self::from_option_raw(mlirBlockGetSuccessor(self.raw, index))
            })
            .collect()
    }

    /// Whether `other` is this block, or is nested in it.
    pub(crate) fn holds(self, other: Self) -> bool {
        iter::successors(Some(other), |block| block.parent()?.block()).any(|block| block == self)
    }

    /// Whether it is in no region, as a block that a conversion has replaced is.
    pub(crate) fn is_detached(self) -> bool {
        self.region().is_none()
    }
}

impl<'a> From<BlockRef<'a, 'a>> for BlockView<'a> {
    fn from(block: BlockRef<'a, 'a>) -> Self {
        unsafe { Self::from_raw(BlockLike::to_raw(&block)) }
    }
}
