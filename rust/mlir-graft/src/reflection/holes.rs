// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What a description says of the C++ in a dialect from TableGen.

use super::entry::{Entry, Read, keywords, record};

record! {
    /// A piece of C++ in a dialect that was [imported](crate::Dialect::import_tablegen).
    HoleInfo {
        /// The name by which it is filled.
        name: String = "name",
        /// What fills it.
        sort: HoleSort = "sort",
        /// Why the import could not do without it, or nothing if the name says so.
        reason: String = "reason",
        /// Whether it has been filled or closed.
        is_filled: bool = "isFilled",
        /// Where it is used.
        uses: Vec<HoleUse> = "uses",
    }
}

keywords! {
    /// What fills a hole.
    HoleSort {
        /// [`fill_type_predicate`](crate::Dialect::fill_type_predicate) or
        /// [`fill_attribute_predicate`](crate::Dialect::fill_attribute_predicate).
        Predicate = "predicate",
        /// [`fill_directive`](crate::Dialect::fill_directive).
        Directive = "directive",
        /// [`fill_type_rule`](crate::Dialect::fill_type_rule).
        TypeRule = "typeRule",
        /// [`fill_default`](crate::Dialect::fill_default).
        Default = "default",
        /// [`fill_op`](crate::Dialect::fill_op).
        Op = "op",
        /// [`fill_kind`](crate::Dialect::fill_kind).
        Kind = "kind",
        /// [`fill_interface`](crate::Dialect::fill_interface).
        Interface = "interface",
        /// The method that gives any dialect what it lacks, such as
        /// [`materialize_constants`](crate::Dialect::materialize_constants).
        Dialect = "dialect",
    }
}

record! {
    /// A place that needs a hole.
    HoleUse {
        /// The full name of a dialect, an op or an interface, or that of a kind after its
        /// `!` or `#`.
        owner: String = "owner",
        /// The name of the owner's part or parameter, or nothing.
        part: String = "part",
    }
}
