// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Enums and bit enums, as integers and as attributes of their own.

use crate::{
    AttributeConstraint, Dialect, Error, ErrorKind, Kind, OperationView, Result, attributes,
    ffi::*, typed::EnumAttribute,
};
use melior::{
    Context,
    ir::{Attribute, AttributeLike},
};
use std::any;

/// The definition of an enum or a bit enum. [`enumeration!`](crate::enumeration) makes
/// one for a Rust type. Whatever uses it takes a copy, and reports its first mistake.
///
/// A keyword is any text, the empty one too. A value is given and read as it was
/// declared, whatever the width.
#[must_use]
pub struct Enumeration(Owned<GraftEnum>, Vec<(String, i64)>);

// Only its owner changes it.
unsafe impl Send for Enumeration {}
unsafe impl Sync for Enumeration {}

impl Enumeration {
    /// `IntEnum`: one of its cases, in 1 to 64 bits.
    pub fn of(width: usize) -> Self {
        unsafe { Self::from_raw(graftEnumCreate(signed(width))) }
    }

    /// `BitEnum`: any set of its bits, of which it has 1 to 64. `separator` is printed
    /// between them, and is `|` or `,` with any spaces around it.
    pub fn bits(width: usize, separator: &str) -> Self {
        unsafe { Self::from_raw(graftEnumCreateBits(signed(width), string(separator))) }
    }

    unsafe fn from_raw(raw: GraftEnum) -> Self {
        Self(unsafe { Owned::new(raw, graftEnumDestroy) }, Vec::new())
    }

    /// Adds a case. In a bit enum, `value` is 0, one bit, or a group of bits that are
    /// cases too.
    pub fn case(mut self, keyword: &str, value: i64) -> Self {
        unsafe { graftEnumAddCase(self.0.raw, string(keyword), value) };
        self.1.push((keyword.to_owned(), value));
        self
    }

    /// Each case's keyword and value, in order.
    pub(crate) fn cases(&self) -> &[(String, i64)] {
        &self.1
    }

    /// Prints a group instead of its bits, and not beside them. Of two groups that
    /// overlap, the later one is preferred.
    pub fn prefer_groups(self) -> Self {
        unsafe { graftEnumPreferGroups(self.0.raw) };
        self
    }

    /// The integer attribute that stands for `value`.
    ///
    /// # Errors
    ///
    /// If the enum lacks `value`, or its definition has a mistake.
    pub fn attribute<'c>(&self, context: &'c Context, value: i64) -> Result<Attribute<'c>> {
        query_attribute(|out| unsafe {
            graftEnumGetAttribute(self.0.raw, context.to_raw(), value, out)
        })
    }

    /// Reads such an integer, or an attribute whose one parameter is this enum.
    ///
    /// # Errors
    ///
    /// For an attribute that does not hold this enum.
    pub fn value(&self, attribute: Attribute) -> Result<i64> {
        query(0, |out| unsafe {
            graftEnumGetValue(self.0.raw, attribute.to_raw(), out)
        })
    }

    pub(crate) fn to_raw(&self) -> GraftEnum {
        self.0.raw
    }
}

/// A Rust type that stands for an [`Enumeration`], and so can be a parameter.
/// [`cases`](crate::cases), [`flags`](crate::flags) and [`enumeration!`](crate::enumeration)
/// implement it.
pub trait Enum: Sized {
    /// The attribute of its own in which typed ops store it. Without one, it is an integer.
    const ATTRIBUTE: Option<EnumAttribute> = None;

    /// The definition.
    fn enumeration() -> &'static Enumeration;

    /// The value that the definition has for this.
    fn to_value(&self) -> i64;

    /// What stands for a value of the definition.
    fn from_value(value: i64) -> Option<Self>;

    /// The constraint on an attribute or a parameter that is this enum as an integer.
    fn constraint() -> AttributeConstraint {
        attributes::from_enum(Self::enumeration())
    }

    /// This as an integer attribute. For an [attribute of its own](Dialect::enum_attribute), use
    /// [`get_attribute_with`](crate::ContextExt::get_attribute_with).
    ///
    /// # Errors
    ///
    /// For bits that the definition lacks.
    fn to_attribute<'c>(&self, context: &'c Context) -> Result<Attribute<'c>> {
        Self::enumeration().attribute(context, self.to_value())
    }

    /// Reads this enum as an integer, or as an attribute of its own.
    ///
    /// # Errors
    ///
    /// For an attribute that does not hold this enum.
    fn from_attribute(attribute: Attribute) -> Result<Self> {
        let value = Self::enumeration().value(attribute)?;
        Self::from_value(value).ok_or_else(|| {
            let message = format!("`{}` has no value {value}", any::type_name::<Self>());
            Error::with_kind(ErrorKind::InvalidArgument, message)
        })
    }
}

