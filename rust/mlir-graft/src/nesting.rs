// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! How deeply IR is nested.

use crate::{OperationView, ffi::*};

/// The levels of brackets in MLIR's text, outside strings and comments. The `<`
/// of a comparison is none. `None` for bytecode.
///
/// MLIR recurses for each level, so parsing, verifying and rewriting fail on IR
/// that is too deep for the calling thread's stack. To go deeper, measure first,
/// and work on a thread with a larger [stack](std::thread::Builder::stack_size).
pub fn text_nesting(text: impl AsRef<[u8]>) -> Option<usize> {
    usize::try_from(unsafe { graftTextGetNesting(bytes(text.as_ref())) }).ok()
}

impl OperationView<'_> {
    /// The levels of blocks in the op: 0 if it has none, and 1 for a flat module.
    pub fn nesting(self) -> usize {
        unsafe { graftOperationGetNesting(self.to_raw()) as usize }
    }

    /// The levels of the deepest type, attribute or location in the op: 1 if none has parts, as
    /// `i32` has none.
    pub fn attribute_nesting(self) -> usize {
        unsafe { graftOperationGetAttributeNesting(self.to_raw()) as usize }
    }

    /// The number of ops around the op.
    pub fn depth(self) -> usize {
        unsafe { graftOperationGetDepth(self.to_raw()) as usize }
    }
}
