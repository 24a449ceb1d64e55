// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `OffsetSizeAndStrideOpInterface`.

use crate::{
    Answer, Interface, Op, OpView, OperationView, Result, Tile,
    callback::{Model, answer, model, view_of},
    ffi::*,
    index,
};

impl Interface {
    /// `OffsetSizeAndStrideOpInterface`.
    pub const OFFSET_SIZE_AND_STRIDE: Self = Self::stock(graftInterfaceGetOffsetSizeAndStride);
}

model!(SliceModel for GraftOffsetSizeAndStrideModel {
    getRank(op: MlirOperation, rank: *mut isize);
});

impl<V: OpView + 'static> Op<V> {
    /// Gives the op an offset, a size and a stride for each dimension, as
    /// `tensor.extract_slice` has.
    ///
    /// The values are three variadic `index` operands in a row, after `start` single
    /// ones, so the op needs `AttrSizedOperandSegments`. The constants are the
    /// `array<i64>` attributes `static_offsets`, `static_sizes` and `static_strides`,
    /// which this declares unless the op does.
    ///
    /// ```
    /// use mlir_graft::{Dialect, Op, Trait, types};
    ///
    /// let slice = Op::new("slice")
    ///     .operand("source", types::ANY)
    ///     .variadic_operand("offsets", types::INDEX)
    ///     .variadic_operand("sizes", types::INDEX)
    ///     .variadic_operand("strides", types::INDEX)
    ///     .result("part", types::ANY)
    ///     .traits([Trait::AttrSizedOperandSegments])
    ///     .offset_size_and_stride(1);
    /// Dialect::new("calc").op(slice).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn offset_size_and_stride(self, start: usize) -> Self {
        self.slice_model(start, SliceModel::default())
    }

    /// Gives the op [offsets, sizes and strides](Self::offset_size_and_stride), and asks
    /// a callback how many dimensions they must describe.
    pub fn offset_size_and_stride_with<A: Answer<usize>>(
        self,
        start: usize,
        rank: impl Fn(V::At<'_>) -> A + Send + Sync + 'static,
    ) -> Self {
        let model = SliceModel {
            getRank: Some(Box::new(move |op, out| unsafe {
                answer(out, signed(rank(view_of::<V>(op)).into_result()?))
            })),
        };
        self.slice_model(start, model)
    }

    fn slice_model(self, start: usize, model: SliceModel) -> Self {
        self.step(move |op| unsafe {
            graftOpDefinitionAddOffsetSizeAndStride(op, signed(start), &model.into_raw())
        })
    }
}

impl<'a> OperationView<'a> {
    /// An offset, a size and a stride for each dimension.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn offsets_sizes_and_strides(self) -> Result<Tile<'a>> {
        let [offsets, sizes, strides] = index::query_lists(|[offsets, sizes, strides]| unsafe {
            graftOperationGetOffsetsSizesAndStrides(self.to_raw(), offsets, sizes, strides)
        })?;
        Ok(Tile {
            offsets,
            sizes,
            strides,
        })
    }
}
