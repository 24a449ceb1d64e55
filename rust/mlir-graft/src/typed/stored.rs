// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Reading an attribute or a parameter that is declared at some index.

use super::{FromAttribute, kinds::Instance, storage::Unit};
use crate::{Adaptor, Error, OperationView, error::or_panic};
use melior::ir::Attribute;

/// What an accessor has found. Verified IR holds what its declaration says, so the methods panic
/// for anything else.
#[derive(Debug)]
pub struct Stored<'a> {
    attribute: Option<Attribute<'a>>,
    name: &'static str,
}

impl<'a> Stored<'a> {
    #[inline]
    #[track_caller]
    pub fn of_op(op: OperationView<'a>, index: usize, name: &'static str) -> Self {
        let attribute = or_panic(op.declared_attribute(index));
        Self { attribute, name }
    }

    #[inline]
    #[track_caller]
    pub fn of_adaptor(adaptor: Adaptor<'a>, index: usize, name: &'static str) -> Self {
        let attribute = or_panic(adaptor.declared_attribute(index));
        Self { attribute, name }
    }

    #[inline]
    #[track_caller]
    pub fn of_instance(instance: impl Instance<'a>, index: usize, name: &'static str) -> Self {
        let attribute = instance
            .own_parameters()
            .and_then(|all| all.optional(index));
        Self { attribute, name }
    }

    #[inline]
    #[track_caller]
    pub fn flag(self) -> bool {
        self.optional::<bool, Unit>().unwrap_or(false)
    }

    #[inline]
    #[track_caller]
    pub fn optional<T: FromAttribute<'a, S>, S>(self) -> Option<T> {
        match T::read(self.attribute?) {
            Ok(value) => Some(value),
            Err(error) => unreadable(self.name, &error),
        }
    }

    #[inline]
    #[track_caller]
    pub fn required<T: FromAttribute<'a, S>, S>(self) -> T {
        let name = self.name;
        match self.optional::<T, S>() {
            Some(value) => value,
            None => panic!("cannot read '{name}': it is absent"),
        }
    }
}

#[cold]
#[track_caller]
fn unreadable(name: &str, error: &Error) -> ! {
    panic!("cannot read '{name}': {error}")
}
