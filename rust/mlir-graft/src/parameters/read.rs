// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! From parameters to plain values.

use crate::{
    Elements, Enum, Error, ErrorKind, Parameters, Result,
    ffi::*,
    numbers::{self, Bytes, Integer},
};
use melior::ir::{
    Attribute, AttributeLike, Type,
    attribute::{BoolAttribute, TypeAttribute},
};
use num_bigint::{BigInt, BigUint};
use std::any;

/// A value that [`Parameters::read`] can give.
///
/// | Value | From |
/// | --- | --- |
/// | An [`Integer`] | An integer that it can hold, or an enum's declared value |
/// | `f32`, `f64` | A float that needs no rounding |
/// | `bool` | A boolean |
/// | `&str`, `String` | A string, a flat symbol reference, or an enum's keywords |
/// | An [`Enum`] | That enum, as an integer or as an attribute of its own |
/// | `Type` | A type attribute |
/// | `Attribute`, [`Elements`] | Itself |
/// | `Vec<T>` | An array or a dense array. It is empty if the parameter is absent. |
/// | `Option<T>` | `None` if the parameter is absent |
///
/// In an array that is itself in an array, an enum reads only as an [`Enum`], and a
/// dense array in an array only as [`Elements`].
pub trait FromParameter<'a>: Sized {
    /// Converts it, usually by [`read`](Parameter::read)ing a simpler value.
    ///
    /// # Errors
    ///
    /// If the parameter holds no such value.
    fn from_parameter(parameter: Parameter<'a, '_>) -> Result<Self>;
}

/// A parameter, or an element of one, that is being [converted](FromParameter).
#[derive(Clone, Copy, Debug)]
pub struct Parameter<'a, 'n> {
    owner: Parameters<'a>,
    name: &'n str,
    place: Place,
    attribute: Option<Attribute<'a>>,
}

#[derive(Clone, Copy, Debug)]
enum Place {
    Whole,
    Element(isize),
    /// Where the C API, and so the parameter's constraint, does not reach.
    Deeper,
}

type Getter<T> = unsafe extern "C" fn(GraftParameters, MlirStringRef, isize, *mut T) -> GraftError;

impl<'a, 'n> Parameter<'a, 'n> {
    pub(super) fn find(owner: Parameters<'a>, name: &'n str) -> Result<Self> {
        let attribute =
            unsafe { Attribute::from_option_raw(graftParametersGet(owner.to_raw(), string(name))) };
        if attribute.is_none() {
            owner.count(name)?;
        }
        Ok(Self {
            owner,
            name,
            place: Place::Whole,
            attribute,
        })
    }

    /// Converts it to a `T`.
    ///
    /// # Errors
    ///
    /// `NotFound` if it is absent and `T` is neither an `Option` nor a `Vec`, and `InvalidArgument`
    /// if `T` cannot hold it exactly.
    pub fn read<T: FromParameter<'a>>(self) -> Result<T> {
        T::from_parameter(self)
    }

    fn attribute(self) -> Result<Attribute<'a>> {
        self.attribute.ok_or_else(|| {
            Error::with_kind(
                ErrorKind::NotFound,
                format!("parameter '{}' is absent", self.name),
            )
        })
    }

    fn is_list(self) -> bool {
        self.attribute.is_some_and(|attribute| {
            let kind = unsafe { to_bytes(graftAttributeGetKindName(attribute.to_raw())) };
            matches!(kind, b"builtin.array" | b"builtin.dense_array")
        })
    }

    fn elements(self) -> Option<Result<Vec<Self>>> {
        let element = |place, raw| Self {
            place,
            attribute: Some(unsafe { Attribute::from_raw(raw) }),
            ..self
        };
        match (self.place, self.attribute) {
            (_, None) => Some(Ok(Vec::new())),
            (Place::Whole, _) if self.is_list() => {
                Some(self.owner.count(self.name).and_then(|count| {
                    (0..count)
                        .map(|index| {
                            let raw = self.get(index, NULL_ATTRIBUTE, graftParametersGetElement)?;
                            Ok(element(Place::Element(index), raw))
                        })
                        .collect()
                }))
            }
            (_, Some(array)) if array.is_array() => Some(Ok(unsafe {
                (0..mlirArrayAttrGetNumElements(array.to_raw()))
                    .map(|index| {
                        element(
                            Place::Deeper,
                            mlirArrayAttrGetElement(array.to_raw(), index),
                        )
                    })
                    .collect()
            })),
            _ => None,
        }
    }

    fn get<T>(self, index: isize, empty: T, get: Getter<T>) -> Result<T> {
        query(empty, |out| unsafe {
            get(self.owner.to_raw(), string(self.name), index, out)
        })
    }

    /// Reads one value with `get`, or with `deeper` where that does not reach.
    fn scalar<T>(
        self,
        noun: &str,
        empty: T,
        get: Getter<T>,
        deeper: impl FnOnce(Attribute<'a>) -> Option<T>,
    ) -> Result<T> {
        match self.place {
            // C would give the first element.
            Place::Whole if self.is_list() => Err(self.is_not(noun)),
            Place::Whole => self.get(0, empty, get),
            Place::Element(index) => self.get(index, empty, get),
            Place::Deeper => deeper(self.attribute()?).ok_or_else(|| self.is_not(noun)),
        }
    }

    fn integer<T: Integer>(self) -> Result<T> {
        let attribute = self.attribute()?;
        // Only C knows an enum's declared value, and it reads other signless bits as signed.
        let number = match self.scalar("an integer", 0, graftParametersGetInt, crate::int_value) {
            Ok(number) if T::IS_SIGNED || number >= 0 => T::from_bytes(number.to_bytes().as_ref()),
            _ => numbers::integer_value(attribute),
        };
        number.ok_or_else(|| {
            self.is_not(&format!("an integer that fits `{}`", any::type_name::<T>()))
        })
    }

    fn is_not(self, noun: &str) -> Error {
        let part = if matches!(self.place, Place::Whole) {
            ""
        } else {
            "an element of "
        };
        Error::with_kind(
            ErrorKind::InvalidArgument,
            format!("{part}parameter '{}' is not {noun}", self.name),
        )
    }
}

