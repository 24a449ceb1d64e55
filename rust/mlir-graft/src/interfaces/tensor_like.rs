// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `TensorLikeType` and `BufferLikeType`.

use crate::{
    Answer, Interface, Kind, Parameters, Result,
    callback::{Model, answer, model},
    ffi::*,
};
use melior::ir::{Type, TypeLike};

impl Interface {
    /// `TensorLikeType`.
    pub const TENSOR_LIKE: Self = Self::stock(graftInterfaceGetTensorLike);
    /// `BufferLikeType`.
    pub const BUFFER_LIKE: Self = Self::stock(graftInterfaceGetBufferLike);
}

model!(TensorModel for GraftTensorLikeModel {
    getBufferType(instance: MlirType, buffer: *mut MlirType);
    isCompatibleBuffer(instance: MlirType, buffer: MlirType, compatible: *mut bool);
});

/// How `one-shot-bufferize` turns a type of your own into a buffer. An op's
/// [`Bufferizable`](crate::Bufferizable) treats it as a tensor, and allocates it with ops
/// of its own. It and its buffer must be [shaped](Kind::shape) alike, or `bufferization`'s
/// ops between them do not verify. Where the tensor stays and an op uses its buffer, that
/// cannot be a memref.
///
/// MLIR neither analyses nor copies such a tensor. So an op may write to its buffer only
/// as the one user of a buffer that is new in the op's block, or else the pass fails. So
/// it does where an op of `scf`, `cf` or `arith` passes one on.
#[must_use]
pub struct TensorLike(TensorModel);

impl TensorLike {
    /// `buffer_type` gives a memref type or another [buffer-like](Kind::buffer_like) one,
    /// or `None` for an instance that cannot be bufferized.
    pub fn new(
        buffer_type: impl Fn(Parameters) -> Result<Option<Type>> + Send + Sync + 'static,
    ) -> Self {
        Self(TensorModel {
            getBufferType: Some(Box::new(move |instance, out| unsafe {
                answer(
                    out,
                    type_or_null(buffer_type(Parameters::of_type(instance))?),
                )
            })),
            isCompatibleBuffer: None,
        })
    }

    /// Says whether an instance can also be in a buffer of some other type.
    pub fn compatible_buffer_if<A: Answer<bool>>(
        mut self,
        compatible: impl for<'a> Fn(Parameters<'a>, Type<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.isCompatibleBuffer = Some(Box::new(move |instance, buffer, out| unsafe {
            answer(
                out,
                compatible(Parameters::of_type(instance), Type::from_raw(buffer)),
            )
        }));
        self
    }
}

impl Kind {
    /// Makes a type one that bufferizes, and the `bufferization` dialect a dependency.
    ///
    /// ```
    /// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
    /// # let registry = DialectRegistry::new();
    /// # register_all_dialects(&registry);
    /// # let context = Context::new_with_registry(&registry, true);
    /// use mlir_graft::{ContextExt, Dialect, Kind, TensorLike, TypeExt};
    ///
    /// let buffered = TensorLike::new(|this| this.context().parse_type("!calc.canvas").map(Some));
    /// Dialect::new("calc")
    ///     .type_kind(Kind::new("image").tensor_like(buffered))
    ///     .type_kind(Kind::new("canvas").buffer_like())
    ///     .load(&context)?;
    ///
    /// let buffer = context.parse_type("!calc.image")?.buffer_type()?;
    /// assert_eq!(buffer, Some(context.parse_type("!calc.canvas")?));
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn tensor_like(self, tensor: TensorLike) -> Self {
        self.step(|kind| unsafe { graftKindDefinitionAddTensorLike(kind, &tensor.0.into_raw()) })
    }

    /// Lets a type be the buffer of a [tensor-like](Self::tensor_like) one.
    pub fn buffer_like(self) -> Self {
        self.step(|kind| unsafe { graftKindDefinitionAddBufferLike(kind) })
    }
}

pub(crate) fn buffer_type(r#type: Type) -> Result<Option<Type>> {
    query(NULL_TYPE, |out| unsafe {
        graftTypeGetBufferType(r#type.to_raw(), out)
    })
    .map(|buffer| unsafe { Type::from_option_raw(buffer) })
}
