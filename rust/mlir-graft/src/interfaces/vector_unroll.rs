// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `VectorUnrollOpInterface`.

use crate::{
    Answer, Interface, Op, OpView, OperationView, Result,
    callback::{model, view_of},
    ffi::*,
    index,
};

impl Interface {
    /// `VectorUnrollOpInterface`.
    pub const VECTOR_UNROLL: Self = Self::stock(graftInterfaceGetVectorUnroll);
}

model!(UnrollModel for GraftVectorUnrollModel {
    getShape(op: MlirOperation, shape: GraftIndexList);
});

impl<V: OpView + 'static> Op<V> {
    /// Says that the op can be split into smaller ones over the shape of its only result.
    /// Stock patterns split an op that is also `Elementwise`, `Scalarizable`,
    /// `Vectorizable` and `Tensorizable`.
    ///
    /// ```
    /// # let context = mlir_graft::melior::Context::new();
    /// use mlir_graft::{ContextExt, Dialect, ModuleExt, Op, types};
    ///
    /// let noise = Op::new("noise").result("output", types::ANY).vector_unroll();
    /// Dialect::new("calc").op(noise).load(&context)?;
    ///
    /// let module = context.parse_module(r#"%0 = "calc.noise"() : () -> vector<2x4xf32>"#)?;
    /// let noise = module.view().walk().find(|op| op.is("calc.noise")).unwrap();
    /// assert_eq!(noise.unroll_shape()?, [2, 4]);
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn vector_unroll(self) -> Self {
        self.model(graftOpDefinitionAddVectorUnroll, UnrollModel::default())
    }

    /// Asks a callback for the shape over which the op [unrolls](Self::vector_unroll):
    /// positive sizes, or none if it cannot be unrolled.
    pub fn vector_unroll_with<A: Answer<Vec<i64>>>(
        self,
        shape: impl Fn(V::At<'_>) -> A + Send + Sync + 'static,
    ) -> Self {
        let model = UnrollModel {
            getShape: Some(Box::new(move |op, out| unsafe {
                index::append_all(out, shape(view_of::<V>(op)).into_result()?);
                Ok(())
            })),
        };
        self.model(graftOpDefinitionAddVectorUnroll, model)
    }
}

impl OperationView<'_> {
    /// The shape over which the op can be split, which is empty if there is nothing to unroll.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn unroll_shape(self) -> Result<Vec<i64>> {
        index::query_constants(|shape| unsafe {
            graftOperationGetUnrollShape(self.to_raw(), shape)
        })
    }
}
