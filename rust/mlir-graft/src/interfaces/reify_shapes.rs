// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `ReifyRankedShapedTypeOpInterface`.

use crate::{
    Builder, Error, Interface, Op, OpView, OperationView, Result, ValueView, callback::model,
    ffi::*,
};

/// The size of one dimension of a result.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Size<'a> {
    /// No answer. It does not spoil the other dimensions.
    Unknown,
    /// A size that is known now.
    Constant(i64),
    /// An `index` value that holds the size at run time.
    Value(ValueView<'a>),
}

impl From<i64> for Size<'_> {
    fn from(size: i64) -> Self {
        Self::Constant(size)
    }
}

impl<'a> From<ValueView<'a>> for Size<'a> {
    fn from(size: ValueView<'a>) -> Self {
        Self::Value(size)
    }
}

impl<'a> Builder<'a> {
    /// The size of a dimension of `shaped`: a constant if its type has that,
    /// and otherwise a new [`dim`](Self::dim).
    ///
    /// # Errors
    ///
    /// Unless the value is shaped and has this dimension, for a scalable dimension, and where
    /// [`dim`](Self::dim) fails.
    pub fn size(self, shaped: ValueView<'a>, dimension: usize) -> Result<Size<'a>> {
        self.size_as_index(shaped, dimension).map(Size::from)
    }
}

impl Interface {
    /// `ReifyRankedShapedTypeOpInterface`.
    pub const REIFY_SHAPES: Self = Self::stock(graftInterfaceGetReifyShapes);
}

model!(ReifyModel for GraftReifyShapesModel {
    reifyDimension(op: MlirOperation, builder: MlirRewriterBase, result: isize, dimension: isize, shapes: GraftShapes);
    reifyShape(op: MlirOperation, builder: MlirRewriterBase, result: isize, shapes: GraftShapes);
    reifyShapes(op: MlirOperation, builder: MlirRewriterBase, shapes: GraftShapes);
});

/// The sizes of an op's results, in terms of its operands. Any one of the three
/// levels answers every question. What a callback built is removed again unless
/// its answer is used.
impl<V: OpView + 'static> Op<V> {
    /// Gives the size for a result index and a dimension. [`Size::Unknown`] declines.
    ///
    /// ```
    /// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
    /// # let registry = DialectRegistry::new();
    /// # register_all_dialects(&registry);
    /// # let context = Context::new_with_registry(&registry, true);
    /// use mlir_graft::{ContextExt, Dialect, ModuleExt, Op, types};
    ///
    /// let flip = Op::new("flip")
    ///     .operand("input", types::ANY)
    ///     .result("output", types::ANY)
    ///     .pure()
    ///     .reify_dimension(|op, builder, _, dimension| builder.size(op.operand(0), 1 - dimension));
    /// Dialect::new("calc").depends_on("arith").depends_on("tensor").op(flip).load(&context)?;
    ///
    /// let mut module = context.parse_module(
    ///     r#"func.func @rows(%t: tensor<4x?xf32>) -> index {
    ///          %zero = arith.constant 0 : index
    ///          %r = "calc.flip"(%t) : (tensor<4x?xf32>) -> tensor<?x4xf32>
    ///          %rows = tensor.dim %r, %zero : tensor<?x4xf32>
    ///          return %rows : index
    ///        }"#,
    /// )?;
    /// module.run_pipeline("resolve-ranked-shaped-type-result-dims")?;
    /// assert!(module.print()?.contains("tensor.dim %arg0, %c1"));
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn reify_dimension(
        self,
        reify: impl for<'a> Fn(V::At<'a>, Builder<'a>, usize, usize) -> Result<Size<'a>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.edit_model(graftOpDefinitionAddReifyShapes, |model: &mut ReifyModel| {
            model.reifyDimension = Some(Box::new(
                move |op, builder, result, dimension, shapes| unsafe {
                    let (op, builder) = Builder::with_view::<V>(op, builder);
                    set_size(
                        shapes,
                        result,
                        dimension,
                        reify(op, builder, result as usize, dimension as usize)?,
                    );
                    Ok(())
                },
            ));
        })
    }

    /// Gives a size for each dimension of one result. An empty answer declines.
    pub fn reify_shape(
        self,
        reify: impl for<'a> Fn(V::At<'a>, Builder<'a>, usize) -> Result<Vec<Size<'a>>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.edit_model(graftOpDefinitionAddReifyShapes, |model: &mut ReifyModel| {
            model.reifyShape = Some(Box::new(move |op, builder, result, shapes| unsafe {
                let (op, builder) = Builder::with_view::<V>(op, builder);
                set_shape(shapes, result, &reify(op, builder, result as usize)?)
            }));
        })
    }

