// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Rust values as attributes.

use super::storage::{ArrayOf, Dense, Index, Natural, Signed, Signless, Symbol, Unit, Unsigned};
use crate::{
    AttributeConstraint, Error, ErrorKind, Result, attributes,
    brief::Brief,
    ffi::*,
    int_value,
    numbers::{self, Integer},
};
use melior::{
    Context,
    ir::{
        Attribute, AttributeLike, Type,
        attribute::{
            ArrayAttribute, BoolAttribute, FlatSymbolRefAttribute, FloatAttribute, StringAttribute,
            TypeAttribute,
        },
        r#type::IntegerType,
    },
};
use std::any;

/// A Rust type that an attribute of a typed op, or a parameter of a typed kind, can have.
/// `S` is its [storage](super::storage).
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read from an attribute whose storage is `{S}`",
    note = "`mlir_graft::storage` lists the types that an attribute can have"
)]
pub trait FromAttribute<'a, S = Natural>: Sized {
    /// The constraint of a field that gives none.
    fn attribute_constraint() -> AttributeConstraint;

    /// The value that an attribute holds.
    ///
    /// # Errors
    ///
    /// If it holds none of this type.
    fn read(attribute: Attribute<'a>) -> Result<Self>;
}

/// What can be given for an attribute of a typed op, or for a parameter of a typed kind.
/// `S` is its [storage](super::storage).
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be made an attribute whose storage is `{S}`",
    note = "`mlir_graft::storage` lists the types that an attribute can have"
)]
pub trait ToAttribute<'a, S = Natural> {
    /// The attribute that holds the value.
    ///
    /// # Errors
    ///
    /// If the value does not fit its storage.
    fn write(&self, context: &'a Context) -> Result<Attribute<'a>>;

    /// The text of that attribute, for a default. `context` has no dialect but `builtin`.
    ///
    /// # Errors
    ///
    /// Where [`write`](Self::write) fails.
    fn spell(&self, context: &'a Context) -> Result<String> {
        self.write(context).map(|attribute| attribute.to_string())
    }
}

/// The error for an attribute that holds no `T`.
#[cold]
pub(super) fn holds_no<T>(attribute: Attribute) -> Error {
    let message = format!("{} is no `{}`", Brief(attribute), any::type_name::<T>());
    Error::with_kind(ErrorKind::InvalidArgument, message)
}

macro_rules! reads {
    ($($type:ty as $storage:ty: $constraint:expr, |$attribute:ident| $read:expr;)*) => {$(
        impl<'a> FromAttribute<'a, $storage> for $type {
            fn attribute_constraint() -> AttributeConstraint {
                $constraint
            }

            #[inline]
            fn read($attribute: Attribute<'a>) -> Result<Self> {
                $read.ok_or_else(|| holds_no::<Self>($attribute))
            }
        }
    )*};
}

