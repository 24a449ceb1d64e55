// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Constraints as trees.

use super::entry::{Entry, Read, keywords, record};

keywords! {
    /// What a [`ConstraintInfo`] demands, and so which of its fields are set.
    Form {
        /// What a callback accepts.
        Predicate = "predicate",
        /// What meets any constraint in `of`.
        AnyOf = "anyOf",
        /// What meets every constraint in `of`.
        AllOf = "allOf",
        /// An instance of the kind `name`.
        Kind = "kind",
        /// An instance of the same kind as what `text` spells.
        SameKindAs = "sameKindAs",
        /// What has the interface `name`.
        Interface = "interface",
        /// The builtin class `name` of types or attributes.
        Builtin = "builtin",
        /// The integer type that `text` spells, or an attribute of it.
        Integer = "integer",
        /// The one type that `text` spells.
        Exactly = "exactly",
        /// The container `name`, whose elements meet `of`.
        Container = "container",
        /// What meets `of`, with a least rank and perhaps a greatest in `bounds`.
        Ranked = "ranked",
        /// An integer of the dialect's enum `name`.
        Enum = "enum",
        /// A type attribute whose type meets `of`.
        TypeOf = "typeOf",
        /// An array whose elements meet `of`.
        ArrayOf = "arrayOf",
        /// What meets `of`, and the confinement `name` to `bounds`.
        Confined = "confined",
    }
}

record! {
    /// A constraint on a type or an attribute.
    ConstraintInfo {
        /// What it demands.
        form: Form = "form",
        /// How errors describe it.
        summary: String = "summary",
        /// The name of what its form refers to.
        name: Option<String> = "name",
        /// A type or an attribute, as MLIR spells it.
        text: Option<String> = "text",
        /// The numbers that limit it.
        bounds: Vec<i64> = "bounds",
        /// The constraints that it is made of. The library limits how deep they nest.
        of: Vec<ConstraintInfo> = "of",
    }
}
