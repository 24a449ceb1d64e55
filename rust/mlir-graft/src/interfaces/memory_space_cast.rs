// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `MemorySpaceCastOpInterface` and `MemorySpaceCastConsumerOpInterface`.

use crate::{
    Answer, Builder, Fits, Interface, Op, OpView, OperationView, Result, Untyped, ValueView,
    callback::{Of, answer, compatibility, model, view_of},
    ffi::*,
    list,
};
use melior::ir::{Type, TypeLike};
use std::marker::PhantomData;

impl Interface {
    /// `MemorySpaceCastOpInterface`.
    pub const MEMORY_SPACE_CAST: Self = Self::stock(graftInterfaceGetMemorySpaceCast);
    /// `MemorySpaceCastConsumerOpInterface`.
    pub const MEMORY_SPACE_CAST_CONSUMER: Self =
        Self::stock(graftInterfaceGetMemorySpaceCastConsumer);
}

model!(CastModel for GraftMemorySpaceCastModel {
    isSourcePromotable(op: MlirOperation, promotable: *mut bool);
    isValidCast(op: MlirOperation, source: MlirType, target: MlirType, valid: *mut bool);
});

/// How an op turns its first operand into its one result, a [pointer](crate::PtrLike) of
/// the same kind. `bubble-down-memory-space-casts` passes over it only if it is pure, and
/// changes nothing but the memory space.
#[must_use]
pub struct MemorySpaceCast<V = Untyped>(CastModel, Of<V>);

impl Default for MemorySpaceCast {
    fn default() -> Self {
        Self::typed()
    }
}

impl MemorySpaceCast {
    /// A cast that is never passed over.
    pub fn new() -> Self {
        Self::typed()
    }
}

impl<V: OpView + 'static> MemorySpaceCast<V> {
    /// Starts a model as [`new`](MemorySpaceCast::new) does, whose callbacks are
    /// given the typed view `V`.
    pub fn typed() -> Self {
        Self(Default::default(), PhantomData)
    }

    /// Says whether a consumer may use the op's operand in the place of its result.
    pub fn source_promotable_if<A: Answer<bool>>(
        mut self,
        promotable: impl Fn(V::At<'_>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.isSourcePromotable = Some(Box::new(move |op, out| unsafe {
            answer(out, promotable(view_of::<V>(op)))
        }));
        self
    }

    /// Says whether a copy of the op from a source type to a target type would be valid.
    /// One is made for a consumer's result.
    pub fn valid_if<A: Answer<bool>>(
        mut self,
        valid: impl for<'a> Fn(V::At<'a>, Type<'a>, Type<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.isValidCast = Some(Box::new(compatibility::<V, _>(valid)));
        self
    }
}

model!(ConsumerModel for GraftMemorySpaceCastConsumerModel {
    acceptsSource(op: MlirOperation, operand: isize, source: MlirValue, accepts: *mut bool);
    rebuild(op: MlirOperation, operand: isize, source: MlirValue, builder: MlirRewriterBase, results: GraftValueList);
});

/// How an op uses a pointer in its own memory space. It needs at least one callback. Each
/// gets the position of an operand that is the result of a cast, and that cast's source.
#[must_use]
pub struct MemorySpaceCastConsumer<V = Untyped>(ConsumerModel, Of<V>);

impl Default for MemorySpaceCastConsumer {
    fn default() -> Self {
        Self::typed()
    }
}

impl MemorySpaceCastConsumer {
    /// Starts a consumer.
    pub fn new() -> Self {
        Self::typed()
    }
}

impl<V: OpView + 'static> MemorySpaceCastConsumer<V> {
    /// Starts a model as [`new`](MemorySpaceCastConsumer::new) does, whose callbacks are
    /// given the typed view `V`.
    pub fn typed() -> Self {
        Self(Default::default(), PhantomData)
    }

    /// Says whether the op can take the source at that position, with no other change.
    pub fn accepts_source_if<A: Answer<bool>>(
        mut self,
        accepts: impl for<'a> Fn(V::At<'a>, usize, ValueView<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.acceptsSource = Some(Box::new(move |op, operand, source, out| unsafe {
            answer(
                out,
                accepts(
                    view_of::<V>(op),
                    operand as usize,
                    ValueView::from_raw(source),
                ),
            )
        }));
        self
    }

    /// Builds the op anew on a source that it does not accept as it is, and gives a value
    /// for each of its results, or none to decline. The library casts back those that are
    /// in the source's memory space, and replaces the op.
    pub fn rebuild(
        mut self,
        rebuild: impl for<'a> Fn(
            V::At<'a>,
            usize,
            ValueView<'a>,
            Builder<'a>,
        ) -> Result<Vec<ValueView<'a>>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.rebuild = Some(Box::new(
            move |op, operand, source, builder, results| unsafe {
                let (op, builder) = Builder::with_view::<V>(op, builder);
                list::set_values(
                    results,
                    rebuild(op, operand as usize, ValueView::from_raw(source), builder)?,
                );
                Ok(())
            },
        ));
        self
    }
}

impl<V: OpView + 'static> Op<V> {
    /// Says that the op casts a pointer to another memory space.
    ///
    /// ```
    /// use mlir_graft::{Dialect, MemorySpaceCast, Op, types};
    ///
    /// let near = Op::new("near")
    ///     .operand("pointer", types::ANY)
    ///     .result("near", types::ANY)
    ///     .pure()
    ///     .memory_space_cast(MemorySpaceCast::new().source_promotable_if(|_| true));
    /// Dialect::new("calc").op(near).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn memory_space_cast(self, cast: MemorySpaceCast<impl Fits<V>>) -> Self {
        self.model(graftOpDefinitionAddMemorySpaceCast, cast.0)
    }

    /// Lets `bubble-down-memory-space-casts` have the op use what was cast.
    pub fn memory_space_cast_consumer(
        self,
        consumer: MemorySpaceCastConsumer<impl Fits<V>>,
    ) -> Self {
        self.model(graftOpDefinitionAddMemorySpaceCastConsumer, consumer.0)
    }
}

/// These fail for an op that is no memory space cast.
impl<'a> OperationView<'a> {
    /// The pointer that the op casts, and whether a consumer may use that instead.
    ///
    /// # Errors
    ///
    /// `Unsupported` if the op lacks the interface, and `InvalidIr` if it was left malformed. A
    /// callback's failure is returned.
    pub fn memory_space_cast(self) -> Result<(ValueView<'a>, bool)> {
        query((NULL_VALUE, false), |(source, promotable)| unsafe {
            graftOperationGetMemorySpaceCast(self.to_raw(), source, promotable)
        })
        .map(|(source, promotable)| (unsafe { ValueView::from_raw(source) }, promotable))
    }

    /// Whether a copy of the op with these types would be valid. False unless both are
    /// pointer-like.
    ///
    /// # Errors
    ///
    /// `InvalidArgument` for a type of another context. `Unsupported` if the op lacks the
    /// interface, and `InvalidIr` if it was left malformed. A callback's failure is returned.
    pub fn is_valid_memory_space_cast(self, source: Type<'a>, target: Type<'a>) -> Result<bool> {
        query(false, |valid| unsafe {
            graftOperationIsValidMemorySpaceCast(
                self.to_raw(),
                source.to_raw(),
                target.to_raw(),
                valid,
            )
        })
    }
}
