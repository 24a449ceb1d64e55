// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::lattice::Facts;
use crate::{ValueView, ffi::*};

/// One visit of a [`DataFlow`](crate::DataFlow) analysis to an op. Its [`FlowKind`](crate::FlowKind)
/// says what the inputs and outputs are.
///
/// An output that is not set is unknown. An index that is out of range fails the analysis.
pub struct Transfer<'t, L> {
    raw: GraftTransfer,
    facts: &'t Facts<L>,
}

impl<'t, L> Transfer<'t, L> {
    /// The words of `raw` must be those of `facts`.
    pub(super) unsafe fn new(raw: GraftTransfer, facts: &'t Facts<L>) -> Self {
        Self { raw, facts }
    }

    /// The number of inputs.
    #[inline]
    pub fn input_count(&self) -> usize {
        unsafe { graftTransferGetNumInputs(self.raw) as usize }
    }

    /// The number of outputs.
    #[inline]
    pub fn output_count(&self) -> usize {
        unsafe { graftTransferGetNumOutputs(self.raw) as usize }
    }

    /// The fact of an input.
    ///
    /// # Panics
    ///
    /// If there is no such input, or if it has no fact. Only a sparse backward analysis meets
    /// inputs without one, and reads them with [`try_input`](Self::try_input).
    #[inline]
    #[track_caller]
    pub fn input(&self, index: usize) -> &'t L {
        match self.try_input(index) {
            Some(fact) => fact,
            None if index < self.input_count() => {
                panic!("input #{index} has no fact; read it with `try_input`")
            }
            None => panic!("the transfer has no input #{index}"),
        }
    }

    /// The fact of an input, or `None` if nothing has got there.
    #[inline]
    pub fn try_input(&self, index: usize) -> Option<&'t L> {
        unsafe {
            self.facts
                .get(graftTransferGetInput(self.raw, signed(index)))
        }
    }

    /// The facts of the inputs, in order. A sparse backward analysis may have inputs without
    /// one, which are left out.
    pub fn inputs(&self) -> impl Iterator<Item = &'t L> {
        (0..self.input_count()).filter_map(|index| self.try_input(index))
    }

    /// The fact of any value so far. The op is visited again when that changes. Asking fails a
    /// dense analysis.
    pub fn fact(&self, value: ValueView) -> Option<&'t L> {
        unsafe {
            self.facts
                .get(graftTransferGetFact(self.raw, value.to_raw()))
        }
    }

    /// Joins a fact to that of an output. With `None` the output stays as it is, and does not
    /// become unknown.
    #[inline]
    pub fn set_output(&self, index: usize, fact: impl Into<Option<L>>) {
        let word = fact.into().map_or(0, |fact| self.facts.add(fact));
        unsafe { graftTransferSetOutput(self.raw, signed(index), word) }
    }

    /// Joins the fact of an input to that of an output, without copying it.
    #[inline]
    pub fn pass_on(&self, input: usize, output: usize) {
        unsafe {
            let word = graftTransferGetInput(self.raw, signed(input));
            graftTransferSetOutput(self.raw, signed(output), word)
        }
    }
}
