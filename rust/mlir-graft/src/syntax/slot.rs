// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{BlockView, Elements, RegionView, ValueName, ValueView, ffi::*, view::view};
use melior::ir::{Attribute, AttributeLike, Type, TypeLike};
use std::{marker::PhantomData, ops::Deref};

view! {
    /// What hand-written syntax reads: a declared part of an op, a parameter of
    /// a kind, or an argument of a custom directive.
    ///
    /// What a slot does not hold reads as empty. Values and regions exist only
    /// while printing.
    Slot(GraftSlot)
}

impl<'a> Slot<'a> {
    /// The number of values, types, regions or successors. For an attribute, 1
    /// if it is there.
    pub fn len(self) -> usize {
        unsafe { graftSlotGetSize(self.raw) as usize }
    }

    /// Whether it holds nothing.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Its operands or results.
    pub fn values(self) -> impl Iterator<Item = ValueView<'a>> {
        (0..).map_while(move |index| unsafe {
            ValueView::from_option_raw(graftSlotGetValue(self.raw, index))
        })
    }

    /// The sizes of its groups, if it is a variadic of variadics.
    pub fn group_sizes(self) -> Option<Vec<usize>> {
        let sizes = unsafe { Attribute::from_option_raw(graftSlotGetGroupSizes(self.raw)) }?;
        let sizes = Elements::try_from(sizes).ok()?.values::<i32>().ok()?;
        sizes.iter().map(|&size| size.try_into().ok()).collect()
    }

    /// Its operands group by group, if it is a variadic of variadics.
    pub fn groups(self) -> impl Iterator<Item = Vec<ValueView<'a>>> {
        let mut values = self.values();
        let sizes = self.group_sizes().into_iter().flatten();
        sizes.map(move |size| values.by_ref().take(size).collect())
    }

    /// Its types, or those of its values.
    pub fn types(self) -> impl Iterator<Item = Type<'a>> {
        (0..).map_while(move |index| unsafe {
            Type::from_option_raw(graftSlotGetType(self.raw, index))
        })
    }

    /// Its attribute or parameter.
    pub fn attribute(self) -> Option<Attribute<'a>> {
        unsafe { Attribute::from_option_raw(graftSlotGetAttribute(self.raw)) }
    }

    /// Its regions.
    pub fn regions(self) -> impl Iterator<Item = RegionView<'a>> {
        (0..).map_while(move |index| unsafe {
            RegionView::from_option_raw(graftSlotGetRegion(self.raw, index))
        })
    }

    /// Its successors.
    pub fn successors(self) -> impl Iterator<Item = BlockView<'a>> {
        (0..).map_while(move |index| unsafe {
            BlockView::from_option_raw(graftSlotGetSuccessor(self.raw, index))
        })
    }
}

/// A [`Slot`] that a parser fills in. Putting in what it cannot hold fails the
/// callback.
#[derive(Clone, Copy)]
pub struct SlotMut<'a> {
    slot: Slot<'a>,
    _scope: Invariant<'a>,
}

impl<'a> SlotMut<'a> {
    pub(super) unsafe fn from_raw(raw: GraftSlot) -> Self {
        Self {
            slot: unsafe { Slot::from_raw(raw) },
            _scope: PhantomData,
        }
    }

    /// Starts the next group of a variadic of variadics. The operands that are added
    /// from now on belong to it, and the attribute with the sizes is filled in.
    pub fn begin_group(self) {
        unsafe { graftSlotBeginGroup(self.slot.raw) }
    }

    /// Adds an operand.
    pub fn add_operand(self, name: ValueName<'a>) {
        unsafe { graftSlotAddOperand(self.slot.raw, name.to_raw()) }
    }

    /// Adds the type of the next operand or result. For an attribute or a
    /// parameter, it sets a type attribute.
    pub fn add_type(self, r#type: impl Into<Type<'a>>) {
        unsafe { graftSlotAddType(self.slot.raw, r#type.into().to_raw()) }
    }

    /// Sets the attribute or parameter. For `attr-dict`, it adds the entries of
    /// a dictionary.
    pub fn set_attribute(self, attribute: impl Into<Attribute<'a>>) {
        unsafe { graftSlotSetAttribute(self.slot.raw, attribute.into().to_raw()) }
    }
}

impl<'a> Deref for SlotMut<'a> {
    type Target = Slot<'a>;

    fn deref(&self) -> &Self::Target {
        &self.slot
    }
}
