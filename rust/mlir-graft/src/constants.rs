// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What folders and control flow know of an op's operands.

use crate::{
    Error, Key, OpView, OperationView, PartKind, Result,
    ffi::*,
    int_value,
    numbers::{self, Integer},
};
use melior::ir::Attribute;
use std::{
    cell::OnceCell,
    panic::{RefUnwindSafe, UnwindSafe},
};

/// The operands whose values are known. One may be, though no constant op
/// defines it.
///
/// Asking for a name that the op does not declare fails the callback, whatever it
/// then answers.
#[derive(Clone, Copy, Debug)]
pub struct Constants<'a> {
    op: OperationView<'a>,
    source: Source<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Source<'a> {
    Fold(GraftFold),
    List(GraftAttributeList, &'a FirstMistake),
}

/// It is set at once or not at all, so a panic cannot leave it half made.
#[derive(Debug, Default)]
struct FirstMistake(OnceCell<Error>);

impl UnwindSafe for FirstMistake {}
impl RefUnwindSafe for FirstMistake {}

impl<'a> Constants<'a> {
    pub(crate) unsafe fn of_fold(op: MlirOperation, fold: GraftFold) -> Self {
        Self {
            op: unsafe { OperationView::from_raw(op) },
            source: Source::Fold(fold),
        }
    }

    /// Runs a callback on `op` and its constants.
    pub(crate) unsafe fn ask<V: OpView, T>(
        op: MlirOperation,
        list: GraftAttributeList,
        ask: impl for<'c> FnOnce(V::At<'c>, V::Constants<'c>) -> T,
    ) -> Result<T> {
        let mistake = FirstMistake::default();
        let op = unsafe { OperationView::from_raw(op) };
        let source = Source::List(list, &mistake);
        let answer = ask(V::wrap(op), V::wrap_constants(Constants { op, source }));
        mistake.0.into_inner().map_or(Ok(answer), Err)
    }

    /// The op whose operands these are.
    pub fn operation(self) -> OperationView<'a> {
        self.op
    }

    /// The constant value of the operand at a position, or of a declared name.
    #[inline]
    pub fn get<'k>(self, operand: impl Into<Key<'k>>) -> Option<Attribute<'a>> {
        unsafe {
            Attribute::from_option_raw(match (self.source, operand.into()) {
                (Source::Fold(fold), Key::Index(index)) => {
                    graftFoldGetConstantAt(fold, signed(index))
                }
                (Source::Fold(fold), Key::Name(name)) => graftFoldGetConstant(fold, string(name)),
                (Source::List(list, _), Key::Index(index)) => {
                    graftAttributeListGet(list, signed(index))
                }
                (Source::List(list, mistake), Key::Name(name)) => {
                    let range = self.op.range(PartKind::Operand, name);
                    let mut range = range.map_err(|error| drop(mistake.0.set(error))).ok()?;
                    graftAttributeListGet(list, signed(range.next()?))
                }
            })
        }
    }

    /// What is known of each value of the operand that is declared at `index`.
    ///
    /// # Errors
    ///
    /// Where [`OperationView::declared_operands`] fails.
    pub fn declared(
        self,
        index: usize,
    ) -> Result<impl ExactSizeIterator<Item = Option<Attribute<'a>>> + DoubleEndedIterator> {
        let range = query_range(|start, count| unsafe {
            let (op, kind) = (self.op.to_raw(), PartKind::Operand as i32);
            graftOperationGetDeclaredRange(op, kind, signed(index), start, count)
        })?;
        Ok(range.map(move |position| self.get(position)))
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
