// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::{OperationView, ffi::*};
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
    pub fn set_attribute(&self, name: &str, value: impl Into<Attribute<'a>>) {
        unsafe {
            mlirOperationSetAttributeByName(self.to_raw(), string(name), value.into().to_raw())
        }
    }

    /// Removes an attribute, and tells whether the op had it.
    pub fn remove_attribute(&self, name: &str) -> bool {
        unsafe { mlirOperationRemoveAttributeByName(self.to_raw(), string(name)) }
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
