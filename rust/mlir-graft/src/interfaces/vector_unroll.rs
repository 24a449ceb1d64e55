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
    /// The shape over which the op can be split, which is empty if there is nothing to
    /// unroll. Fails if it lacks the interface.
    pub fn unroll_shape(self) -> Result<Vec<i64>> {
        index::query_constants(|shape| unsafe {
            graftOperationGetUnrollShape(self.to_raw(), shape)
        })
    }
}
