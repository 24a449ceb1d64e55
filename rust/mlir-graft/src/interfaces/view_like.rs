// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `ViewLikeOpInterface`.

use crate::{
    Answer, Interface, Op, OpView, OperationView, Result, ValueView,
    callback::{answer, model, view_of},
    ffi::*,
};

impl Interface {
    /// `ViewLikeOpInterface`.
    pub const VIEW_LIKE: Self = Self::stock(graftInterfaceGetViewLike);
}

model!(ViewLikeModel for GraftViewLikeModel {
    getSource(op: MlirOperation, operand: *mut isize);
});

impl<V: OpView + 'static> Op<V> {
    /// Says that the first result is always a view of a declared operand, and of
    /// nothing else. Neither may be optional or variadic. For a result that only
    /// may be an operand, use [`may_alias`](Self::may_alias).
    ///
    /// ```
    /// use mlir_graft::{Dialect, Op, types::ANY};
    ///
    /// let row = Op::new("row")
    ///     .operand("matrix", ANY)
    ///     .result("row", ANY)
    ///     .view_source("matrix");
    /// Dialect::new("calc").op(row).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn view_source(self, operand: &str) -> Self {
        self.named_step(operand, |op, operand| unsafe {
            graftOpDefinitionSetViewSource(op, operand)
        })
    }

    /// Asks a callback for the position of the operand that the first result
    /// views. It fails if the op has no such operand. Unlike
    /// [`view_source`](Self::view_source), an [`Extension`](crate::Extension)
    /// can attach this.
    ///
    /// ```
    /// use mlir_graft::{Extension, Op};
    ///
    /// let last = Op::new("calc.last").view_source_with(|op| op.operands().len() - 1);
    /// Extension::new().op(last).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn view_source_with<A: Answer<usize>>(
        self,
        ask: impl Fn(V::At<'_>) -> A + Send + Sync + 'static,
    ) -> Self {
        let model = ViewLikeModel {
            getSource: Some(Box::new(move |op, out| unsafe {
                answer(out, signed(ask(view_of::<V>(op)).into_result()?))
            })),
        };
        self.model(graftOpDefinitionAddViewLike, model)
    }
}

impl<'a> OperationView<'a> {
    /// The value that the op's first result views.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn view_source(self) -> Result<ValueView<'a>> {
        query(NULL_VALUE, |source| unsafe {
            graftOperationGetViewSource(self.to_raw(), source)
        })
        .map(|source| unsafe { ValueView::from_raw(source) })
    }
}
