// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The options of passes, as text and as Rust values.

use crate::{Enum, Error, ErrorKind, Pass, Rejection, Result, ffi::*, view::view};
use std::{any::type_name, borrow::Cow, fmt::Display, ops::RangeInclusive, str::FromStr};

view! {
    /// The options of one instance of a [`Pass`].
    PassOptions(GraftPassOptions)
}

impl<'a> PassOptions<'a> {
    /// An option's text. An undeclared name fails the callback.
    pub fn get(self, name: &str) -> Cow<'a, str> {
        String::from_utf8_lossy(unsafe { to_bytes(graftPassOptionsGet(self.raw, string(name))) })
    }

    /// An option as a `T`.
    ///
    /// # Errors
    ///
    /// A rejection for text that is no `T`, which with `?` fails the pass.
    pub fn parse<T: FromStr<Err: Display>>(self, name: &str) -> Result<T, Rejection<'a>> {
        let text = self.get(name);
        text.parse().map_err(|cause| {
            Rejection::new(format!("cannot take the option {name}={text}: {cause}"))
        })
    }

    /// The value of an option that was [declared](Pass::typed_option) as a `T`.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for a value that `T` cannot hold. A name that is undeclared, or is that of
    /// another sort of option, fails the callback.
    pub fn value<T: OptionValue>(self, name: &str) -> Result<T> {
        T::read(self, name).ok_or_else(|| {
            let message = format!("the option '{name}' is no {}", type_name::<T>());
            Error::with_kind(ErrorKind::InvalidArgument, message)
        })
    }
}

/// All the options of a pass as one value, for [`Pass::with_options`].
/// [`pass_options!`](crate::pass_options) implements it.
pub trait OptionSet: Sized {
    /// Declares each option.
    fn declare(pass: Pass) -> Pass;

    /// Reads what [`declare`](Self::declare) has declared.
    ///
    /// # Errors
    ///
    /// For an option that its field cannot hold. That fails the pass's callback.
    fn read(options: PassOptions) -> Result<Self>;
}

