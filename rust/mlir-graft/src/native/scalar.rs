// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Which of Rust's types cross as which of the library's words.

use crate::{Result, ffi::*};
use std::ptr;

c_enum! {
    /// What a scalar, or an element of a buffer, is to compiled code. MLIR's signed and unsigned
    /// integers count as signless.
    #[non_exhaustive]
    ScalarKind {
        /// `i1`, which takes a byte in a buffer.
        Bool = GraftScalarBool,
        /// `i8`.
        I8 = GraftScalarI8,
        /// `i16`.
        I16 = GraftScalarI16,
        /// `i32`.
        I32 = GraftScalarI32,
        /// `i64` and `index`.
        I64 = GraftScalarI64,
        /// `f16`.
        F16 = GraftScalarF16,
        /// `bf16`.
        Bf16 = GraftScalarBF16,
        /// `f32`.
        F32 = GraftScalarF32,
        /// `f64`.
        F64 = GraftScalarF64,
        /// `!llvm.ptr`.
        Pointer = GraftScalarPointer,
    }
}

/// The type of an argument or a result of compiled code.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum NativeType {
    /// A number or an address.
    Scalar(ScalarKind),
    /// A memref.
    Buffer {
        /// What it holds.
        element: ScalarKind,
        /// How many dimensions it has, unless its type is unranked.
        rank: Option<usize>,
    },
}

impl NativeType {
    /// Runs a query that answers with a kind and a rank.
    pub(crate) fn query(
        call: impl FnOnce(&mut GraftScalar, &mut isize) -> GraftError,
    ) -> Result<Self> {
        let (kind, rank) = query((0, 0), |(kind, rank)| call(kind, rank))?;
        Ok(if rank == GRAFT_SCALAR_RANK as isize {
            Self::Scalar(kind.try_into()?)
        } else {
            Self::Buffer {
                element: kind.try_into()?,
                rank: rank.try_into().ok(),
            }
        })
    }
}

/// The bits of an `f16`.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
#[repr(transparent)]
pub struct F16(pub u16);

/// The bits of a `bf16`.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
#[repr(transparent)]
pub struct Bf16(pub u16);

/// A type that compiled code takes and returns, by itself and in buffers.
///
/// | Rust | MLIR |
/// | --- | --- |
/// | `bool` | `i1` |
/// | `i8` to `i64`, `u8` to `u64`, `isize`, `usize` | Any integer of that width, and `index` for 64 bits |
/// | [`F16`], [`Bf16`], `f32`, `f64` | The float of that name |
/// | `*const T`, `*mut T` | `!llvm.ptr` |
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait Scalar: Word {}

/// # Safety
///
/// The type lies in memory as an element of its kind does.
pub(crate) unsafe trait Word: Copy + 'static {
    const KIND: ScalarKind;

    fn to_word(self) -> i64;

    fn from_word(word: i64) -> Self;
}

macro_rules! scalars {
    ($($kind:ident: $($type:ty),+ => |$value:ident| $to:expr, |$word:ident| $from:expr;)*) => {$($(
        impl Scalar for $type {}

        unsafe impl Word for $type {
            const KIND: ScalarKind = ScalarKind::$kind;

            #[inline]
            fn to_word(self) -> i64 {
                let $value = self;
                $to
            }

            #[inline]
            fn from_word($word: i64) -> Self {
                $from
            }
        }
    )+)*};
}

scalars! {
    Bool: bool => |value| value.into(), |word| word != 0;
    I8: i8, u8 => |value| (value as i8).into(), |word| word as Self;
    I16: i16, u16 => |value| (value as i16).into(), |word| word as Self;
    I32: i32, u32 => |value| (value as i32).into(), |word| word as Self;
    I64: i64, u64 => |value| value as i64, |word| word as Self;
    F16: F16 => |value| value.0.into(), |word| Self(word as u16);
    Bf16: Bf16 => |value| value.0.into(), |word| Self(word as u16);
    F32: f32 => |value| value.to_bits().into(), |word| Self::from_bits(word as u32);
    F64: f64 => |value| value.to_bits() as i64, |word| Self::from_bits(word as u64);
}

#[cfg(target_pointer_width = "64")]
scalars! {
    I64: isize, usize => |value| value as i64, |word| word as Self;
}

macro_rules! pointers {
    ($($type:ty),*) => {$(
        impl<T: 'static> Scalar for $type {}

        unsafe impl<T: 'static> Word for $type {
            const KIND: ScalarKind = ScalarKind::Pointer;

            fn to_word(self) -> i64 {
                self.expose_provenance() as i64
            }

            fn from_word(word: i64) -> Self {
                ptr::with_exposed_provenance_mut::<T>(word as usize)
            }
        }
    )*};
}

pointers!(*const T, *mut T);
