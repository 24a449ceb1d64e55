// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `ShapedDimOpInterface`.

use crate::{
    Callback, Index, Interface, Op, OpView, OperationView, Result, ValueView,
    callback::{answer, model, view_of},
    ffi::*,
    index,
};

impl Interface {
    /// `ShapedDimOpInterface`.
    pub const SHAPED_DIM: Self = Self::stock(graftInterfaceGetShapedDim);
}

model!(DimModel for GraftShapedDimModel {
    locateDimension(op: MlirOperation, shaped: *mut isize, dimension: GraftIndexList);
});

impl<V: OpView + 'static> Op<V> {
    /// Says that the op's one `index` result is the size of its first operand, in the
    /// dimension that its second gives, as in `memref.dim`. It can then be an affine symbol.
    ///
    /// ```
    /// use mlir_graft::{Dialect, Op, types};
    ///
    /// let size = Op::new("size")
    ///     .operand("shaped", types::ANY)
    ///     .operand("dimension", types::INDEX)
    ///     .result("size", types::INDEX)
    ///     .shaped_dim();
    /// Dialect::new("calc").op(size).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn shaped_dim(self) -> Self {
        self.model(graftOpDefinitionAddShapedDim, DimModel::default())
    }

    /// Says that the op [measures a dimension](Self::shaped_dim), and asks a callback for
    /// the position of the measured operand, and the dimension: a constant or an operand.
    pub fn shaped_dim_with(
        self,
        locate: impl for<'a> Callback<V::At<'a>, Result<(usize, Index<'a>)>> + Send + Sync + 'static,
    ) -> Self {
        let model = DimModel {
            locateDimension: Some(Box::new(move |op, shaped, out| unsafe {
                let (position, dimension) = locate(view_of::<V>(op))?;
                dimension.append_to(out);
                answer(shaped, signed(position))
            })),
        };
        self.model(graftOpDefinitionAddShapedDim, model)
    }
}

impl<'a> OperationView<'a> {
    /// The value that the op measures, and the dimension.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn shaped_dim(self) -> Result<(ValueView<'a>, Index<'a>)> {
        let mut shaped = NULL_VALUE;
        let [dimension] = index::query_lists(|[dimension]| unsafe {
            graftOperationGetShapedDim(self.to_raw(), &mut shaped, dimension)
        })?;
        Ok((unsafe { ValueView::from_raw(shaped) }, dimension[0]))
    }
}
