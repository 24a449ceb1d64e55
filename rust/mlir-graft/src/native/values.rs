// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The library's lists of arguments and results.

use super::{Argument, Buffer, NativeType, Returned, Scalar};
use crate::{Error, ErrorKind, Result, error::check, ffi::*};
use std::{fmt, marker::PhantomData, ptr};

/// The arguments or the results of [`JitFunction::call_with`](crate::JitFunction::call_with), for
/// a signature that is known only at run time. Its buffers borrow for `'a`, or are the results'
/// own and are freed with it.
pub struct NativeValues<'a> {
    pub(crate) list: Owned<GraftNativeValues>,
    _buffers: PhantomData<&'a ()>,
}

impl<'a> NativeValues<'a> {
    /// An empty list.
    pub fn new() -> Self {
        Self {
            list: unsafe { Owned::new(graftNativeValuesCreate(), graftNativeValuesDestroy) },
            _buffers: PhantomData,
        }
    }

    /// Appends an argument. A buffer whose shape reaches beyond its elements is a mistake, which
    /// a call reports until the list is cleared.
    pub fn push(&mut self, argument: impl Argument + 'a) {
        unsafe { argument.append_to(self.list.raw) }
    }

    /// Removes all values.
    pub fn clear(&mut self) {
        unsafe { graftNativeValuesClear(self.list.raw) }
    }

    /// How many values it has.
    pub fn len(&self) -> usize {
        unsafe { graftNativeValuesGetSize(self.list.raw) as usize }
    }

    /// Whether it has no values.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The type of a value.
    ///
    /// # Errors
    ///
    /// If there is no value at `index`.
    pub fn describe(&self, index: usize) -> Result<NativeType> {
        self.entry(index).describe()
    }

    /// A scalar, or a copy of a buffer.
    ///
    /// # Errors
    ///
    /// Unless there is a value at `index` that is a `T`.
    pub fn get<T: Returned>(&self, index: usize) -> Result<T> {
        T::take(self.entry(index))
    }

    /// A buffer, without a copy.
    ///
    /// # Errors
    ///
    /// Unless there is a buffer of `T` at `index`, whose strides are not negative.
    pub fn view<T: Scalar>(&self, index: usize) -> Result<Buffer<&[T]>> {
        let (elements, dimensions) = self.entry(index).locate()?;
        Ok(Buffer::strided(unsafe { &*elements }, dimensions))
    }

    fn entry(&self, index: usize) -> Entry {
        unsafe { Entry::new(self.list.raw, index) }
    }
}

impl Default for NativeValues<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for NativeValues<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let types = (0..self.len()).flat_map(|index| self.describe(index));
        formatter.debug_list().entries(types).finish()
    }
}

/// The size and the stride of each dimension.
pub(super) type Dimensions = Vec<(usize, usize)>;

/// A position in a list, which may have no value there.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    list: GraftNativeValues,
    index: isize,
}

impl Entry {
    /// The list and its buffers must outlive it.
    pub unsafe fn new(list: GraftNativeValues, index: usize) -> Self {
        let index = signed(index);
        Self { list, index }
    }

    pub fn misfit(self, why: &str) -> Error {
        let message = format!("the value #{} {why}", self.index);
        Error::with_kind(ErrorKind::InvalidArgument, message)
    }

    fn describe(self) -> Result<NativeType> {
        NativeType::query(|kind, rank| unsafe {
            graftNativeValuesDescribe(self.list, self.index, kind, rank)
        })
    }

    pub fn scalar<T: Scalar>(self) -> Result<T> {
        query(0, |word| unsafe {
            graftNativeValuesGetScalar(self.list, self.index, T::KIND as i32, word)
        })
        .map(T::from_word)
    }

    /// Fails unless it is a buffer of `T`.
    fn data<T: Scalar>(self) -> Result<*mut T> {
        query(0, |address| unsafe {
            graftNativeValuesGetData(self.list, self.index, T::KIND as i32, address)
        })
        .map(|address| ptr::with_exposed_provenance_mut(address as usize))
    }

    fn dimensions(self) -> Result<Vec<(usize, i64)>> {
        let rank = match self.describe()? {
            NativeType::Buffer { rank, .. } => rank.unwrap_or(0),
            NativeType::Scalar(_) => 0,
        };
        let dimension = |dimension| {
            let (size, stride) = query((0, 0), |(size, stride)| unsafe {
                graftNativeValuesGetDimension(self.list, self.index, dimension, size, stride)
            })?;
            let size = usize::try_from(size).map_err(|_| self.misfit("has a negative size"))?;
            Ok((size, stride))
        };
        (0..signed(rank)).map(dimension).collect()
    }

    /// A dense copy of a buffer.
    pub fn copy<T: Scalar>(self) -> Result<Buffer<Vec<T>>> {
        self.data::<T>()?;
        let sizes: Vec<_> = self.dimensions()?.into_iter().map(|it| it.0).collect();
        let count = sizes.iter().copied().fold(1, usize::saturating_mul);
        let mut elements = Vec::<T>::new();
        elements
            .try_reserve_exact(count)
            .map_err(|_| self.misfit("is too large to copy"))?;
        unsafe {
            let (size, bytes) = (signed(count * size_of::<T>()), elements.as_mut_ptr().cast());
            check(graftNativeValuesCopyTo(self.list, self.index, size, bytes))?;
            elements.set_len(count);
        }
        Ok(Buffer::new(elements, sizes))
    }

    /// The memory from a buffer's first element to its last, aligned and not null.
    pub fn locate<T: Scalar>(self) -> Result<(*mut [T], Dimensions)> {
        let first = self.data::<T>()?;
        let dimensions = self.dimensions()?.into_iter().map(|(size, stride)| {
            let stride = usize::try_from(stride).map_err(|_| self.misfit("has a negative stride"));
            Ok((size, stride?))
        });
        let dimensions: Dimensions = dimensions.collect::<Result<_>>()?;
        if dimensions.iter().any(|&(size, _)| size == 0) {
            let nothing = ptr::slice_from_raw_parts_mut(ptr::dangling_mut(), 0);
            return Ok((nothing, dimensions));
        }
        let length = dimensions.iter().fold(1_usize, |length, (size, stride)| {
            length.saturating_add((size - 1).saturating_mul(*stride))
        });
        if first.is_null() || !first.is_aligned() || length > isize::MAX as usize / size_of::<T>() {
            return Err(self.misfit("is null, misaligned or too large"));
        }
        Ok((ptr::slice_from_raw_parts_mut(first, length), dimensions))
    }
}
