// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `SelectLikeOpInterface`.

use crate::{
    Answer, Interface, Op, OpView, OperationView, Result, ValueView,
    callback::{answer, model, view_of},
    ffi::*,
};

/// The three operands of a selection, as positions or as values.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct SelectOperands<T> {
    /// What decides. A shaped one decides for each element.
    pub condition: T,
    /// The result where that is true.
    pub true_value: T,
    /// The result where it is false.
    pub false_value: T,
}

impl Interface {
    /// `SelectLikeOpInterface`.
    pub const SELECT_LIKE: Self = Self::stock(graftInterfaceGetSelectLike);
}

model!(SelectModel for GraftSelectLikeModel {
    locateOperands(op: MlirOperation, condition: *mut isize, true_value: *mut isize, false_value: *mut isize);
});

impl<V: OpView + 'static> Op<V> {
    /// Says that the op's one result is its second or third operand, as the first decides.
    ///
    /// ```
    /// use mlir_graft::{Dialect, Op, types};
    ///
    /// let choose = Op::new("choose")
    ///     .operand("condition", types::I1)
    ///     .operand("if_true", types::I32)
    ///     .operand("if_false", types::I32)
    ///     .result("chosen", types::I32)
    ///     .select_like();
    /// Dialect::new("calc").op(choose).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn select_like(self) -> Self {
        self.model(graftOpDefinitionAddSelectLike, SelectModel::default())
    }

    /// Says that the op's one result is one of two operands, as a third decides, and
    /// asks a callback for their positions.
    pub fn select_like_with<A: Answer<SelectOperands<usize>>>(
        self,
        locate: impl Fn(V::At<'_>) -> A + Send + Sync + 'static,
    ) -> Self {
        let model = SelectModel {
            locateOperands: Some(Box::new(
                move |op, condition, true_value, false_value| unsafe {
                    let positions = locate(view_of::<V>(op)).into_result()?;
                    answer(condition, signed(positions.condition))?;
                    answer(true_value, signed(positions.true_value))?;
                    answer(false_value, signed(positions.false_value))
                },
            )),
        };
        self.model(graftOpDefinitionAddSelectLike, model)
    }
}

impl<'a> OperationView<'a> {
    /// What the op chooses between, and by what.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn select_operands(self) -> Result<SelectOperands<ValueView<'a>>> {
        let [condition, true_value, false_value] = query(
            [NULL_VALUE; 3],
            |[condition, true_value, false_value]| unsafe {
                graftOperationGetSelectOperands(self.to_raw(), condition, true_value, false_value)
            },
        )?
        .map(|value| unsafe { ValueView::from_raw(value) });
        Ok(SelectOperands {
            condition,
            true_value,
            false_value,
        })
    }
}
