// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What the library adds to melior's types and attributes.

use crate::{ParameterList, Parameters, Result, context::Sealed, error::check, ffi::*};
use melior::ir::{Attribute, AttributeLike, Type, TypeLike};
use std::borrow::Cow;

impl Sealed for Type<'_> {}
impl Sealed for Attribute<'_> {}

/// Methods for [`melior::ir::Type`].
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait TypeExt<'c>: Sealed {
    /// The full name of its kind, as in `builtin.integer`.
    fn kind_name(self) -> Cow<'c, str>;

    /// Its parameters, if this library defined its kind.
    fn parameters(self) -> Option<Parameters<'c>>;

    /// Gives a [recursive type](crate::Dialect::recursive_type) the parameters after
    /// its name. Setting the same body again does nothing. Another one is
    /// `InvalidIr`, as is one that does not verify.
    ///
    /// [`Parameters`] that were taken earlier stay without the body.
    fn set_body(self, body: impl Into<ParameterList<'c>>) -> Result<()>;

    /// Whether it is a recursive type that has been given its body.
    fn has_body(&self) -> bool;

    /// Its rank, if it is shaped and ranked.
    fn rank(self) -> Option<usize>;

    /// The size of a dimension, if it has that and it is static.
    fn static_size(self, dimension: usize) -> Option<i64>;

    /// The element type of a shaped type, and otherwise the type itself.
    fn element_or_self(self) -> Type<'c>;

    /// A tensor, a memref or a vector like this one with another element type. For
    /// a type that is not shaped, `element` itself.
    fn with_element_type(self, element: impl Into<Type<'c>>) -> Result<Type<'c>>;

    /// Another name for [`with_element_type`](Self::with_element_type).
    #[deprecated(since = "0.2.0", note = "use `with_element_type`")]
    fn with_element(self, element: impl Into<Type<'c>>) -> Result<Type<'c>>;

    /// For a memref, the one of its shape, element type and memory space that any
    /// strided buffer can be cast to.
    fn with_dynamic_layout(self) -> Option<Type<'c>>;
}

impl<'c> TypeExt<'c> for Type<'c> {
    fn kind_name(self) -> Cow<'c, str> {
        String::from_utf8_lossy(unsafe { to_bytes(graftTypeGetKindName(self.to_raw())) })
    }

    fn parameters(self) -> Option<Parameters<'c>> {
        unsafe { Parameters::from_option_raw(graftTypeGetParameters(self.to_raw())) }
    }

    fn set_body(self, body: impl Into<ParameterList<'c>>) -> Result<()> {
        let body = body.into();
        unsafe { check(graftTypeSetBody(self.to_raw(), body.to_raw())) }
    }

    fn has_body(&self) -> bool {
        unsafe { graftTypeHasBody(self.to_raw()) }
    }

    fn with_dynamic_layout(self) -> Option<Type<'c>> {
        unsafe { Type::from_option_raw(graftMemRefTypeGetWithDynamicLayout(self.to_raw())) }
    }

    fn rank(self) -> Option<usize> {
        let raw = self.to_raw();
        unsafe {
            (self.is_shaped() && mlirShapedTypeHasRank(raw))
                .then(|| mlirShapedTypeGetRank(raw) as usize)
        }
    }

    fn static_size(self, dimension: usize) -> Option<i64> {
        if dimension >= self.rank()? {
            return None;
        }
        let size = unsafe { mlirShapedTypeGetDimSize(self.to_raw(), signed(dimension)) };
        (!unsafe { mlirShapedTypeIsDynamicSize(size) }).then_some(size)
    }

    fn element_or_self(self) -> Type<'c> {
        if self.is_shaped() {
            unsafe { Type::from_raw(mlirShapedTypeGetElementType(self.to_raw())) }
        } else {
            self
        }
    }

    fn with_element(self, element: impl Into<Type<'c>>) -> Result<Type<'c>> {
        self.with_element_type(element)
    }

    fn with_element_type(self, element: impl Into<Type<'c>>) -> Result<Type<'c>> {
        let element = element.into();
        if !self.is_shaped() {
            return Ok(element);
        }
        query(NULL_TYPE, |out| unsafe {
            graftShapedTypeGetWithElementType(self.to_raw(), element.to_raw(), out)
        })
        .map(|shaped| unsafe { Type::from_raw(shaped) })
    }
}

/// Methods for [`melior::ir::Attribute`].
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait AttributeExt<'c>: Sealed {
    /// The full name of its kind, as in `builtin.string`.
    fn kind_name(self) -> Cow<'c, str>;

    /// Its parameters, if this library defined its kind.
    fn parameters(self) -> Option<Parameters<'c>>;

    /// Whether it is a [normal form](crate::Kind::normal_form).
    fn is_normal_form(&self) -> bool;
}

impl<'c> AttributeExt<'c> for Attribute<'c> {
    fn is_normal_form(&self) -> bool {
        unsafe { graftAttributeIsNormalForm(self.to_raw()) }
    }
    fn kind_name(self) -> Cow<'c, str> {
        String::from_utf8_lossy(unsafe { to_bytes(graftAttributeGetKindName(self.to_raw())) })
    }

    fn parameters(self) -> Option<Parameters<'c>> {
        unsafe { Parameters::from_option_raw(graftAttributeGetParameters(self.to_raw())) }
    }
}