/// Implements [`Enum`] for an enum without fields, or for a type that
/// [`bitflags`](https://docs.rs/bitflags) made, by giving each case its keyword.
///
/// After the type comes the start of its [`Enumeration`]: `of(width)`, or
/// `bits(width, separator)`, and any calls such as `.prefer_groups()` or `.name("Level")`.
/// The values are the type's own. Leaving out a variant of an enum does not compile.
///
/// ```
/// use mlir_graft::{Enum, enumeration, melior::Context};
///
/// #[derive(Debug, PartialEq)]
/// enum Level {
///     Low = 1,
///     High = 200,
/// }
/// enumeration!(Level: of(8) { Low => "low", High => "high" });
///
/// bitflags::bitflags! {
///     struct Access: u8 {
///         const READ = 1;
///         const WRITE = 2;
///         const BOTH = 3;
///     }
/// }
/// enumeration!(Access: bits(8, "|").prefer_groups() { READ => "r", WRITE => "w", BOTH => "rw" });
///
/// let context = Context::new();
/// assert_eq!(Level::from_attribute(Level::High.to_attribute(&context)?)?, Level::High);
/// # Ok::<(), mlir_graft::Error>(())
/// ```
#[macro_export]
macro_rules! enumeration {
    ($type:ty: of($width:expr) $(.$option:ident($($argument:expr),* $(,)?))* { $($case:ident => $keyword:expr),+ $(,)? }) => {
        impl $crate::Enum for $type {
            $crate::enumeration!(
                @define $crate::Enumeration::of($width)$(.$option($($argument),*))*, $($keyword => Self::$case),+
            );

            fn to_value(&self) -> i64 {
                match self {
                    $(Self::$case => Self::$case as i64,)+
                }
            }

            fn from_value(value: i64) -> ::core::option::Option<Self> {
                [$(Self::$case),+].into_iter().find(|case| $crate::Enum::to_value(case) == value)
            }
        }
    };
    ($type:ty: bits($width:expr, $separator:expr) $(.$option:ident($($argument:expr),* $(,)?))* { $($case:ident => $keyword:expr),+ $(,)? }) => {
        impl $crate::Enum for $type {
            $crate::enumeration!(
                @define $crate::Enumeration::bits($width, $separator)$(.$option($($argument),*))*, $($keyword => Self::$case),+
            );

            fn to_value(&self) -> i64 {
                self.bits() as i64
            }

            fn from_value(value: i64) -> ::core::option::Option<Self> {
                Self::from_bits(value as _).filter(|flags| $crate::Enum::to_value(flags) == value)
            }
        }
    };
    (@define $start:expr, $($keyword:expr => $case:expr),+) => {
        fn enumeration() -> &'static $crate::Enumeration {
            static DEFINITION: ::std::sync::OnceLock<$crate::Enumeration> = ::std::sync::OnceLock::new();
            DEFINITION.get_or_init(|| $start$(.case($keyword, $crate::Enum::to_value(&$case)))+)
        }
    };
}

impl Dialect {
    /// `EnumAttr`: adds a kind of attribute whose one parameter, `value`, is the enum.
    /// Unless `kind` has a syntax, it has the format `$value`, as in `#gpu<dim x>`.
    pub fn enum_attribute(self, kind: Kind, enumeration: &Enumeration) -> Self {
        kind.add_to(self, |dialect, name| unsafe {
            graftDialectAddEnumAttribute(dialect, name, enumeration.to_raw())
        })
    }
}

/// These read an attribute, or its default, that is an enum in either form. One that
/// is absent is `NotFound`, and one that is no such enum is `InvalidArgument`.
impl<'a> OperationView<'a> {
    /// An attribute as the Rust type of its enum.
    ///
    /// # Errors
    ///
    /// `NotFound` if the attribute is absent. It also fails if that does not hold an `E`.
    pub fn enum_attribute<E: Enum>(self, name: &str) -> Result<E> {
        E::from_attribute(self.attribute(name).ok_or_else(|| {
            let message = format!("this '{}' has no attribute '{name}'", self.name());
            Error::with_kind(ErrorKind::NotFound, message)
        })?)
    }

    /// The declared value of an attribute whose enum this library defined.
    ///
    /// # Errors
    ///
    /// `NotFound` if the attribute is absent and has no default. It also fails if that is no such
    /// enum.
    pub fn enum_value(self, name: &str) -> Result<i64> {
        self.read_enum(name).map(|(value, _)| value)
    }

    /// The keyword of an attribute whose enum this library defined, or those of its
    /// bits with the separator between them.
    ///
    /// # Errors
    ///
    /// `NotFound` if the attribute is absent and has no default. It also fails if that is no such
    /// enum.
    pub fn enum_keywords(self, name: &str) -> Result<&'a str> {
        self.read_enum(name)
            .and_then(|(_, keywords)| unsafe { to_str(keywords) })
    }

    fn read_enum(self, name: &str) -> Result<(i64, MlirStringRef)> {
        query((0, string("")), |(value, keywords)| unsafe {
            graftOperationGetEnum(self.to_raw(), string(name), value, keywords)
        })
    }
}
