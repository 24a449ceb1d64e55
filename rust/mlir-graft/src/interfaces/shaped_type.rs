// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `ShapedType`.

use crate::{
    Interface, Kind, Parameters, Result,
    callback::{Model, answer, model},
    ffi::*,
    index,
};
use melior::ir::{Type, TypeLike};

/// What a shaped type holds, and how much of it.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct TypeShape<'a> {
    /// The type of its elements.
    pub element: Type<'a>,
    /// The sizes of a ranked type. One that is `None` is dynamic.
    pub sizes: Option<Vec<Option<i64>>>,
}

impl Interface {
    /// `ShapedType`.
    pub const SHAPED_TYPE: Self = Self::stock(graftInterfaceGetShapedType);
}

model!(ShapedModel for GraftShapedTypeModel {
    describe(instance: MlirType, element: *mut MlirType, shape: GraftIndexList, is_ranked: *mut bool);
    clone(instance: MlirType, element: MlirType, shape: GraftIndexList, is_ranked: isize, copy: *mut MlirType);
});

/// How a type is shaped. It then meets the constraints and traits on shapes.
#[must_use]
pub struct ShapedType(ShapedModel);

impl ShapedType {
    /// `describe` gives an instance's element type and sizes, of which none is negative.
    pub fn new(describe: impl Fn(Parameters) -> Result<TypeShape> + Send + Sync + 'static) -> Self {
        Self(ShapedModel {
            describe: Some(Box::new(
                move |instance, element, sizes, is_ranked| unsafe {
                    let shape = describe(Parameters::of_type(instance))?;
                    is_ranked.write(shape.sizes.is_some());
                    let all = shape.sizes.into_iter().flatten();
                    index::append_all(
                        sizes,
                        all.map(|size| size.unwrap_or(mlirShapedTypeGetDynamicSize())),
                    );
                    answer(element, shape.element.to_raw())
                },
            )),
            clone: None,
        })
    }

    /// Gives the type that is like an instance, but has another shape or element. Where
    /// there is none, a pass that needs it fails.
    pub fn clone_with(
        mut self,
        clone: impl for<'a> Fn(Parameters<'a>, TypeShape<'a>) -> Result<Option<Type<'a>>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.clone = Some(Box::new(
            move |instance, element, sizes, is_ranked, out| unsafe {
                let shape = TypeShape {
                    element: Type::from_raw(element),
                    sizes: (is_ranked != 0).then(|| index::read_sizes(sizes)),
                };
                answer(
                    out,
                    type_or_null(clone(Parameters::of_type(instance), shape)?),
                )
            },
        ));
        self
    }
}

impl Kind {
    /// Makes a type shaped by two parameters that have been added: an `array<i64>`, which
    /// is absent if the type is unranked, and a type.
    ///
    /// ```
    /// # let context = mlir_graft::melior::Context::new();
    /// use mlir_graft::{ContextExt, Dialect, Kind, TypeExt, attributes, types};
    ///
    /// let grid = Kind::new("grid")
    ///     .type_parameter("element", types::ANY)
    ///     .parameter("sizes", attributes::DENSE_I64_ARRAY)
    ///     .shape("sizes", "element");
    /// Dialect::new("calc").type_kind(grid).load(&context)?;
    ///
    /// let shape = context.parse_type("!calc.grid<i32, [2, 3]>")?.shape()?;
    /// assert_eq!(shape.sizes, Some(vec![Some(2), Some(3)]));
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn shape(self, shape: &str, element: &str) -> Self {
        let (shape, element) = (shape.to_owned(), element.to_owned());
        self.step(move |kind| unsafe {
            graftKindDefinitionSetShape(kind, string(&shape), string(&element))
        })
    }

    /// Makes a type shaped by callbacks.
    pub fn shaped_type(self, shaped: ShapedType) -> Self {
        self.step(|kind| unsafe { graftKindDefinitionAddShapedType(kind, &shaped.0.into_raw()) })
    }
}

pub(crate) fn shape(r#type: Type) -> Result<TypeShape> {
    let sizes = index::new_list();
    unsafe {
        let (element, is_ranked) = query((NULL_TYPE, false), |(element, is_ranked)| {
            graftTypeGetShape(r#type.to_raw(), element, sizes.raw, is_ranked)
        })?;
        Ok(TypeShape {
            element: Type::from_raw(element),
            sizes: is_ranked.then(|| index::read_sizes(sizes.raw)),
        })
    }
}
