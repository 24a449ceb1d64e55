// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::view;
use crate::{BlockView, OperationView, ffi::*};
use std::iter;

view! {
    /// A read-only region.
    RegionView(MlirRegion)
}

impl<'a> RegionView<'a> {
    /// The entry block. `None` for an empty region.
    pub fn entry_block(self) -> Option<BlockView<'a>> {
        unsafe { BlockView::from_option_raw(mlirRegionGetFirstBlock(self.raw)) }
    }

    /// The op that holds the region.
    pub fn parent(self) -> Option<OperationView<'a>> {
        unsafe { OperationView::from_option_raw(graftRegionGetParentOperation(self.raw)) }
    }

    /// The region's blocks, in order.
    pub fn blocks(self) -> impl Iterator<Item = BlockView<'a>> {
        let after = |block: &BlockView| unsafe {
            BlockView::from_option_raw(mlirBlockGetNextInRegion(block.to_raw()))
        };
        let mut next = self.entry_block();
        (0..).map_while(move |position| {
            let mut block = next?;
            // A conversion can put another block in its place under a running iterator.
            if block.is_detached() {
                block = iter::successors(self.entry_block(), after).nth(position)?;
            }
            next = after(&block);
            Some(block)
        })
    }
}
