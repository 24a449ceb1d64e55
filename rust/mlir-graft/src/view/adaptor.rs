// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::view;
use crate::{Key, RegionView, Result, ValueView, context, error::or_panic, ffi::*};
use melior::{
    Context,
    ir::{Attribute, Location},
};
use std::ops::Range;

view! {
    /// What inference knows of an op that may not exist yet. Its methods are
    /// those of [`OperationView`](crate::OperationView).
    Adaptor(GraftAdaptor)
}

impl<'a> Adaptor<'a> {
    /// The context, for melior's constructors of types and attributes.
    pub fn context(self) -> &'a Context {
        unsafe { context::borrow(graftAdaptorGetContext(self.raw)) }
    }

    /// The op's location, or an unknown one.
    pub fn location(self) -> Location<'a> {
        unsafe { Location::from_raw(graftAdaptorGetLocation(self.raw)) }
    }

    /// An attribute, or else its declared default.
    pub fn attribute(self, name: &str) -> Option<Attribute<'a>> {
        unsafe { Attribute::from_option_raw(graftAdaptorGetAttribute(self.raw, string(name))) }
    }

    /// The attribute that is declared at `index`, or else its default.
    ///
    /// # Errors
    ///
    /// If the op is neither stock nor yours, or if it declares fewer.
    pub fn declared_attribute(self, index: usize) -> Result<Option<Attribute<'a>>> {
        query(NULL_ATTRIBUTE, |out| unsafe {
            graftAdaptorGetDeclaredAttribute(self.raw, signed(index), out)
        })
        .map(|attribute| unsafe { Attribute::from_option_raw(attribute) })
    }

    /// All operands.
    pub fn operands(self) -> impl ExactSizeIterator<Item = ValueView<'a>> + DoubleEndedIterator {
        (0..unsafe { graftAdaptorGetNumOperands(self.raw) } as usize)
            .map(move |index| self.operand(index))
    }

    /// The operand at a position, or the first of a declared name.
    ///
    /// # Panics
    ///
    /// If there is none, as indexing does.
    #[track_caller]
    pub fn operand<'k>(self, key: impl Into<Key<'k>>) -> ValueView<'a> {
        let key = key.into();
        let raw = match key {
            Key::Index(index) => unsafe { graftAdaptorGetOperandAt(self.raw, signed(index)) },
            Key::Name(name) => unsafe { graftAdaptorGetOperand(self.raw, string(name)) },
        };
        if raw.ptr.is_null() {
            if let Key::Name(name) = key {
                or_panic(self.operand_range(name));
            }
            panic!("the op has no operand {key}");
        }
        unsafe { ValueView::from_raw(raw) }
    }

    /// Where the operand declared as `name` lies among all operands.
    ///
    /// # Errors
    ///
    /// If the op is neither stock nor yours, if it has no such operand, or if the counts do not
    /// fit.
    pub fn operand_range(self, name: &str) -> Result<Range<usize>> {
        query_range(|start, count| unsafe {
            graftAdaptorGetOperandRange(self.raw, string(name), start, count)
        })
    }

    /// The operands of a name that was declared optional or variadic.
    ///
    /// # Panics
    ///
    /// Where [`operand_range`](Self::operand_range) fails.
    #[track_caller]
    pub fn operands_of(self, name: &str) -> impl ExactSizeIterator<Item = ValueView<'a>> + use<'a> {
        or_panic(self.operand_range(name)).map(move |index| self.operand(index))
    }

    /// The operands of the one that is declared at `index`.
    ///
    /// # Errors
    ///
    /// If the op is neither stock nor yours, if it declares fewer, or if the counts do not fit.
    pub fn declared_operands(
        self,
        index: usize,
    ) -> Result<impl ExactSizeIterator<Item = ValueView<'a>> + DoubleEndedIterator> {
        let range = query_range(|start, count| unsafe {
            graftAdaptorGetDeclaredOperandRange(self.raw, signed(index), start, count)
        })?;
        Ok(range.map(move |index| self.operand(index)))
    }

    /// All regions.
    pub fn regions(self) -> impl ExactSizeIterator<Item = RegionView<'a>> + DoubleEndedIterator {
        (0..unsafe { graftAdaptorGetNumRegions(self.raw) }).map(move |index| unsafe {
            RegionView::from_raw(graftAdaptorGetRegionAt(self.raw, index))
        })
    }
}
