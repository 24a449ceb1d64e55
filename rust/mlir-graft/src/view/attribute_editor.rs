// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{
    OperationView, Result,
    error::{check, or_panic},
    ffi::*,
};
use melior::ir::{Attribute, AttributeLike, OperationRef};
use std::{marker::PhantomData, ops::Deref};

/// An op whose attributes may be changed, and nothing else. It reads as an
/// [`OperationView`]. Outside a callback, get one from
/// [`ModuleExt::edit`](crate::ModuleExt::edit), or from melior's op with `from`.
pub struct AttributeEditor<'a> {
    op: OperationView<'a>,
    _scope: Invariant<'a>,
}

impl<'a> AttributeEditor<'a> {
    pub(crate) unsafe fn from_raw(raw: MlirOperation) -> Self {
        Self {
            op: unsafe { OperationView::from_raw(raw) },
            _scope: PhantomData,
        }
    }

    /// Sets an inherent or discardable attribute.
    ///
    /// # Errors
    ///
    /// If a C++ op cannot hold it under this name, or if the op lies outside the running pass's.
    pub fn try_set_attribute(&self, name: &str, value: impl Into<Attribute<'a>>) -> Result<()> {
        self.change(name, value.into().to_raw())
    }

    /// Removes an attribute, and tells whether the op had it.
    ///
    /// # Errors
    ///
    /// If the op lies outside the running pass's.
    pub fn try_remove_attribute(&self, name: &str) -> Result<bool> {
        let old = unsafe { mlirOperationGetAttributeByName(self.to_raw(), string(name)) };
        self.change(name, NULL_ATTRIBUTE)
            .map(|()| !old.ptr.is_null())
    }

    /// Sets an inherent or discardable attribute.
    ///
    /// # Panics
    ///
    /// Where [`try_set_attribute`](Self::try_set_attribute) fails.
    #[track_caller]
    pub fn set_attribute(&self, name: &str, value: impl Into<Attribute<'a>>) {
        or_panic(self.try_set_attribute(name, value))
    }

    /// Removes an attribute, and tells whether the op had it.
    ///
    /// # Panics
    ///
    /// Where [`try_remove_attribute`](Self::try_remove_attribute) fails.
    #[track_caller]
    pub fn remove_attribute(&self, name: &str) -> bool {
        or_panic(self.try_remove_attribute(name))
    }

    fn change(&self, name: &str, value: MlirAttribute) -> Result<()> {
        let (op, rewriter) = (self.to_raw(), self.op.new_rewriter());
        unsafe {
            check(graftRewriterSetAttribute(
                rewriter.raw,
                op,
                string(name),
                value,
            ))
        }
    }
}

impl<'a> Deref for AttributeEditor<'a> {
    type Target = OperationView<'a>;

    fn deref(&self) -> &Self::Target {
        &self.op
    }
}

impl<'a> From<OperationRef<'a, 'a>> for AttributeEditor<'a> {
    fn from(op: OperationRef<'a, 'a>) -> Self {
        unsafe { Self::from_raw(op.to_raw()) }
    }
}
