// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The attribute macros.

/// Declares an op once, as a struct with a field for each part. It gives the op's definition, its
/// view, its adaptor and its builder. See [the manual](crate::typed#declaring-an-op).
///
/// ```
/// # let context = mlir_graft::melior::Context::new();
/// use mlir_graft::{ContextExt, Dialect, ModuleExt, op};
///
/// #[op("calc.wait", format = "$cycles attr-dict")]
/// struct Wait {
///     #[attribute]
///     cycles: i32,
/// }
/// Dialect::new("calc").op(Wait::define()).load(&context)?;
///
/// let module = context.parse_module("calc.wait 3")?;
/// let wait = module.view().walk().find_map(|op| op.cast::<Wait>()).unwrap();
/// assert_eq!(wait.cycles(), 3);
/// # Ok::<(), mlir_graft::Error>(())
/// ```
pub use mlir_graft_macros::op;

/// Declares a kind of type, as a struct with a field for each parameter. See
/// [the manual](crate::typed#types-and-attributes).
///
/// ```
/// # let context = mlir_graft::melior::Context::new();
/// use mlir_graft::{Dialect, type_kind};
///
/// #[type_kind("calc.money")]
/// struct Money {
///     currency: &str,
/// }
/// Dialect::new("calc").type_kind(Money::define()).load(&context)?;
/// assert_eq!(Money::get(&context, "EUR")?.to_string(), r#"!calc.money<"EUR">"#);
/// # Ok::<(), mlir_graft::Error>(())
/// ```
pub use mlir_graft_macros::type_kind;

/// Declares a kind of attribute, as a struct with a field for each parameter. See
/// [the manual](crate::typed#types-and-attributes).
///
/// ```
/// # let context = mlir_graft::melior::Context::new();
/// use mlir_graft::{ContextExt, Dialect, attribute_kind};
///
/// #[attribute_kind("calc.price")]
/// struct Price {
///     cents: i64,
/// }
/// Dialect::new("calc").attribute_kind(Price::define()).load(&context)?;
/// let price = Price::cast(context.parse_attribute("#calc.price<5>")?).unwrap();
/// assert_eq!(price.cents(), 5);
/// # Ok::<(), mlir_graft::Error>(())
/// ```
pub use mlir_graft_macros::attribute_kind;

/// Makes an enum without fields an [`Enum`](crate::Enum). See
/// [the manual](crate::typed#enums-and-flags).
///
/// ```
/// # let context = mlir_graft::melior::Context::new();
/// use mlir_graft::{Enum, cases};
///
/// #[cases]
/// enum Rounding {
///     ToZero,
///     Up,
/// }
/// let up = Rounding::Up.to_attribute(&context)?;
/// assert_eq!(up.to_string(), "1 : i32");
/// assert_eq!(Rounding::from_attribute(up)?, Rounding::Up);
/// # Ok::<(), mlir_graft::Error>(())
/// ```
pub use mlir_graft_macros::cases;

/// Declares a set of bits, written as an enum, that is an [`Enum`](crate::Enum). See
/// [the manual](crate::typed#enums-and-flags).
///
/// ```
/// # let context = mlir_graft::melior::Context::new();
/// use mlir_graft::{Enum, flags};
///
/// #[flags(width = 8)]
/// enum Access {
///     READ,
///     WRITE,
/// }
/// let both = (Access::READ | Access::WRITE).to_attribute(&context)?;
/// assert_eq!(both.to_string(), "3 : i8");
/// # Ok::<(), mlir_graft::Error>(())
/// ```
pub use mlir_graft_macros::flags;