    /// Gives a shape for each result, empty for one that is not ranked. An empty
    /// answer declines.
    pub fn reify_shapes(
        self,
        reify: impl for<'a> Fn(V::At<'a>, Builder<'a>) -> Result<Vec<Vec<Size<'a>>>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.edit_model(graftOpDefinitionAddReifyShapes, |model: &mut ReifyModel| {
            model.reifyShapes = Some(Box::new(move |op, builder, shapes| unsafe {
                let (op, builder) = Builder::with_view::<V>(op, builder);
                let answer = reify(op, builder)?;
                check_count("shapes", answer.len(), graftShapesGetNumResults(shapes))?;
                (0..)
                    .zip(&answer)
                    .try_for_each(|(result, shape)| set_shape(shapes, result, shape))
            }));
        })
    }
}

/// These fail for an op without the interface and for a position out of range.
/// Without an answer they give [`Size::Unknown`] and leave the IR as it was.
impl<'a> OperationView<'a> {
    /// The size of one dimension of one result.
    ///
    /// # Errors
    ///
    /// If there is no such result or dimension. `Unsupported` if the op lacks the interface, and
    /// `InvalidIr` if it was left malformed. A callback's failure is returned. It also fails if the
    /// builder may not build where it points.
    pub fn reify_dimension(
        self,
        builder: Builder<'a>,
        result: usize,
        dimension: usize,
    ) -> Result<Size<'a>> {
        let (result, dimension) = (signed(result), signed(dimension));
        let shapes = query_shapes(|shapes| unsafe {
            graftOperationReifyDimension(self.to_raw(), builder.to_raw(), result, dimension, shapes)
        })?;
        Ok(unsafe { size(shapes.raw, result, dimension) })
    }

    /// The sizes of one result.
    ///
    /// # Errors
    ///
    /// If there is no such result. `Unsupported` if the op lacks the interface, and `InvalidIr` if
    /// it was left malformed. A callback's failure is returned. It also fails if the builder may
    /// not build where it points.
    pub fn reify_shape(self, builder: Builder<'a>, result: usize) -> Result<Vec<Size<'a>>> {
        let result = signed(result);
        let shapes = query_shapes(|shapes| unsafe {
            graftOperationReifyShape(self.to_raw(), builder.to_raw(), result, shapes)
        })?;
        Ok(unsafe { shape(shapes.raw, result) })
    }

    /// The sizes of each result; none for one that is not ranked.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned. It also fails if the builder may not build where it points.
    pub fn reify_shapes(self, builder: Builder<'a>) -> Result<Vec<Vec<Size<'a>>>> {
        let shapes = query_shapes(|shapes| unsafe {
            graftOperationReifyShapes(self.to_raw(), builder.to_raw(), shapes)
        })?;
        Ok(unsafe {
            (0..graftShapesGetNumResults(shapes.raw))
                .map(|result| shape(shapes.raw, result))
                .collect()
        })
    }
}

/// C takes sizes one by one, so it cannot see that a `Vec` has the wrong length.
fn check_count(what: &str, given: usize, expected: isize) -> Result<()> {
    if given == 0 || signed(given) == expected {
        return Ok(());
    }
    Err(Error::new(format!(
        "expected {} {what}, but got {given}",
        expected.max(0)
    )))
}

unsafe fn set_shape(shapes: GraftShapes, result: isize, shape: &[Size]) -> Result<()> {
    check_count("sizes", shape.len(), unsafe {
        graftShapesGetRank(shapes, result)
    })?;
    for (dimension, &size) in (0..).zip(shape) {
        unsafe { set_size(shapes, result, dimension, size) };
    }
    Ok(())
}

unsafe fn set_size(shapes: GraftShapes, result: isize, dimension: isize, size: Size) {
    match size {
        Size::Unknown => {}
        Size::Constant(size) => unsafe { graftShapesSetConstant(shapes, result, dimension, size) },
        Size::Value(size) => unsafe {
            graftShapesSetValue(shapes, result, dimension, size.to_raw())
        },
    }
}

fn query_shapes(call: impl FnOnce(GraftShapes) -> GraftError) -> Result<Owned<GraftShapes>> {
    query(
        unsafe { Owned::new(graftShapesCreate(), graftShapesDestroy) },
        |shapes| call(shapes.raw),
    )
}

unsafe fn shape<'a>(shapes: GraftShapes, result: isize) -> Vec<Size<'a>> {
    unsafe {
        (0..graftShapesGetRank(shapes, result))
            .map(|dimension| size(shapes, result, dimension))
            .collect()
    }
}

#[expect(non_upper_case_globals, reason = "the names are C's")]
unsafe fn size<'a>(shapes: GraftShapes, result: isize, dimension: isize) -> Size<'a> {
    unsafe {
        match graftShapesGetKind(shapes, result, dimension) {
            GraftSizeConstant => Size::Constant(graftShapesGetConstant(shapes, result, dimension)),
            GraftSizeValue => Size::Value(ValueView::from_raw(graftShapesGetValue(
                shapes, result, dimension,
            ))),
            _ => Size::Unknown,
        }
    }
}
