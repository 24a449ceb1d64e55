// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `PtrLikeTypeInterface`.

use crate::{
    Interface, Kind, Parameters, Result,
    callback::{Model, answer, model},
    ffi::*,
};
use melior::ir::{Attribute, Type, TypeLike};

/// What a pointer-like type points to, and where.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Pointer<'a> {
    /// `None` for the default space.
    pub memory_space: Option<Attribute<'a>>,
    /// `None` for an opaque pointer.
    pub element: Option<Type<'a>>,
    /// Whether a value holds more than its address, as a memref does.
    pub has_metadata: bool,
}

impl Interface {
    /// `PtrLikeTypeInterface`.
    pub const PTR_LIKE: Self = Self::stock(graftInterfaceGetPtrLike);
}

model!(PointerModel for GraftPtrLikeModel {
    describe(instance: MlirType, space: *mut MlirAttribute, element: *mut MlirType, has_metadata: *mut bool);
    clone(instance: MlirType, space: MlirAttribute, element: MlirType, copy: *mut MlirType);
});

/// How a type holds an address. The `ptr` dialect converts it to and from a bare pointer,
/// and a [memory space cast](crate::MemorySpaceCast) takes it.
#[must_use]
pub struct PtrLike(PointerModel);

impl PtrLike {
    /// `describe` says what an instance points to.
    pub fn new(describe: impl Fn(Parameters) -> Result<Pointer> + Send + Sync + 'static) -> Self {
        Self(PointerModel {
            describe: Some(Box::new(
                move |instance, space, element, has_metadata| unsafe {
                    let pointer = describe(Parameters::of_type(instance))?;
                    answer(space, attribute_or_null(pointer.memory_space))?;
                    answer(element, type_or_null(pointer.element))?;
                    answer(has_metadata, pointer.has_metadata)
                },
            )),
            clone: None,
        })
    }

    /// Gives the type that is like an instance, but has this memory space and element, if
    /// there is one.
    pub fn clone_with(
        mut self,
        clone: impl for<'a> Fn(
            Parameters<'a>,
            Option<Attribute<'a>>,
            Option<Type<'a>>,
        ) -> Result<Option<Type<'a>>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.clone = Some(Box::new(move |instance, space, element, out| unsafe {
            let (space, element) = (
                Attribute::from_option_raw(space),
                Type::from_option_raw(element),
            );
            answer(
                out,
                type_or_null(clone(Parameters::of_type(instance), space, element)?),
            )
        }));
        self
    }
}

impl Kind {
    /// Makes a type pointer-like.
    ///
    /// ```
    /// # let context = mlir_graft::melior::Context::new();
    /// use mlir_graft::{ContextExt, Dialect, Kind, Pointer, PtrLike, TypeExt, types};
    ///
    /// let pointer = PtrLike::new(|this| {
    ///     Ok(Pointer { memory_space: None, element: this.r#type("element"), has_metadata: false })
    /// });
    /// let reference = Kind::new("ref").type_parameter("element", types::ANY).ptr_like(pointer);
    /// Dialect::new("calc").type_kind(reference).load(&context)?;
    ///
    /// let pointer = context.parse_type("!calc.ref<i8>")?.describe_pointer()?;
    /// assert_eq!(pointer.element, Some(context.parse_type("i8")?));
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn ptr_like(self, pointer: PtrLike) -> Self {
        self.step(|kind| unsafe { graftKindDefinitionAddPtrLike(kind, &pointer.0.into_raw()) })
    }
}

pub(crate) fn describe_pointer(r#type: Type) -> Result<Pointer> {
    unsafe {
        let (space, element, has_metadata) = query(
            (NULL_ATTRIBUTE, NULL_TYPE, false),
            |(space, element, has_metadata)| {
                graftTypeDescribePointer(r#type.to_raw(), space, element, has_metadata)
            },
        )?;
        Ok(Pointer {
            memory_space: Attribute::from_option_raw(space),
            element: Type::from_option_raw(element),
            has_metadata,
        })
    }
}

pub(crate) fn with_memory_space<'c>(
    r#type: Type<'c>,
    space: Option<Attribute<'c>>,
) -> Result<Option<Type<'c>>> {
    query(NULL_TYPE, |out| unsafe {
        graftTypeGetWithMemorySpace(r#type.to_raw(), attribute_or_null(space), out)
    })
    .map(|moved| unsafe { Type::from_option_raw(moved) })
}
