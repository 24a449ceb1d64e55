// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `VerifiableTensorEncoding`.

use crate::{
    Interface, Kind, Parameters, Result, Verdict,
    callback::{Model, model},
    error::check,
    ffi::*,
    index,
};
use melior::ir::{Attribute, AttributeLike, Type, TypeLike};

impl Interface {
    /// `VerifiableTensorEncoding`.
    pub const TENSOR_ENCODING: Self = Self::stock(graftInterfaceGetTensorEncoding);
}

model!(EncodingModel for GraftTensorEncodingModel {
    verify(encoding: MlirAttribute, shape: GraftIndexList, element: MlirType, verdict: GraftVerdict);
});

impl Kind {
    /// Has an attribute check the sizes and the element type of the tensors whose encoding
    /// it is, as in `tensor<4xf32, #pack.nibbles>`. `None` is a dynamic size.
    ///
    /// ```
    /// # let context = mlir_graft::melior::Context::new();
    /// use mlir_graft::{ContextExt, Dialect, Kind, Rejection};
    ///
    /// let paired = Kind::new("paired").tensor_encoding(|_, sizes, _| match sizes {
    ///     [.., Some(last)] if last % 2 == 0 => Ok(()),
    ///     _ => Err(Rejection::new("needs an even last size")),
    /// });
    /// Dialect::new("calc").attribute_kind(paired).load(&context)?;
    ///
    /// assert!(context.parse_type("tensor<4xi4, #calc.paired>").is_ok());
    /// assert!(context.parse_type("tensor<3xi4, #calc.paired>").is_err());
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn tensor_encoding(
        self,
        verify: impl for<'a> Fn(Parameters<'a>, &[Option<i64>], Type<'a>) -> Verdict<'a>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let model = EncodingModel {
            verify: Some(Box::new(move |encoding, shape, element, verdict| unsafe {
                verify(
                    Parameters::of_attribute(encoding),
                    &index::read_sizes(shape),
                    Type::from_raw(element),
                )
                .or_else(|rejection| rejection.deliver(verdict))
            })),
        };
        self.step(|kind| unsafe { graftKindDefinitionAddTensorEncoding(kind, &model.into_raw()) })
    }
}

pub(crate) fn verify_encoding(encoding: Attribute, tensor: Type) -> Result<()> {
    unsafe {
        check(graftAttributeVerifyEncoding(
            encoding.to_raw(),
            tensor.to_raw(),
        ))
    }
}
