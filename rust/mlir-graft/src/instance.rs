// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What the library adds to melior's types and attributes.

use crate::{
    Interface, ParameterList, Parameters, Pointer, Result, Subject, TypeShape, UserInterface,
    brief, context::Sealed, error::check, ffi::*, interfaces, user_interface::find_object,
};
use melior::ir::{Attribute, AttributeLike, Type, TypeLike};
use std::borrow::Cow;

impl Sealed for Type<'_> {}
impl Sealed for Attribute<'_> {}

/// Methods for [`melior::ir::Type`].
#[expect(private_bounds, reason = "sealed, so that methods can be added")]
pub trait TypeExt<'c>: Sealed {
    /// The full name of its kind, as in `builtin.integer`.
    fn kind_name(self) -> Cow<'c, str>;

    /// Its text for a message, in at most 256 bytes: a long one has " ... " for its middle.
    ///
    /// # Errors
    ///
    /// If a hand-written printer fails.
    fn print_briefly(self) -> Result<String>;

    /// Its parameters, if this library defined its kind.
    fn parameters(self) -> Option<Parameters<'c>>;

    /// Gives a [recursive type](crate::Dialect::recursive_type) the parameters after its name.
    /// Setting the same body again does nothing.
    ///
    /// [`Parameters`] that were taken earlier stay without the body.
    ///
    /// # Errors
    ///
    /// `Unsupported` for a type that is not recursive. `InvalidIr` if it has another body already,
    /// or if this one does not verify.
    fn set_body(self, body: impl Into<ParameterList<'c>>) -> Result<()>;

    /// Whether it is a recursive type that has been given its body.
    fn has_body(&self) -> bool;

    /// Its rank, if it is shaped and ranked.
    fn rank(self) -> Option<usize>;

    /// The size of a dimension, if it has that and it is static.
    fn static_size(self, dimension: usize) -> Option<i64>;

    /// The element type of a shaped type, and otherwise the type itself.
    fn element_or_self(self) -> Type<'c>;

    /// The shaped type like this one with another element type. For
    /// a type that is not shaped, `element` itself.
    ///
    /// # Errors
    ///
    /// If there is no such type, as for a vector of tensors. That is no diagnostic.
    fn with_element_type(self, element: impl Into<Type<'c>>) -> Result<Type<'c>>;

    /// Another name for [`with_element_type`](Self::with_element_type).
    ///
    /// # Errors
    ///
    /// Where [`with_element_type`](Self::with_element_type) fails.
    #[deprecated(since = "0.2.0", note = "use `with_element_type`")]
    fn with_element(self, element: impl Into<Type<'c>>) -> Result<Type<'c>>;

    /// For a memref, the one of its shape, element type and memory space that any
    /// strided buffer can be cast to.
    fn with_dynamic_layout(self) -> Option<Type<'c>>;

    /// Whether it has an interface, of MLIR's or of your own.
    fn has_interface(&self, interface: Interface) -> bool;

    /// Its implementation of an [interface of your own](crate::interface!), or `None` if it lacks
    /// that.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the implementation is no object of this very trait, as when it is Java's.
    fn interface<I: UserInterface + ?Sized>(self) -> Result<Option<&'c I>>
    where
        Self: Sized;

    /// Its element type and sizes.
    ///
    /// # Errors
    ///
    /// `Unsupported` if it is not shaped. A callback's failure is returned.
    fn shape(self) -> Result<TypeShape<'c>>;

    /// What it points to.
    ///
    /// # Errors
    ///
    /// `Unsupported` if it is not [pointer-like](crate::PtrLike). A callback's failure is returned.
    fn describe_pointer(self) -> Result<Pointer<'c>>;

    /// The type like this one in another memory space, or in the default one, if there is such a
    /// type.
    ///
    /// # Errors
    ///
    /// `Unsupported` if it is not [pointer-like](crate::PtrLike). A callback's failure is returned.
    fn with_memory_space(self, space: Option<Attribute<'c>>) -> Result<Option<Type<'c>>>;

    /// The type of its buffer under the default options of `one-shot-bufferize`, if it has one.
    ///
    /// # Errors
    ///
    /// `Unsupported` if it is not [tensor-like](crate::TensorLike), which a builtin tensor is only
    /// once `bufferization` is loaded. A callback's failure is returned.
    fn buffer_type(self) -> Result<Option<Type<'c>>>;
}

impl<'c> TypeExt<'c> for Type<'c> {
    fn kind_name(self) -> Cow<'c, str> {
        String::from_utf8_lossy(unsafe { to_bytes(graftTypeGetKindName(self.to_raw())) })
    }

    fn print_briefly(self) -> Result<String> {
        brief::print(|append, text| unsafe { graftTypePrintBriefly(self.to_raw(), append, text) })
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

    fn has_interface(&self, interface: Interface) -> bool {
        unsafe { graftTypeHasInterface(self.to_raw(), interface.to_raw()) }
    }

    #[inline]
    fn interface<I: UserInterface + ?Sized>(self) -> Result<Option<&'c I>> {
        const {
            assert!(
                matches!(I::SUBJECT, Subject::Type),
                "the interface is not for types"
            )
        };
        unsafe { find_object(|interface| graftTypeGetImplementation(self.to_raw(), interface)) }
    }

    fn shape(self) -> Result<TypeShape<'c>> {
        interfaces::shape(self)
    }

    fn describe_pointer(self) -> Result<Pointer<'c>> {
        interfaces::describe_pointer(self)
    }

    fn with_memory_space(self, space: Option<Attribute<'c>>) -> Result<Option<Type<'c>>> {
        interfaces::with_memory_space(self, space)
    }

    fn buffer_type(self) -> Result<Option<Type<'c>>> {
        interfaces::buffer_type(self)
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

    /// Its text for a message, in at most 256 bytes: a long one has " ... " for its middle, and the
    /// elements of a large tensor are not read.
    ///
    /// # Errors
    ///
    /// If a hand-written printer fails.
    fn print_briefly(self) -> Result<String>;

    /// Its parameters, if this library defined its kind.
    fn parameters(self) -> Option<Parameters<'c>>;

    /// Whether it is a [normal form](crate::Kind::normal_form).
    fn is_normal_form(&self) -> bool;

    /// Whether it has an interface, of MLIR's or of your own.
    fn has_interface(&self, interface: Interface) -> bool;

    /// Its implementation of an [interface of your own](crate::interface!), or `None` if it lacks
    /// that.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the implementation is no object of this very trait, as when it is Java's.
    fn interface<I: UserInterface + ?Sized>(self) -> Result<Option<&'c I>>
    where
        Self: Sized;

    /// The affine map attribute of a memref's layout.
    ///
    /// # Errors
    ///
    /// `Unsupported` for an attribute that is no layout. A callback's failure is returned.
    fn layout_map(self) -> Result<Attribute<'c>>;

    /// Checks that this encoding suits the sizes and the element of a ranked tensor type.
    ///
    /// # Errors
    ///
    /// A rejection is `InvalidIr`, and no diagnostic. `Unsupported` for what is no
    /// [verifiable encoding](crate::Kind::tensor_encoding). It also fails if `tensor` is no ranked
    /// tensor type.
    fn verify_encoding(self, tensor: Type<'c>) -> Result<()>;
}

impl<'c> AttributeExt<'c> for Attribute<'c> {
    fn is_normal_form(&self) -> bool {
        unsafe { graftAttributeIsNormalForm(self.to_raw()) }
    }

    fn has_interface(&self, interface: Interface) -> bool {
        unsafe { graftAttributeHasInterface(self.to_raw(), interface.to_raw()) }
    }

    #[inline]
    fn interface<I: UserInterface + ?Sized>(self) -> Result<Option<&'c I>> {
        const {
            assert!(
                matches!(I::SUBJECT, Subject::Attribute),
                "the interface is not for attributes"
            )
        };
        unsafe {
            find_object(|interface| graftAttributeGetImplementation(self.to_raw(), interface))
        }
    }

    fn layout_map(self) -> Result<Attribute<'c>> {
        interfaces::layout_map(self)
    }

    fn verify_encoding(self, tensor: Type<'c>) -> Result<()> {
        interfaces::verify_encoding(self, tensor)
    }

    fn kind_name(self) -> Cow<'c, str> {
        String::from_utf8_lossy(unsafe { to_bytes(graftAttributeGetKindName(self.to_raw())) })
    }

    fn print_briefly(self) -> Result<String> {
        brief::print(|append, text| unsafe {
            graftAttributePrintBriefly(self.to_raw(), append, text)
        })
    }

    fn parameters(self) -> Option<Parameters<'c>> {
        unsafe { Parameters::from_option_raw(graftAttributeGetParameters(self.to_raw())) }
    }
}
