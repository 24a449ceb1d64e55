// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Which of Rust's types lie in memory as which of MLIR's.

use crate::ffi::*;
use melior::ir::{Type, TypeLike};

/// A type whose slices are the buffers of [`Elements`](crate::Elements).
///
/// | Rust | MLIR |
/// | --- | --- |
/// | `bool` | `i1` |
/// | `i8` to `i128`, `isize` | The signless and the signed integer of that width, and `index` for 64 bits |
/// | `u8` to `u128`, `usize` | The signless and the unsigned integer of that width, and `index` for 64 bits |
/// | `f32`, `f64` | The same |
/// | `[T; 2]` | `complex<T>` |
///
/// Other elements, such as `f16` and `i4`, are given and read as bytes.
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait Element: Plain {}

/// # Safety
///
/// The type has no padding. Any bytes are a value of it, unless it has `BOOLS`.
pub(crate) unsafe trait Plain: Copy + 'static {
    /// Whether each byte must be 0 or 1.
    const BOOLS: bool = false;

    fn stands_for(element: Type) -> bool;
}

impl Element for bool {}

unsafe impl Plain for bool {
    const BOOLS: bool = true;

    fn stands_for(element: Type) -> bool {
        is_integer(element, 1, mlirIntegerTypeIsUnsigned)
    }
}

/// Whether the type is this wide, and either signless or as `has_sign` wants it.
fn is_integer(element: Type, width: u32, has_sign: unsafe extern "C" fn(MlirType) -> bool) -> bool {
    let raw = element.to_raw();
    unsafe {
        if mlirTypeIsAIndex(raw) {
            return width == 64;
        }
        mlirTypeIsAInteger(raw)
            && mlirIntegerTypeGetWidth(raw) == width
            && (mlirIntegerTypeIsSignless(raw) || has_sign(raw))
    }
}

macro_rules! elements {
    ($($($type:ty),+ => |$element:ident| $test:expr;)*) => {$($(
        impl Element for $type {}

        unsafe impl Plain for $type {
            fn stands_for($element: Type) -> bool {
                $test
            }
        }
    )+)*};
}

elements! {
    i8, i16, i32, i64, i128, isize => |element| is_integer(element, Self::BITS, mlirIntegerTypeIsSigned);
    u8, u16, u32, u64, u128, usize => |element| is_integer(element, Self::BITS, mlirIntegerTypeIsUnsigned);
    f32 => |element| element.is_f32();
    f64 => |element| element.is_f64();
}

impl<T: Element> Element for [T; 2] {}

unsafe impl<T: Element> Plain for [T; 2] {
    const BOOLS: bool = T::BOOLS;

    fn stands_for(element: Type) -> bool {
        element.is_complex()
            && T::stands_for(unsafe {
                Type::from_raw(mlirComplexTypeGetElementType(element.to_raw()))
            })
    }
}
