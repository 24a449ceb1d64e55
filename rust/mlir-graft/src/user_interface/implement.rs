// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Saying that something implements an interface.

use super::table::Table;
use crate::{Dialect, Extension, Implements, Kind, Op, OpView, Subject, UserInterface, ffi::*};

/// Each of these makes the declaring dialect a dependency. An interface that is not
/// declared or is for something else, and a missing base or method, are mistakes. For
/// an interface of another dialect, they are found when a context loads the definition.
impl<V: OpView + 'static> Op<V> {
    /// Implements an [interface of your own](crate::interface!) by an object, which
    /// serves every instance of the op.
    pub fn implement<I: UserInterface + ?Sized>(self, object: impl Implements<I>) -> Self {
        self.implement_table(Table::of(object.into_object()))
    }

    /// Gives the op a trait by its full name, or an interface whose table has a default
    /// for each method.
    pub fn implement_named(self, interface: &str) -> Self {
        self.implement_table(Table::named(interface))
    }

    /// Implements an interface whose methods [C lays out](crate::table).
    pub fn implement_table(self, table: Table) -> Self {
        self.step(|op| {
            table.hand_over(|interface, model| unsafe {
                graftOpDefinitionImplement(op, interface, model)
            })
        })
    }
}

impl Kind {
    /// Implements an [interface of your own](crate::interface!) by an object, which
    /// serves every instance of the kind.
    pub fn implement<I: UserInterface + ?Sized>(self, object: impl Implements<I>) -> Self {
        self.implement_table(Table::of(object.into_object()))
    }

    /// Gives the kind a trait by its full name, or an interface whose table has a
    /// default for each method.
    pub fn implement_named(self, interface: &str) -> Self {
        self.implement_table(Table::named(interface))
    }

    /// Implements an interface whose methods [C lays out](crate::table).
    pub fn implement_table(self, table: Table) -> Self {
        self.step(|kind| {
            table.hand_over(|interface, model| unsafe {
                graftKindDefinitionImplement(kind, interface, model)
            })
        })
    }
}

impl Dialect {
    /// Implements an [interface of your own](crate::interface!) that is for dialects.
    pub fn implement<I: UserInterface + ?Sized>(self, object: impl Implements<I>) -> Self {
        self.implement_table(Table::of(object.into_object()))
    }

    /// Gives the dialect a trait by its full name, or an interface whose table has a
    /// default for each method.
    pub fn implement_named(self, interface: &str) -> Self {
        self.implement_table(Table::named(interface))
    }

    /// Implements an interface whose methods [C lays out](crate::table).
    pub fn implement_table(self, table: Table) -> Self {
        table.hand_over(|interface, model| unsafe {
            graftDialectImplement(self.0.raw, interface, model)
        });
        self
    }
}

/// `target` is the full name of anything that is registered, in C++ too: `arith.addi`,
/// `builtin.integer` or `arith`. On an op of C++, an interface's verifiers run only in
/// [`ModuleExt::verify`](crate::ModuleExt::verify), and on a kind of C++ never.
impl Extension {
    /// Attaches an [interface of your own](crate::interface!) to an op, a kind or a
    /// dialect, by its full name.
    pub fn implement<I: UserInterface + ?Sized>(
        self,
        target: &str,
        object: impl Implements<I>,
    ) -> Self {
        self.implement_table(I::SUBJECT, target, Table::of(object.into_object()))
    }

    /// Attaches a trait by its full name, or an interface whose table has a default for
    /// each method.
    pub fn implement_named(self, subject: Subject, target: &str, interface: &str) -> Self {
        self.implement_table(subject, target, Table::named(interface))
    }

    /// Attaches an interface whose methods [C lays out](crate::table).
    pub fn implement_table(self, subject: Subject, target: &str, table: Table) -> Self {
        table.hand_over(|interface, model| unsafe {
            graftExtensionImplement(self.0.raw, subject as i32, string(target), interface, model)
        });
        self
    }
}
