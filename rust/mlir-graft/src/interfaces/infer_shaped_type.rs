// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `InferShapedTypeOpInterface`.

use crate::{
    Adaptor, Builder, Callback, Interface, Op, OpView, OperationView, Rejection, Result, ValueView,
    callback::model, ffi::*, list,
};
use melior::ir::{Attribute, Type};

/// What is known of one result's type.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub struct ShapeComponents<'a> {
    /// `None` if it is unranked. Within it, `None` is a dynamic size.
    pub sizes: Option<Vec<Option<i64>>>,
    /// The element type.
    pub element_type: Option<Type<'a>>,
    /// The encoding, which only a ranked type has.
    pub encoding: Option<Attribute<'a>>,
}

impl<'a> ShapeComponents<'a> {
    /// A ranked type. `None` is a dynamic size.
    pub fn ranked(sizes: impl IntoIterator<Item = Option<i64>>) -> Self {
        Self {
            sizes: Some(sizes.into_iter().collect()),
            ..Self::default()
        }
    }

    /// An unranked type.
    pub fn unranked() -> Self {
        Self::default()
    }

    /// With this element type.
    #[must_use]
    pub fn of(self, element_type: impl Into<Type<'a>>) -> Self {
        Self {
            element_type: Some(element_type.into()),
            ..self
        }
    }

    unsafe fn append_to(&self, list: GraftShapeComponents) {
        let element = type_or_null(self.element_type);
        unsafe {
            let Some(sizes) = &self.sizes else {
                return graftShapeComponentsAppendUnranked(list, element);
            };
            let sizes: Vec<_> = sizes
                .iter()
                .map(|size| size.unwrap_or(mlirShapedTypeGetDynamicSize()))
                .collect();
            graftShapeComponentsAppendRanked(
                list,
                signed(sizes.len()),
                sizes.as_ptr(),
                element,
                attribute_or_null(self.encoding),
            );
        }
    }

    unsafe fn get(list: GraftShapeComponents, result: isize) -> Self {
        unsafe {
            let rank = graftShapeComponentsGetRank(list, result);
            let sizes = (0..rank)
                .map(|dimension| graftShapeComponentsGetDimension(list, result, dimension))
                .map(|size| (!mlirShapedTypeIsDynamicSize(size)).then_some(size));
            Self {
                sizes: (rank >= 0).then(|| sizes.collect()),
                element_type: Type::from_option_raw(graftShapeComponentsGetElementType(
                    list, result,
                )),
                encoding: Attribute::from_option_raw(graftShapeComponentsGetEncoding(list, result)),
            }
        }
    }
}

impl Interface {
    /// `InferShapedTypeOpInterface`.
    pub const INFER_SHAPED_TYPE: Self = Self::stock(graftInterfaceGetInferShapedType);
}

model!(InferModel for GraftInferShapedTypeModel {
    inferComponents(adaptor: GraftAdaptor, components: GraftShapeComponents, verdict: GraftVerdict);
    reifyShapeTensors(op: MlirOperation, builder: MlirRewriterBase, operands: GraftValueList, shapes: GraftValueList);
});

impl<V: OpView + 'static> Op<V> {
    /// Gives what is known of each result's type, or rejects the operands. An
    /// empty answer declines.
    ///
    /// ```
    /// use mlir_graft::{Dialect, Op, ShapeComponents, types};
    ///
    /// let flatten = Op::new("flatten")
    ///     .operand("input", types::ANY)
    ///     .result("output", types::ANY)
    ///     .infer_shape_components(|_| Ok(vec![ShapeComponents::ranked([None])]));
    /// Dialect::new("calc").op(flatten).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn infer_shape_components(
        self,
        infer: impl for<'a> Callback<V::Adaptor<'a>, Result<Vec<ShapeComponents<'a>>, Rejection<'a>>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.edit_model(
            graftOpDefinitionAddInferShapedType,
            |model: &mut InferModel| {
                model.inferComponents = Some(Box::new(move |adaptor, list, verdict| unsafe {
                    infer(V::wrap_adaptor(Adaptor::from_raw(adaptor)))
                        .map(|results| results.iter().for_each(|result| result.append_to(list)))
                        .or_else(|rejection| rejection.deliver(verdict))
                }));
            },
        )
    }

    /// Builds one `tensor<Nxindex>` of sizes for each result, from the given
    /// values, which stand in for the op's operands. An empty answer declines.
    pub fn reify_shape_tensors(
        self,
        reify: impl for<'a> Fn(V::At<'a>, Builder<'a>, &[ValueView<'a>]) -> Result<Vec<ValueView<'a>>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.edit_model(
            graftOpDefinitionAddInferShapedType,
            |model: &mut InferModel| {
                model.reifyShapeTensors =
                    Some(Box::new(move |op, builder, operands, shapes| unsafe {
                        let (op, builder) = Builder::with_view::<V>(op, builder);
                        list::set_values(shapes, reify(op, builder, &list::values(operands))?);
                        Ok(())
                    }));
            },
        )
    }
}

/// These fail for an op without the interface, and are empty if it declines or
/// rejects its operands.
impl<'a> OperationView<'a> {
    /// What the op infers of each result's type.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn infer_shape_components(self) -> Result<Vec<ShapeComponents<'a>>> {
        unsafe {
            let list = Owned::new(graftShapeComponentsCreate(), graftShapeComponentsDestroy);
            let list = query(list, |list| {
                graftOperationInferShapeComponents(self.to_raw(), list.raw)
            })?;
            Ok((0..graftShapeComponentsGetSize(list.raw))
                .map(|result| ShapeComponents::get(list.raw, result))
                .collect())
        }
    }

    /// Builds a tensor of sizes for each result.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned. It also fails if the builder may not build where it points.
    pub fn reify_shape_tensors(self, builder: Builder<'a>) -> Result<Vec<ValueView<'a>>> {
        query(list::new_values([]), |shapes| unsafe {
            graftOperationReifyShapeTensors(self.to_raw(), builder.to_raw(), shapes.raw)
        })
        .map(|shapes| unsafe { list::values(shapes.raw) })
    }
}