macro_rules! values {
    ($($($type:ty),+ => |$parameter:ident| $read:expr;)*) => {$($(
        impl<'a> FromParameter<'a> for $type {
            fn from_parameter($parameter: Parameter<'a, '_>) -> Result<Self> {
                $read
            }
        }
    )+)*};
}

values! {
    Attribute<'a> => |parameter| parameter.attribute();
    Elements<'a> => |parameter| parameter.attribute()?.try_into();
    i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, BigInt, BigUint =>
        |parameter| parameter.integer();
    bool => |parameter| parameter.scalar("a boolean", false, graftParametersGetBool, |attribute| {
        BoolAttribute::try_from(attribute).ok().map(|truth| truth.value())
    });
    f64 => |parameter| parameter.scalar("a float", 0.0, graftParametersGetFloat, numbers::float_value);
    String => |parameter| parameter.read::<&str>().map(str::to_owned);
}

impl<'a> FromParameter<'a> for f32 {
    fn from_parameter(parameter: Parameter<'a, '_>) -> Result<Self> {
        let number: f64 = parameter.read()?;
        let is_exact = number.is_nan() || f64::from(number as f32) == number;
        is_exact
            .then_some(number as f32)
            .ok_or_else(|| parameter.is_not("a float that fits 32 bits"))
    }
}

impl<'a> FromParameter<'a> for &'a str {
    fn from_parameter(parameter: Parameter<'a, '_>) -> Result<Self> {
        let text = parameter.scalar(
            "a string",
            string(""),
            graftParametersGetString,
            |attribute| unsafe {
                let raw = attribute.to_raw();
                let text = attribute.is_string().then(|| mlirStringAttrGetValue(raw));
                text.or_else(|| {
                    attribute
                        .is_flat_symbol_ref()
                        .then(|| mlirFlatSymbolRefAttrGetValue(raw))
                })
            },
        )?;
        unsafe { to_str(text) }.map_err(|_| parameter.is_not("valid UTF-8"))
    }
}

impl<'a> FromParameter<'a> for Type<'a> {
    fn from_parameter(parameter: Parameter<'a, '_>) -> Result<Self> {
        let raw = parameter.scalar("a type", NULL_TYPE, graftParametersGetType, |attribute| {
            TypeAttribute::try_from(attribute)
                .ok()
                .map(|holder| type_or_null(Some(holder.value())))
        })?;
        Ok(unsafe { Type::from_raw(raw) })
    }
}

impl<'a, E: Enum> FromParameter<'a> for E {
    fn from_parameter(parameter: Parameter<'a, '_>) -> Result<Self> {
        E::from_attribute(parameter.attribute()?)
    }
}

impl<'a, T: FromParameter<'a>> FromParameter<'a> for Option<T> {
    fn from_parameter(parameter: Parameter<'a, '_>) -> Result<Self> {
        parameter.attribute.map(|_| parameter.read()).transpose()
    }
}

impl<'a, T: FromParameter<'a>> FromParameter<'a> for Vec<T> {
    fn from_parameter(parameter: Parameter<'a, '_>) -> Result<Self> {
        let elements = parameter
            .elements()
            .ok_or_else(|| parameter.is_not("a list"))??;
        elements.into_iter().map(Parameter::read).collect()
    }
}
