// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Inserting ops that melior has built.
//!
//! Whoever holds one of melior's values can change the IR around it, and an op that is in no
//! block keeps pointing at its operands after they have been freed. So melior builds on
//! stand-ins, and the library builds a copy on the real values.

use crate::{Builder, OperationView, Result, ValueView, emitted::observe, ffi::*, list};
use melior::ir::{Block, BlockLike, Operation, Value, operation::OperationLike};
use std::{array, mem::ManuallyDrop};

impl<'a> Builder<'a> {
    /// Inserts an op that melior has built, and that uses no value from outside itself.
    ///
    /// # Errors
    ///
    /// Where [`insert_with`](Self::insert_with) fails.
    pub fn insert(self, op: impl Into<Operation<'a>>) -> Result<OperationView<'a>> {
        self.insert_with([], |[]| op)
    }

    /// Inserts the op that `build` makes with melior. `build` gets a stand-in for each of
    /// `values`, to use in the op or anywhere in its regions.
    ///
    /// The op is verified as one with regions is: by a query, or when its pattern has ended.
    ///
    /// # Errors
    ///
    /// If the op has successors, uses any other value from outside itself, or has a part from
    /// another context, and if a value is [out of reach](crate#errors). Nothing is inserted then.
    pub fn insert_with<const N: usize, O: Into<Operation<'a>>>(
        self,
        values: [ValueView<'a>; N],
        build: impl for<'s> FnOnce([Value<'a, 's>; N]) -> O,
    ) -> Result<OperationView<'a>> {
        self.try_insert_with(&values, |given| {
            Ok(build(array::from_fn(|index| given[index])))
        })
    }

    /// Inserts an op as [`insert_with`](Self::insert_with) does, for any number of values and
    /// a `build` that may fail.
    ///
    /// # Errors
    ///
    /// The error of `build`, and where [`insert_with`](Self::insert_with) fails.
    pub fn try_insert_with<O: Into<Operation<'a>>>(
        self,
        values: &[ValueView<'a>],
        build: impl for<'s> FnOnce(&[Value<'a, 's>]) -> Result<O>,
    ) -> Result<OperationView<'a>> {
        for block in values.iter().filter_map(|value| value.argument_of()) {
            self.require_current(block)?;
        }
        let holder = StandIns::new(values);
        let stand_ins: Vec<_> = holder.values().collect();
        let op = build(&stand_ins)?.into();

        let stand_ins = list::new_values(stand_ins.into_iter().map(ValueView::from));
        let values = list::new_values(values.iter().copied());
        observe(self.context(), || {
            query(NULL_OPERATION, |copy| unsafe {
                graftBuildCopy(self.to_raw(), op.to_raw(), stand_ins.raw, values.raw, copy)
            })
        })
        .map(|copy| unsafe { OperationView::from_raw(copy) })
    }
}

/// A block whose arguments stand for values.
struct StandIns<'a>(ManuallyDrop<Block<'a>>);

impl<'a> StandIns<'a> {
    fn new(values: &[ValueView<'a>]) -> Self {
        let arguments = values
            .iter()
            .map(|value| (value.r#type(), value.location()));
        Self(ManuallyDrop::new(Block::new(
            &arguments.collect::<Vec<_>>(),
        )))
    }

    fn values(&self) -> impl Iterator<Item = Value<'a, '_>> {
        (0..self.0.argument_count())
            .map(|index| self.0.argument(index).expect("it is in range").into())
    }
}

/// melior lets an op outlive its operands. If the caller has kept one, the block must stay.
impl Drop for StandIns<'_> {
    fn drop(&mut self) {
        let is_used = self.0.first_operation().is_some()
            || self.values().any(|value| ValueView::from(value).has_uses());
        if !is_used {
            unsafe { ManuallyDrop::drop(&mut self.0) }
        }
    }
}
