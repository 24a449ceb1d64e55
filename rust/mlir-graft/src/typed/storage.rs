// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Which attribute holds a Rust value. A field chooses with `storage = Dense` and the like.
//!
//! ```
//! # let context = mlir_graft::melior::Context::new();
//! use mlir_graft::{ContextExt, Dialect, ModuleExt, op, storage};
//!
//! #[op("calc.shift", format = "$bits attr-dict")]
//! struct Shift {
//!     #[attribute(storage = storage::Signless<8>)]
//!     bits: u8,
//! }
//! Dialect::new("calc").op(Shift::define()).load(&context)?;
//!
//! let module = context.parse_module("calc.shift 3")?;
//! let shift = module.view().walk().find(|op| op.is("calc.shift")).unwrap();
//! assert_eq!(shift.attribute(Shift::BITS).unwrap().to_string(), "3 : i8");
//! # Ok::<(), mlir_graft::Error>(())
//! ```

use super::EnumAttribute;
use std::marker::PhantomData;

/// The attribute that a Rust type has unless its field names another.
///
/// | Rust | MLIR |
/// | --- | --- |
/// | `bool`, `f32`, `f64` | The same |
/// | `i8` to `i128` | A signless integer of that width |
/// | `u8` to `u128` | An unsigned integer of that width |
/// | `isize`, `usize` | An `index` |
/// | `&str`, `String` | A string |
/// | `Type`, the view of a kind of type | A type attribute |
/// | `Attribute`, the view of a kind of attribute | Itself |
/// | An [`Enum`](crate::Enum) | Its [own attribute](crate::Enum::ATTRIBUTE), or else a [`Number`] |
/// | `Vec<T>` | An array of what `T` has |
#[derive(Debug)]
pub enum Natural {}

/// A signless integer, for any [`Integer`](crate::numbers::Integer).
#[derive(Debug)]
pub enum Signless<const WIDTH: u32> {}

/// A signed integer such as `si8`, for any [`Integer`](crate::numbers::Integer).
#[derive(Debug)]
pub enum Signed<const WIDTH: u32> {}

/// An unsigned integer such as `ui8`, for any [`Integer`](crate::numbers::Integer).
#[derive(Debug)]
pub enum Unsigned<const WIDTH: u32> {}

/// An `index`, for any [`Integer`](crate::numbers::Integer).
#[derive(Debug)]
pub enum Index {}

/// A flat symbol reference such as `@main`, for a `&str` or a `String`.
#[derive(Debug)]
pub enum Symbol {}

/// A dense array such as `array<i64: 1, 2>`, for a `Vec` of `bool`, `i8` to `i64`, `f32` or `f64`.
#[derive(Debug)]
pub enum Dense {}

/// An array whose elements are stored as `S`, for a `Vec`.
#[derive(Debug)]
pub struct ArrayOf<S>(PhantomData<S>);

/// A signless integer, for an [`Enum`](crate::Enum).
#[derive(Debug)]
pub enum Number {}

/// The storage of an [`Enum`](crate::Enum) in an attribute other than its
/// [default one](crate::Enum::ATTRIBUTE).
pub trait EnumStorage {
    /// That attribute.
    const ATTRIBUTE: EnumAttribute;
}

/// A unit attribute, for the `bool` of a field that says `unit`.
#[doc(hidden)]
#[derive(Debug)]
pub enum Unit {}