macro_rules! writes {
    ($($($type:ty),+ as $storage:ty: |$value:ident, $context:pat_param| $write:expr;)*) => {$($(
        impl<'a> ToAttribute<'a, $storage> for $type {
            fn write(&self, $context: &'a Context) -> Result<Attribute<'a>> {
                let $value = self;
                Ok($write.into())
            }
        }
    )+)*};
}

reads! {
    Attribute<'a> as Natural: attributes::ANY, |attribute| Some(attribute);
    Type<'a> as Natural: attributes::TYPE,
        |attribute| attribute.is_type().then(|| unsafe { Type::from_raw(mlirTypeAttrGetValue(attribute.to_raw())) });
    bool as Natural: attributes::BOOL, |attribute| truth(attribute);
    // ODS's `UnitProp` may also be a `bool`.
    bool as Unit: attributes::UNIT,
        |attribute| attribute.is_unit().then_some(true).or_else(|| truth(attribute));
    f32 as Natural: attributes::F32, |attribute| numbers::float_value(attribute)
        .filter(|&number| number.is_nan() || f64::from(number as f32) == number)
        .map(|number| number as f32);
    f64 as Natural: attributes::F64, |attribute| numbers::float_value(attribute);
    &'a str as Natural: attributes::STRING, |attribute| text(attribute);
    String as Natural: attributes::STRING, |attribute| text(attribute).map(str::to_owned);
    &'a str as Symbol: attributes::FLAT_SYMBOL_REF, |attribute| symbol(attribute);
    String as Symbol: attributes::FLAT_SYMBOL_REF, |attribute| symbol(attribute).map(str::to_owned);
}

writes! {
    Attribute<'a> as Natural: |attribute, _| *attribute;
    Type<'a> as Natural: |value, _| TypeAttribute::new(*value);
    bool as Natural: |value, context| BoolAttribute::new(context, *value);
    bool as Unit: |_is_present, context| Attribute::unit(context);
    f32 as Natural: |value, context| FloatAttribute::new(context, Type::float32(context), (*value).into());
    f64 as Natural: |value, context| FloatAttribute::new(context, Type::float64(context), *value);
    &str, String as Natural: |value, context| StringAttribute::new(context, value);
    &str, String as Symbol: |value, context| FlatSymbolRefAttribute::new(context, value);
}

fn truth(attribute: Attribute) -> Option<bool> {
    let get = || unsafe { mlirBoolAttrGetValue(attribute.to_raw()) };
    attribute.is_bool().then(get)
}

fn text(attribute: Attribute<'_>) -> Option<&str> {
    let get = || unsafe { to_str(mlirStringAttrGetValue(attribute.to_raw())).ok() };
    attribute.is_string().then(get)?
}

fn symbol(attribute: Attribute<'_>) -> Option<&str> {
    let get = || unsafe { to_str(mlirFlatSymbolRefAttrGetValue(attribute.to_raw())).ok() };
    attribute.is_flat_symbol_ref().then(get)?
}

macro_rules! integer_storages {
    ($($(const $width:ident)? for $storage:ty: $constraint:expr, |$context:ident| $type:expr;)*) => {$(
        impl<'a, T: Integer + TryFrom<i64> $(, const $width: u32)?> FromAttribute<'a, $storage> for T {
            fn attribute_constraint() -> AttributeConstraint {
                $constraint
            }

            #[inline]
            fn read(attribute: Attribute<'a>) -> Result<Self> {
                let small = int_value(attribute).and_then(|number| number.try_into().ok());
                small
                    .or_else(|| numbers::integer_value(attribute))
                    .ok_or_else(|| holds_no::<Self>(attribute))
            }
        }

        impl<'a, T: Integer + Clone $(, const $width: u32)?> ToAttribute<'a, $storage> for T {
            fn write(&self, $context: &'a Context) -> Result<Attribute<'a>> {
                numbers::integer($type, self.clone())
            }
        }
    )*};
}

integer_storages! {
    const W for Signless<W>: attributes::signless_integer(W as usize), |context| IntegerType::new(context, W);
    const W for Signed<W>: attributes::signed_integer(W as usize), |context| IntegerType::signed(context, W);
    const W for Unsigned<W>: attributes::unsigned_integer(W as usize), |context| IntegerType::unsigned(context, W);
    for Index: attributes::INDEX, |context| Type::index(context);
}

macro_rules! natural_integers {
    ($($type:ty as $storage:ty),* $(,)?) => {$(
        impl<'a> FromAttribute<'a> for $type {
            fn attribute_constraint() -> AttributeConstraint {
                <Self as FromAttribute<$storage>>::attribute_constraint()
            }

            #[inline]
            fn read(attribute: Attribute<'a>) -> Result<Self> {
                FromAttribute::<$storage>::read(attribute)
            }
        }

        impl<'a> ToAttribute<'a> for $type {
            fn write(&self, context: &'a Context) -> Result<Attribute<'a>> {
                ToAttribute::<$storage>::write(self, context)
            }
        }
    )*};
}

natural_integers! {
    i8 as Signless<8>, i16 as Signless<16>, i32 as Signless<32>, i64 as Signless<64>, i128 as Signless<128>,
    u8 as Unsigned<8>, u16 as Unsigned<16>, u32 as Unsigned<32>, u64 as Unsigned<64>, u128 as Unsigned<128>,
    isize as Index, usize as Index,
}

/// The library checks the context of an array, but not those of its elements.
fn native<'a>(element: Attribute<'a>, context: &Context) -> Result<Attribute<'a>> {
    if element.context() == *context {
        return Ok(element);
    }
    let message = format!("the element {} belongs to another context", Brief(element));
    Err(Error::with_kind(ErrorKind::InvalidArgument, message))
}

macro_rules! arrays {
    ($(<$($parameter:ident)?> $storage:ty, of $element:ty;)*) => {$(
        impl<'a, $($parameter,)? T: FromAttribute<'a, $element>> FromAttribute<'a, $storage> for Vec<T> {
            fn attribute_constraint() -> AttributeConstraint {
                attributes::array_of(T::attribute_constraint())
            }

            fn read(attribute: Attribute<'a>) -> Result<Self> {
                let array = ArrayAttribute::try_from(attribute).map_err(|_| holds_no::<Self>(attribute))?;
                (0..array.len()).map(|index| T::read(array.element(index)?)).collect()
            }
        }

        arrays!(@write <$($parameter)?> $storage, $element, &[T]);
        arrays!(@write <$($parameter)?> $storage, $element, Vec<T>);
    )*};
    (@write <$($parameter:ident)?> $storage:ty, $element:ty, $type:ty) => {
        impl<'a, $($parameter,)? T: ToAttribute<'a, $element>> ToAttribute<'a, $storage> for $type {
            fn write(&self, context: &'a Context) -> Result<Attribute<'a>> {
                let elements = self.iter().map(|element| native(element.write(context)?, context));
                Ok(ArrayAttribute::new(context, &elements.collect::<Result<Vec<_>>>()?).into())
            }

            fn spell(&self, context: &'a Context) -> Result<String> {
                let elements = self.iter().map(|element| element.spell(context));
                Ok(format!("[{}]", elements.collect::<Result<Vec<_>>>()?.join(", ")))
            }
        }
    };
}

