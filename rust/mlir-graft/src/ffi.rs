// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Both C APIs under one roof, and conversions to and from their types.
//!
//! The crate's `unsafe` blocks rest on two facts. A wrapper of a handle is only
//! made from a valid one, and its lifetime ends before the handle's does. And
//! the library copies every string, array and model that it is passed.

use crate::{Error, ErrorKind, Result, error::check};
use melior::ir::{Attribute, AttributeLike, Type, TypeLike};
use std::{
    cell::Cell,
    ffi::c_void,
    marker::PhantomData,
    ops::{Bound, Range, RangeBounds},
    path::Path,
    ptr, slice,
};

pub use mlir_graft_sys::*;
pub use mlir_sys::*;

/// Keeps `'a` from shrinking. Whatever stores a view into the IR has this, or
/// it would take views of IR that dies before the callback returns.
pub type Invariant<'a> = PhantomData<Cell<&'a ()>>;

pub const NULL_ATTRIBUTE: MlirAttribute = MlirAttribute { ptr: ptr::null() };
pub const NULL_BLOCK: MlirBlock = MlirBlock {
    ptr: ptr::null_mut(),
};
pub const NULL_LOCATION: MlirLocation = MlirLocation { ptr: ptr::null() };
pub const NULL_MODULE: MlirModule = MlirModule { ptr: ptr::null() };
pub const NULL_OPERATION: MlirOperation = MlirOperation {
    ptr: ptr::null_mut(),
};
pub const NULL_REGION: MlirRegion = MlirRegion {
    ptr: ptr::null_mut(),
};
pub const NULL_TYPE: MlirType = MlirType { ptr: ptr::null() };
pub const NULL_VALUE: MlirValue = MlirValue { ptr: ptr::null() };

/// The result borrows `text`.
#[inline]
pub fn string(text: &str) -> MlirStringRef {
    bytes(text.as_bytes())
}

/// The result borrows `bytes`.
#[inline]
pub fn bytes(bytes: &[u8]) -> MlirStringRef {
    MlirStringRef {
        data: bytes.as_ptr().cast(),
        length: bytes.len(),
    }
}

/// The result borrows `path`.
pub fn path(path: &Path) -> MlirStringRef {
    bytes(path.as_os_str().as_encoded_bytes())
}

#[inline]
pub unsafe fn to_bytes<'a>(raw: MlirStringRef) -> &'a [u8] {
    match raw.length {
        0 => &[],
        length => unsafe { slice::from_raw_parts(raw.data.cast(), length) },
    }
}

pub unsafe fn to_str<'a>(raw: MlirStringRef) -> Result<&'a str> {
    str::from_utf8(unsafe { to_bytes(raw) })
        .map_err(|_| Error::with_kind(ErrorKind::InvalidIr, "a name is not valid UTF-8"))
}

pub fn attribute_or_null(attribute: Option<Attribute>) -> MlirAttribute {
    attribute.map_or(NULL_ATTRIBUTE, |attribute| attribute.to_raw())
}

pub fn type_or_null(r#type: Option<Type>) -> MlirType {
    r#type.map_or(NULL_TYPE, |r#type| r#type.to_raw())
}

/// Saturates, so that a number too large stays out of range.
#[inline]
pub fn signed(number: usize) -> isize {
    isize::try_from(number).unwrap_or(isize::MAX)
}

/// The least and greatest number in `range`, with `isize::MAX` for no limit.
pub fn limits(range: impl RangeBounds<usize>) -> (isize, isize) {
    let minimum = match range.start_bound() {
        Bound::Included(&start) => signed(start),
        Bound::Excluded(&start) => signed(start).saturating_add(1),
        Bound::Unbounded => 0,
    };
    let maximum = match range.end_bound() {
        Bound::Included(&end) => signed(end),
        Bound::Excluded(&end) => signed(end) - 1,
        Bound::Unbounded => isize::MAX,
    };
    (minimum, maximum)
}

/// A start and a count, which is -1 for no end. A reversed range gets a count
/// that the library rejects.
pub fn span(range: impl RangeBounds<usize>) -> (isize, isize) {
    let is_open = range.end_bound() == Bound::Unbounded;
    let (first, last) = limits(range);
    match last.saturating_sub(first).saturating_add(1) {
        _ if is_open => (first, -1),
        count @ 0.. => (first, count),
        _ => (first, -2),
    }
}

/// Runs a query that answers through one out-pointer.
pub fn query<T>(mut answer: T, call: impl FnOnce(&mut T) -> GraftError) -> Result<T> {
    let error = call(&mut answer);
    unsafe { check(error) }.map(|()| answer)
}

/// Runs a query that answers with an attribute, which is never null.
pub fn query_attribute<'c>(
    call: impl FnOnce(&mut MlirAttribute) -> GraftError,
) -> Result<Attribute<'c>> {
    query(NULL_ATTRIBUTE, call).map(|raw| unsafe { Attribute::from_raw(raw) })
}

/// Gathers what a function passes to its `MlirStringCallback`.
pub fn collect<T>(call: impl FnOnce(MlirStringCallback, *mut c_void) -> T) -> (T, Vec<u8>) {
    unsafe extern "C" fn append(part: MlirStringRef, whole: *mut c_void) {
        unsafe { (*whole.cast::<Vec<u8>>()).extend_from_slice(to_bytes(part)) }
    }
    let mut whole = Vec::new();
    (call(Some(append), (&raw mut whole).cast()), whole)
}

/// Runs a query that answers with a start and a count.
pub fn query_range(
    call: impl FnOnce(&mut isize, &mut isize) -> GraftError,
) -> Result<Range<usize>> {
    let (start, count) = query((0, 0), |(start, count)| call(start, count))?;
    Ok(start as usize..(start + count) as usize)
}

/// A handle of the library that is destroyed when this is dropped.
pub struct Owned<T: Copy> {
    pub raw: T,
    destroy: unsafe extern "C" fn(T),
}

impl<T: Copy> Owned<T> {
    pub unsafe fn new(raw: T, destroy: unsafe extern "C" fn(T)) -> Self {
        Self { raw, destroy }
    }
}

impl<T: Copy> Drop for Owned<T> {
    fn drop(&mut self) {
        unsafe { (self.destroy)(self.raw) }
    }
}

/// Declares the Rust enum for a set of C enumerators.
macro_rules! c_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $value:ident,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
        #[repr(i32)]
        pub enum $name {
            $($(#[$doc])* $variant = $crate::ffi::$value,)*
        }

        impl TryFrom<i32> for $name {
            type Error = $crate::Error;

            fn try_from(raw: i32) -> $crate::Result<Self> {
                match raw {
                    $($crate::ffi::$value => Ok(Self::$variant),)*
                    _ => Err($crate::Error::with_kind(
                        $crate::ErrorKind::IncompatibleLibrary,
                        format!("{raw} is no {} that this crate knows", stringify!($name)),
                    )),
                }
            }
        }
    };
}
pub(crate) use c_enum;
