// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The attribute macros.

/// Declares an op once, as a struct with a field for each part. It gives the op's definition, its
/// view, its adaptor and its builder. See [the manual](crate::typed#declaring-an-op).
pub use mlir_graft_macros::op;

/// Declares a kind of type, as a struct with a field for each parameter. See
/// [the manual](crate::typed#types-and-attributes).
pub use mlir_graft_macros::type_kind;

/// Declares a kind of attribute, as a struct with a field for each parameter. See
/// [the manual](crate::typed#types-and-attributes).
pub use mlir_graft_macros::attribute_kind;

/// Makes an enum without fields an [`Enum`](crate::Enum). See
/// [the manual](crate::typed#enums-and-flags).
pub use mlir_graft_macros::cases;

/// Declares a set of bits, written as an enum, that is an [`Enum`](crate::Enum). See
/// [the manual](crate::typed#enums-and-flags).
pub use mlir_graft_macros::flags;
