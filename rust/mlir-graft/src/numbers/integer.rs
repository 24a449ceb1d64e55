// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Rust's integers as the C API passes them: two's complement, least significant byte first.

use crate::ffi::*;
use num_bigint::{BigInt, BigUint};
use std::ffi::c_void;

/// Any of Rust's integer types, [`BigInt`] or [`BigUint`].
///
/// It also says how the bits of a signless integer are read: `-1 : i8` is -1 to a
/// signed type, and 255 to an unsigned one.
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait Integer: Bytes {}

pub(crate) trait Bytes: Sized {
    const IS_SIGNED: bool;
    const SIGNLESS: GraftSignless = if Self::IS_SIGNED {
        GraftSignlessAsSigned
    } else {
        GraftSignlessAsUnsigned
    };

    fn to_bytes(&self) -> impl AsRef<[u8]>;

    /// `None` if the number does not fit.
    fn from_bytes(bytes: &[u8]) -> Option<Self>;

    /// Calls a function that takes a size and bytes.
    fn pass<T>(&self, call: impl FnOnce(isize, *const c_void) -> T) -> T {
        let bytes = self.to_bytes();
        call(signed(bytes.as_ref().len()), bytes.as_ref().as_ptr().cast())
    }
}

/// Room for every primitive integer with its sign.
pub(super) const PRIMITIVE_SIZE: usize = size_of::<u128>() + 1;

/// The byte with which a number goes on.
fn extension(bytes: &[u8]) -> u8 {
    if bytes.last().is_some_and(|&last| last >= 0x80) {
        0xff
    } else {
        0
    }
}

fn extend<const N: usize>(bytes: &[u8], extension: u8) -> [u8; N] {
    std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(extension))
}

macro_rules! primitives {
    ($($type:ty),*) => {$(
        impl Integer for $type {}

        impl Bytes for $type {
            const IS_SIGNED: bool = Self::MIN != 0;

            fn to_bytes(&self) -> impl AsRef<[u8]> {
                let bytes = self.to_le_bytes();
                let extension = if Self::IS_SIGNED { extension(&bytes) } else { 0 };
                extend::<{ size_of::<$type>() + 1 }>(&bytes, extension)
            }

            fn from_bytes(bytes: &[u8]) -> Option<Self> {
                let sign = extension(bytes);
                let kept = extend(bytes, sign);
                let fits = bytes.iter().skip(size_of::<Self>()).all(|&byte| byte == sign)
                    && sign == if Self::IS_SIGNED { extension(&kept) } else { 0 };
                fits.then(|| Self::from_le_bytes(kept))
            }
        }
    )*};
}
primitives!(
    i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize
);

impl Integer for BigInt {}

impl Bytes for BigInt {
    const IS_SIGNED: bool = true;

    fn to_bytes(&self) -> impl AsRef<[u8]> {
        self.to_signed_bytes_le()
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Some(Self::from_signed_bytes_le(bytes))
    }
}

impl Integer for BigUint {}

impl Bytes for BigUint {
    const IS_SIGNED: bool = false;

    fn to_bytes(&self) -> impl AsRef<[u8]> {
        let mut bytes = self.to_bytes_le();
        bytes.push(0);
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        (extension(bytes) == 0).then(|| Self::from_bytes_le(bytes))
    }
}
