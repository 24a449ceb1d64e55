// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Interfaces and traits of your own.

mod definition;
mod implement;
mod object;
pub mod table;

pub use definition::InterfaceDefinition;
pub(crate) use object::find_object;
pub use object::{ImplementedBy, Implements, InterfaceKey, UserInterface};

use crate::ffi::*;

c_enum! {
    /// What an interface is for.
    #[non_exhaustive]
    Subject {
        /// Ops.
        Op = GraftSubjectOp,
        /// Kinds of types.
        Type = GraftSubjectType,
        /// Kinds of attributes.
        Attribute = GraftSubjectAttribute,
        /// Dialects.
        Dialect = GraftSubjectDialect,
    }
}
