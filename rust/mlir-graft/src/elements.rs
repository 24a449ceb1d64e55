// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Dense elements and resources, from and to slices.

mod element;

pub use element::Element;

use crate::{Error, ErrorKind, Result, TypeExt, brief::Brief, error::check, ffi::*};
use melior::ir::{Attribute, AttributeLike, Type, TypeLike};
use std::{any, borrow::Cow, slice};

/// An attribute that is a buffer: `dense<...>`, `dense_resource<...>` or `array<...>`.
/// It converts into an [`Attribute`], and from one with `try_from`.
///
/// A buffer has the elements in row-major order. As bytes, each takes its width
/// rounded up to whole bytes, in the machine's byte order.
///
/// ```
/// use mlir_graft::{ContextExt, Elements, melior::Context};
///
/// let context = Context::new();
/// let weights = Elements::dense(context.parse_type("tensor<2xf32>")?, &[0.5_f32, 2.0])?;
/// assert_eq!(*weights.values::<f32>()?, [0.5, 2.0]);
/// assert!(weights.values::<i32>().is_err());
/// # Ok::<(), mlir_graft::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Elements<'c> {
    attribute: Attribute<'c>,
    element: Type<'c>,
    size: usize,
}

impl<'c> Elements<'c> {
    /// `dense<...>` of a static tensor or vector type. The context keeps one copy of the values for
    /// as long as it lives.
    ///
    /// # Errors
    ///
    /// Unless the type is a static tensor or vector, the values are as many as it has, and `T`
    /// stands for its [element](Element).
    pub fn dense<T: Element>(r#type: impl Into<Type<'c>>, values: &[T]) -> Result<Self> {
        let r#type = r#type.into();
        Self::dense_from_bytes(r#type, bytes_for(r#type, values)?)
    }

    /// `dense<...>` from bytes, for any type of element. Bits beyond an element's
    /// width must be zero.
    ///
    /// # Errors
    ///
    /// Unless the type is a static tensor or vector, and the bytes are exactly those of its
    /// elements.
    pub fn dense_from_bytes(r#type: impl Into<Type<'c>>, bytes: &[u8]) -> Result<Self> {
        let (r#type, size) = (r#type.into().to_raw(), signed(bytes.len()));
        query_attribute(|out| unsafe {
            graftDenseElementsAttrGet(r#type, size, bytes.as_ptr().cast(), out)
        })?
        .try_into()
    }

    /// `dense_resource<name>`, whose values are copied once, never hashed, and printed after the
    /// module. A name that is taken gets a suffix.
    ///
    /// # Errors
    ///
    /// Where [`dense`](Self::dense) fails, and for an empty name.
    pub fn resource<T: Element>(
        r#type: impl Into<Type<'c>>,
        name: &str,
        values: &[T],
    ) -> Result<Self> {
        let r#type = r#type.into();
        Self::resource_from_bytes(r#type, name, bytes_for(r#type, values)?)
    }

    /// `dense_resource<name>` from bytes, for any type of element. Bits beyond an
    /// element's width must be zero.
    ///
    /// # Errors
    ///
    /// Where [`dense_from_bytes`](Self::dense_from_bytes) fails, and for an empty name.
    pub fn resource_from_bytes(
        r#type: impl Into<Type<'c>>,
        name: &str,
        bytes: &[u8],
    ) -> Result<Self> {
        let (r#type, size) = (r#type.into().to_raw(), signed(bytes.len()));
        query_attribute(|out| unsafe {
            graftDenseResourceAttrGet(r#type, string(name), size, bytes.as_ptr().cast(), out)
        })?
        .try_into()
    }

    /// The type of each element.
    pub fn element_type(self) -> Type<'c> {
        self.element
    }

    /// The number of bytes that all elements take, with a splat repeated.
    pub fn size_in_bytes(self) -> usize {
        self.size
    }

    /// All elements. They are borrowed from the context, unless MLIR stores them
    /// otherwise, as it does a splat and `dense` of `i1`, or less aligned than `T`.
    ///
    /// # Errors
    ///
    /// Unless `T` stands for the [element](Element), if a `bool` is neither 0 nor 1, and if there
    /// is no memory for a copy.
    pub fn values<T: Element>(self) -> Result<Cow<'c, [T]>> {
        require::<T>(self.element)?;
        self.read()
    }

    /// All elements as bytes, whatever their type. They are borrowed where [`values`](Self::values)
    /// are.
    ///
    /// # Errors
    ///
    /// If there is no memory for a copy.
    pub fn bytes(self) -> Result<Cow<'c, [u8]>> {
        self.read()
    }

    /// Fills a slice that has exactly as many elements.
    ///
    /// # Errors
    ///
    /// If the slice has another length, unless `T` stands for the [element](Element), and if a
    /// `bool` is neither 0 nor 1.
    pub fn copy_to<T: Element>(self, values: &mut [T]) -> Result<()> {
        require::<T>(self.element)?;
        self.check_bools::<T>()?;
        unsafe { self.fill(values.as_mut_ptr(), values.len()) }
    }

    fn read<T: Element>(self) -> Result<Cow<'c, [T]>> {
        self.check_bools::<T>()?;
        let count = self.size / size_of::<T>();
        if let Some(start) = self.stored().map(|bytes| bytes.as_ptr().cast::<T>())
            && start.is_aligned()
        {
            return Ok(Cow::Borrowed(unsafe {
                slice::from_raw_parts(start, count)
            }));
        }
        let mut values = Vec::new();
        values.try_reserve_exact(count).map_err(|_| {
            let message = format!(
                "there is no memory for the {} bytes of the elements",
                self.size
            );
            Error::with_kind(ErrorKind::InvalidArgument, message)
        })?;
        unsafe {
            self.fill(values.as_mut_ptr(), count)?;
            values.set_len(count);
        }
        Ok(Cow::Owned(values))
    }

    fn stored(self) -> Option<&'c [u8]> {
        let start = unsafe { graftElementsAttrGetBytes(self.attribute.to_raw()) };
        (!start.is_null()).then(|| unsafe { slice::from_raw_parts(start.cast(), self.size) })
    }

    /// A file can put any byte into a resource. The bits that C unpacks are sound.
    fn check_bools<T: Element>(self) -> Result<()> {
        if T::BOOLS
            && self
                .stored()
                .is_some_and(|bytes| bytes.iter().any(|&byte| byte > 1))
        {
            return Err(Error::with_kind(
                ErrorKind::InvalidIr,
                "an element of type 'i1' is neither 0 nor 1",
            ));
        }
        Ok(())
    }

    unsafe fn fill<T>(self, start: *mut T, count: usize) -> Result<()> {
        let size = signed(count * size_of::<T>());
        unsafe {
            check(graftElementsAttrCopyTo(
                self.attribute.to_raw(),
                size,
                start.cast(),
            ))
        }
    }
}

fn require<T: Element>(element: Type) -> Result<()> {
    if T::stands_for(element) {
        return Ok(());
    }
    let message = format!(
        "`{}` does not stand for elements of type '{}'",
        any::type_name::<T>(),
        Brief(element)
    );
    Err(Error::with_kind(ErrorKind::InvalidArgument, message))
}

fn bytes_for<'v, T: Element>(shaped: Type, values: &'v [T]) -> Result<&'v [u8]> {
    require::<T>(shaped.element_or_self())?;
    Ok(unsafe { slice::from_raw_parts(values.as_ptr().cast(), size_of_val(values)) })
}

/// Fails for an attribute that is no buffer, and for a resource whose bytes are
/// missing or do not fit its type.
impl<'c> TryFrom<Attribute<'c>> for Elements<'c> {
    type Error = Error;

    fn try_from(attribute: Attribute<'c>) -> Result<Self> {
        let (element, size) = query((NULL_TYPE, 0), |(element, size)| unsafe {
            graftElementsAttrGetLayout(attribute.to_raw(), element, size)
        })?;
        Ok(Self {
            attribute,
            element: unsafe { Type::from_raw(element) },
            size: size as usize,
        })
    }
}

impl<'c> From<Elements<'c>> for Attribute<'c> {
    fn from(elements: Elements<'c>) -> Self {
        elements.attribute
    }
}
