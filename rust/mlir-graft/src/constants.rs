// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What folders and control flow know of an op's operands.

use crate::{
    Key, OperationView, PartKind,
    ffi::*,
    int_value,
    numbers::{self, Integer},
};
use melior::ir::Attribute;

/// The operands whose values are known. One may be, though no constant op
/// defines it.
#[derive(Clone, Copy, Debug)]
pub struct Constants<'a>(Source<'a>);

#[derive(Clone, Copy, Debug)]
enum Source<'a> {
    Fold(GraftFold),
    List(OperationView<'a>, GraftAttributeList),
}

impl<'a> Constants<'a> {
    pub(crate) unsafe fn of_fold(fold: GraftFold) -> Self {
        Self(Source::Fold(fold))
    }

    /// A callback's two usual arguments.
    pub(crate) unsafe fn with_op(
        op: MlirOperation,
        list: GraftAttributeList,
    ) -> (OperationView<'a>, Self) {
        let op = unsafe { OperationView::from_raw(op) };
        (op, Self(Source::List(op, list)))
    }

    /// The constant value of the operand at a position, or of a declared name.
    #[inline]
    pub fn get<'k>(self, operand: impl Into<Key<'k>>) -> Option<Attribute<'a>> {
        unsafe {
            Attribute::from_option_raw(match (self.0, operand.into()) {
                (Source::Fold(fold), Key::Index(index)) => {
                    graftFoldGetConstantAt(fold, signed(index))
                }
                (Source::Fold(fold), Key::Name(name)) => graftFoldGetConstant(fold, string(name)),
                (Source::List(_, list), Key::Index(index)) => {
                    graftAttributeListGet(list, signed(index))
                }
                (Source::List(op, list), Key::Name(name)) => graftAttributeListGet(
                    list,
                    signed(op.range(PartKind::Operand, name).ok()?.next()?),
                ),
            })
        }
    }

    /// That constant as [`int_value`] reads it.
    #[inline]
    pub fn int<'k>(self, operand: impl Into<Key<'k>>) -> Option<i64> {
        int_value(self.get(operand)?)
    }

    /// That constant as an integer of any width, as [`numbers::integer_value`] reads it.
    pub fn integer<'k, T: Integer>(self, operand: impl Into<Key<'k>>) -> Option<T> {
        numbers::integer_value(self.get(operand)?)
    }

    /// Whether that integer is not zero.
    pub fn bool<'k>(self, operand: impl Into<Key<'k>>) -> Option<bool> {
        self.int(operand).map(|number| number != 0)
    }
}
