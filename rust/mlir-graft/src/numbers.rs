// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Integers and floats of any width, exactly.
//!
//! Where a function takes a type, a static tensor or vector of that type gives a
//! splat. Where it takes an attribute, it reads a splat as its element.
//!
//! ```
//! use mlir_graft::{ContextExt, melior::Context, num_bigint::BigInt, numbers};
//!
//! let context = Context::new();
//! let large = numbers::integer(context.parse_type("i256")?, BigInt::from(1) << 200)?;
//! assert_eq!(numbers::integer_value(large), Some(BigInt::from(1) << 200));
//! assert_eq!(numbers::integer_value::<i128>(large), None);
//!
//! let tenth = numbers::float_from_decimal(context.parse_type("f16")?, "0.1")?;
//! assert_eq!(numbers::float_bits(tenth), Some(0x2e66_u16));
//! # Ok::<(), mlir_graft::Error>(())
//! ```

mod integer;

pub(crate) use integer::Bytes;
pub use integer::Integer;

use crate::{Error, ErrorKind, Result, TypeExt, ffi::*};
use melior::ir::{Attribute, AttributeLike, Type, TypeLike};
use std::ffi::c_void;

/// The attribute of an integer or index type. A signless type takes both the signed and the
/// unsigned range.
///
/// # Errors
///
/// For any other type, and if the number does not fit.
pub fn integer<'c>(r#type: impl Into<Type<'c>>, number: impl Integer) -> Result<Attribute<'c>> {
    let r#type = r#type.into().to_raw();
    query_attribute(|out| {
        number.pass(|size, bytes| unsafe { graftIntegerAttrGet(r#type, size, bytes, out) })
    })
}

/// The attribute of an integer or index type for the number's lowest bits, as integer
/// arithmetic wraps.
///
/// # Errors
///
/// For any other type.
pub fn wrapping_integer<'c>(
    r#type: impl Into<Type<'c>>,
    number: impl Integer,
) -> Result<Attribute<'c>> {
    let r#type = r#type.into().to_raw();
    query_attribute(|out| {
        number.pass(|size, bytes| unsafe { graftIntegerAttrGetWrapping(r#type, size, bytes, out) })
    })
}

/// Reads an integer attribute, if `T` can hold it. A signless one is read as signed
/// if `T` is, and otherwise as unsigned.
pub fn integer_value<T: Integer>(attribute: Attribute) -> Option<T> {
    read_bytes(0, |capacity, bytes| unsafe {
        graftAttributeGetWideInt(attribute.to_raw(), T::SIGNLESS, capacity, bytes)
    })
}

/// The float whose encoding is `bits`.
///
/// # Errors
///
/// For a type that is no float, and if `bits` is negative or has more bits than the type.
pub fn float_from_bits<'c>(
    r#type: impl Into<Type<'c>>,
    bits: impl Integer,
) -> Result<Attribute<'c>> {
    let r#type = r#type.into();
    let mut bytes = bits.to_bytes().as_ref().to_vec();
    if bytes.last().is_some_and(|&last| last >= 0x80) {
        return Err(Error::with_kind(
            ErrorKind::InvalidArgument,
            "the bits of a float cannot be negative",
        ));
    }
    // C takes exactly the type's bytes, and refuses what is left over.
    let element = r#type.element_or_self().to_raw();
    if unsafe { mlirTypeIsAFloat(element) } {
        let size = unsafe { mlirFloatTypeGetWidth(element) }.div_ceil(8) as usize;
        let used = bytes
            .iter()
            .rposition(|&byte| byte != 0)
            .map_or(0, |last| last + 1);
        bytes.resize(size.max(used), 0);
    }
    query_attribute(|out| unsafe {
        graftFloatAttrGetFromBits(
            r#type.to_raw(),
            signed(bytes.len()),
            bytes.as_ptr().cast(),
            out,
        )
    })
}

/// The encoding of a float attribute, as a number that is not negative, if `T` can hold it.
pub fn float_bits<T: Integer>(attribute: Attribute) -> Option<T> {
    read_bytes(1, |capacity, bytes| unsafe {
        graftAttributeGetFloatBits(attribute.to_raw(), capacity, bytes)
    })
}

/// The float that is nearest to a decimal such as `-1.25e-3`.
///
/// # Errors
///
/// For a type that is no float, for text that is no decimal, and if the number is too large for the
/// type, or has a sign or is a zero that the type lacks.
pub fn float_from_decimal<'c>(r#type: impl Into<Type<'c>>, decimal: &str) -> Result<Attribute<'c>> {
    let r#type = r#type.into().to_raw();
    query_attribute(|out| unsafe { graftFloatAttrGetFromDecimal(r#type, string(decimal), out) })
}

/// All the digits of a finite float attribute, as in `-1.25E-3`.
pub fn float_decimal(attribute: Attribute) -> Option<String> {
    let (is_finite, digits) = collect(|append, digits| unsafe {
        graftAttributeGetFloatDecimal(attribute.to_raw(), append, digits)
    });
    String::from_utf8(digits).ok().filter(|_| is_finite)
}

/// Reads a float attribute of any type, unless an `f64` would have to round it.
pub fn float_value(attribute: Attribute) -> Option<f64> {
    let mut number = 0.0;
    unsafe { graftAttributeGetFloat(attribute.to_raw(), &mut number) }.then_some(number)
}

/// `fill` gives the size of a number, and writes it if there is room. `zeros` bytes
/// are put after it. Only a number that no primitive holds is put on the heap.
fn read_bytes<T: Integer>(zeros: usize, fill: impl Fn(isize, *mut c_void) -> isize) -> Option<T> {
    let mut small = [0_u8; integer::PRIMITIVE_SIZE];
    let size = fill(signed(small.len()), small.as_mut_ptr().cast());
    if size == 0 {
        return None;
    }
    if let Some(bytes) = small.get(..size as usize + zeros) {
        return T::from_bytes(bytes);
    }
    let mut large = vec![0_u8; size as usize + zeros];
    fill(size, large.as_mut_ptr().cast());
    T::from_bytes(&large)
}