arrays! {
    <> Natural, of Natural;
    <S> ArrayOf<S>, of S;
}

macro_rules! dense_arrays {
    ($($type:ty: $constraint:ident, $is:ident, $element:ident, $get:ident;)*) => {$(
        reads! {
            Vec<$type> as Dense: attributes::$constraint, |attribute| unsafe {
                let raw = attribute.to_raw();
                $is(raw).then(|| (0..mlirDenseArrayGetNumElements(raw)).map(|index| $element(raw, index)).collect())
            };
        }

        writes! {
            &[$type], Vec<$type> as Dense: |values, context| {
                // C takes booleans as `int`s.
                let values: Vec<_> = values.iter().copied().map(Into::into).collect();
                unsafe { Attribute::from_raw($get(context.to_raw(), signed(values.len()), values.as_ptr())) }
            };
        }
    )*};
}

dense_arrays! {
    bool: DENSE_BOOL_ARRAY, mlirAttributeIsADenseBoolArray, mlirDenseBoolArrayGetElement, mlirDenseBoolArrayGet;
    i8: DENSE_I8_ARRAY, mlirAttributeIsADenseI8Array, mlirDenseI8ArrayGetElement, mlirDenseI8ArrayGet;
    i16: DENSE_I16_ARRAY, mlirAttributeIsADenseI16Array, mlirDenseI16ArrayGetElement, mlirDenseI16ArrayGet;
    i32: DENSE_I32_ARRAY, mlirAttributeIsADenseI32Array, mlirDenseI32ArrayGetElement, mlirDenseI32ArrayGet;
    i64: DENSE_I64_ARRAY, mlirAttributeIsADenseI64Array, mlirDenseI64ArrayGetElement, mlirDenseI64ArrayGet;
    f32: DENSE_F32_ARRAY, mlirAttributeIsADenseF32Array, mlirDenseF32ArrayGetElement, mlirDenseF32ArrayGet;
    f64: DENSE_F64_ARRAY, mlirAttributeIsADenseF64Array, mlirDenseF64ArrayGetElement, mlirDenseF64ArrayGet;
}
