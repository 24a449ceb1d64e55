// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! From plain values to parameters.

use crate::{Elements, Enum, ffi::*, numbers::Bytes};
use melior::ir::{Attribute, AttributeLike, Type, TypeLike, attribute::*, r#type::*};
use num_bigint::{BigInt, BigUint};
use std::marker::PhantomData;

/// Values for the parameters of a kind, in their order. A tuple of up to twelve
/// converts into one. For a number that is known only at run time, collect an
/// iterator or [`push`](Self::push) them.
///
/// It keeps its first mistake for whatever uses it.
#[must_use]
pub struct ParameterList<'c> {
    list: Owned<GraftParameterList>,
    _context: PhantomData<Attribute<'c>>,
}

impl<'c> ParameterList<'c> {
    /// An empty list.
    pub fn new() -> Self {
        Self {
            list: unsafe { Owned::new(graftParameterListCreate(), graftParameterListDestroy) },
            _context: PhantomData,
        }
    }

    /// Appends a value.
    pub fn push(&mut self, value: impl ToParameter<'c>) {
        value.append_to(self);
    }

    pub(crate) fn to_raw(&self) -> GraftParameterList {
        self.list.raw
    }
}

impl Default for ParameterList<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'c, T: ToParameter<'c>> FromIterator<T> for ParameterList<'c> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut list = Self::new();
        values.into_iter().for_each(|value| list.push(value));
        list
    }
}

impl From<()> for ParameterList<'_> {
    fn from((): ()) -> Self {
        Self::new()
    }
}

/// Converts tuples of these types, and all shorter ones.
macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<'c, $first: ToParameter<'c>, $($rest: ToParameter<'c>),*> From<($first, $($rest),*)> for ParameterList<'c> {
            #[allow(non_snake_case)]
            fn from(($first, $($rest),*): ($first, $($rest),*)) -> Self {
                let mut list = Self::new();
                list.push($first);
                $(list.push($rest);)*
                list
            }
        }
        tuples!($($rest)*);
    };
}
tuples!(A B C D E F G H I J K L);

/// A value that can be given as a parameter. The parameter's constraint decides which
/// attribute it becomes.
///
/// | Value | Becomes |
/// | --- | --- |
/// | An [`Integer`](crate::numbers::Integer) | A number of the constraint's type, which it must fit, or an enum's value |
/// | `f32`, `f64` | A float, rounded to the constraint's type |
/// | `bool` | A boolean |
/// | `&str`, `String` | A string, a symbol reference, or an enum by its keywords |
/// | An [`Enum`] | That enum, as an integer or as an attribute of its own |
/// | A type | A type attribute |
/// | An attribute | Itself |
/// | A slice, an array, a `Vec`, a [`ParameterList`] | An array or a dense array |
/// | `None` | Nothing: the parameter is absent, or at its default |
pub trait ToParameter<'c> {
    /// Appends exactly one value, by [`push`](ParameterList::push)ing a simpler one.
    fn append_to(&self, list: &mut ParameterList<'c>);
}

macro_rules! values {
    ($($($type:ty),+ => |$value:ident, $list:ident| $append:expr;)*) => {$($(
        impl<'c> ToParameter<'c> for $type {
            fn append_to(&self, list: &mut ParameterList<'c>) {
                let ($value, $list) = (self, list.to_raw());
                unsafe { $append }
            }
        }
    )+)*};
}

values! {
    bool => |value, list| graftParameterListAppendBool(list, *value);
    i64 => |value, list| graftParameterListAppendInt(list, *value);
    i8, i16, i32, u8, u16, u32 => |value, list| graftParameterListAppendInt(list, i64::from(*value));
    i128, isize, u64, u128, usize, BigInt, &BigInt, BigUint, &BigUint =>
        |value, list| value.pass(|size, bytes| graftParameterListAppendWideInt(list, size, bytes));
    f64 => |value, list| graftParameterListAppendFloat(list, *value);
    f32 => |value, list| graftParameterListAppendFloat(list, f64::from(*value));
    &str, String, &String => |value, list| graftParameterListAppendString(list, string(value));
    Type<'c>, FunctionType<'c>, IntegerType<'c>, MemRefType<'c>, RankedTensorType<'c>, TupleType<'c> =>
        |value, list| graftParameterListAppendType(list, value.to_raw());
    Attribute<'c>, ArrayAttribute<'c>, BoolAttribute<'c>, DenseElementsAttribute<'c>,
    DenseI32ArrayAttribute<'c>, DenseI64ArrayAttribute<'c>, DictionaryAttribute<'c>,
    FlatSymbolRefAttribute<'c>, FloatAttribute<'c>, IntegerAttribute<'c>, StridedLayoutAttribute<'c>,
    StringAttribute<'c>, TypeAttribute<'c> =>
        |value, list| graftParameterListAppendAttribute(list, value.to_raw());
    Elements<'c> => |value, list| graftParameterListAppendAttribute(list, Attribute::from(*value).to_raw());
    ParameterList<'c> => |value, list| graftParameterListAppendList(list, value.to_raw());
}

impl<'c, E: Enum> ToParameter<'c> for E {
    fn append_to(&self, list: &mut ParameterList<'c>) {
        list.push(self.to_value());
    }
}

impl<'c, T: ToParameter<'c>> ToParameter<'c> for Option<T> {
    fn append_to(&self, list: &mut ParameterList<'c>) {
        match self {
            Some(value) => value.append_to(list),
            None => unsafe { graftParameterListAppendAbsent(list.to_raw()) },
        }
    }
}

macro_rules! sequences {
    ($($(const $length:ident)? for $type:ty),*) => {$(
        impl<'c, T: ToParameter<'c> $(, const $length: usize)?> ToParameter<'c> for $type {
            fn append_to(&self, list: &mut ParameterList<'c>) {
                let mut elements = ParameterList::new();
                self.iter().for_each(|element| element.append_to(&mut elements));
                list.push(elements);
            }
        }
    )*};
}
sequences!(for &[T], for Vec<T>, for &Vec<T>, const N for [T; N], const N for &[T; N]);