/// Declares a struct of a pass's options, for [`Pass::with_options`].
///
/// Each field is an [`OptionValue`] with a default. Its option has its name, with `-` for `_`,
/// and its doc comment as the description. `#[range(..)]` after that bounds an integer. A
/// pipeline that gives an option a wrong value does not parse.
///
/// ```
/// use mlir_graft::{Pass, Pipeline, pass_options};
///
/// pass_options! {
///     struct Unrolling {
///         /// How many copies of a body to make.
///         #[range(1..=64)]
///         factor: u32 = 4,
///         /// Leaves outer loops alone.
///         innermost_only: bool = false,
///     }
/// }
///
/// let unroll = Pass::with_options("calc-unroll", "Unrolls loops", |root, options: Unrolling| {
///     assert!(options.factor <= 64);
///     Ok(())
/// });
/// assert!(Pipeline::new().pass_with(&unroll, "factor=8 innermost-only").is_ok());
/// assert!(Pipeline::new().pass_with(&unroll, "factor=100").is_err());
/// ```
#[macro_export]
macro_rules! pass_options {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident {$(
            $(#[doc = $doc:literal])*
            $(#[range($range:expr)])?
            $field_visibility:vis $field:ident: $type:ty = $default:expr
        ),+ $(,)?}
    ) => {
        $(#[$meta])*
        $visibility struct $name {
            $($(#[doc = $doc])* $field_visibility $field: $type,)+
        }

        impl $crate::OptionSet for $name {
            fn declare(pass: $crate::Pass) -> $crate::Pass {
                $(
                    let name = $crate::pass_options!(@name $field);
                    let description = ::core::concat!($($doc),*).trim();
                    let default: $type = $default;
                    let pass = $crate::pass_options!(@declare pass, &name, description, default $(, $range)?);
                )+
                pass
            }

            fn read(options: $crate::PassOptions) -> $crate::Result<Self> {
                ::core::result::Result::Ok(Self {
                    $($field: options.value(&$crate::pass_options!(@name $field))?,)+
                })
            }
        }
    };
    (@name $field:ident) => {
        ::core::stringify!($field).trim_start_matches("r#").replace('_', "-")
    };
    (@declare $pass:ident, $name:expr, $description:expr, $default:expr) => {
        $pass.typed_option($name, $description, $default)
    };
    (@declare $pass:ident, $name:expr, $description:expr, $default:expr, $range:expr) => {
        $pass.bounded_option($name, $description, $default, $range)
    };
}

/// A type that an option of a pass can have.
///
/// | Rust | In a pipeline |
/// | --- | --- |
/// | `bool` | `name`, `name=true` or `name=false` |
/// | An [`OptionInteger`] | A decimal number that fits both it and an `i64` |
/// | `f64` | A finite number |
/// | `String` | Any text |
/// | An [`Enum`] | The keyword of one of its cases |
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait OptionValue: Declarable {}

/// An integer that an option can have, and that [`Pass::bounded_option`] can bound.
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait OptionInteger: OptionValue + Bounded {}

pub(crate) trait Declarable: Sized {
    /// Declares an option that has `self` as its default.
    fn declare(self, pass: &Pass, name: &str, description: &str);

    fn read(options: PassOptions, name: &str) -> Option<Self>;
}

pub(crate) trait Bounded: Copy + TryInto<i64> {
    fn declare_within(self, pass: &Pass, name: &str, about: &str, range: RangeInclusive<Self>) {
        let saturate = |number: Self| number.try_into().unwrap_or(i64::MAX);
        let (minimum, maximum) = (saturate(*range.start()), saturate(*range.end()));
        // A default that no `i64` holds gets bounds that the library rejects.
        let (default, maximum) = match self.try_into() {
            Ok(default) => (default, maximum),
            Err(_) => (i64::MAX, maximum.min(i64::MAX - 1)),
        };
        let (name, about) = (string(name), string(about));
        unsafe { graftPassAddIntOption(pass.0.raw, name, about, default, minimum, maximum) }
    }
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl OptionValue for $type {}
        impl OptionInteger for $type {}
        impl Bounded for $type {}

        impl Declarable for $type {
            fn declare(self, pass: &Pass, name: &str, description: &str) {
                self.declare_within(pass, name, description, Self::MIN..=Self::MAX);
            }

            fn read(options: PassOptions, name: &str) -> Option<Self> {
                unsafe { graftPassOptionsGetInt(options.raw, string(name)) }.try_into().ok()
            }
        }
    )*};
}

integers!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

macro_rules! plain {
    ($($type:ty: $add:ident, $get:ident;)*) => {$(
        impl OptionValue for $type {}

        impl Declarable for $type {
            fn declare(self, pass: &Pass, name: &str, description: &str) {
                unsafe { $add(pass.0.raw, string(name), string(description), self) }
            }

            fn read(options: PassOptions, name: &str) -> Option<Self> {
                Some(unsafe { $get(options.raw, string(name)) })
            }
        }
    )*};
}

plain! {
    bool: graftPassAddBoolOption, graftPassOptionsGetBool;
    f64: graftPassAddFloatOption, graftPassOptionsGetFloat;
}

impl OptionValue for String {}

impl Declarable for String {
    fn declare(self, pass: &Pass, name: &str, description: &str) {
        unsafe { graftPassAddOption(pass.0.raw, string(name), string(description), string(&self)) }
    }

    fn read(options: PassOptions, name: &str) -> Option<Self> {
        Some(options.get(name).into_owned())
    }
}

#[diagnostic::do_not_recommend]
impl<E: Enum> OptionValue for E {}

impl<E: Enum> Declarable for E {
    fn declare(self, pass: &Pass, name: &str, description: &str) {
        let cases = E::enumeration().cases();
        let keywords: Vec<_> = cases.iter().map(|(keyword, _)| string(keyword)).collect();
        let default = cases.iter().position(|case| case.1 == self.to_value());
        unsafe {
            graftPassAddChoiceOption(
                pass.0.raw,
                string(name),
                string(description),
                signed(keywords.len()),
                keywords.as_ptr(),
                default.map_or(-1, signed),
            )
        }
    }

    fn read(options: PassOptions, name: &str) -> Option<Self> {
        let position = unsafe { graftPassOptionsGetInt(options.raw, string(name)) };
        let cases = E::enumeration().cases();
        E::from_value(cases.get(usize::try_from(position).ok()?)?.1)
    }
}
