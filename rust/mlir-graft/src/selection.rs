// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! How a callback names a run of an op's operands.

use crate::{Answer, Result, ffi::*};
use std::ops::Range;

/// A run of an op's operands. Passes may add operands to it and remove them, and
/// the op's segment sizes follow. One that does not fit the op fails the callback.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Selection {
    /// The operand declared under this name, of a stock op or one of yours.
    Part(&'static str),
    /// One entry of the `operandSegmentSizes` of any op.
    Segment(usize),
    /// By position. In an op with segment sizes, an empty range cannot tell which
    /// segment is meant.
    Range(Range<usize>),
    /// From a position to the last operand.
    From(usize),
}

impl Selection {
    pub(crate) unsafe fn write(self, raw: GraftSelection) {
        let set_span = |(start, count)| unsafe { graftSelectionSetRange(raw, start, count) };
        match self {
            Self::Part(name) => unsafe { graftSelectionSetPart(raw, string(name)) },
            Self::Segment(index) => unsafe { graftSelectionSetSegment(raw, signed(index)) },
            Self::Range(range) => set_span(span(range)),
            Self::From(start) => set_span(span(start..)),
        }
    }
}

/// Passes on a callback's answer.
pub(crate) unsafe fn select(raw: GraftSelection, answer: impl Answer<Selection>) -> Result<()> {
    answer
        .into_result()
        .map(|selection| unsafe { selection.write(raw) })
}
