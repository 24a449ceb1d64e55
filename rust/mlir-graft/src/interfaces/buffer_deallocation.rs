// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! `BufferDeallocationOpInterface`.

use crate::{
    Builder, Fits, Interface, Op, OpView, Result, Untyped, ValueView, Verdict,
    callback::{Of, answer, model},
    ffi::*,
};
use std::marker::PhantomData;

/// A running deallocation, at one op. An ownership is an `i1` that says at run time
/// whether the block has to free a buffer.
#[derive(Clone, Copy)]
pub struct Deallocator<'a> {
    raw: GraftDeallocator,
    _scope: Invariant<'a>,
}

impl<'a> Deallocator<'a> {
    unsafe fn from_raw(raw: GraftDeallocator) -> Self {
        Self {
            raw,
            _scope: PhantomData,
        }
    }

    /// The ownership of a memref operand, if one value has it.
    pub fn ownership(self, buffer: ValueView<'a>) -> Option<ValueView<'a>> {
        unsafe {
            ValueView::from_option_raw(graftDeallocatorGetOwnership(self.raw, buffer.to_raw()))
        }
    }

    /// Says that the block is to free the memref `result` if `ownership` is true, unless
    /// it passes that buffer on. Outside [`process`](BufferDeallocation::process), or with
    /// other values than those, the callback fails.
    pub fn set_ownership(self, result: ValueView<'a>, ownership: ValueView<'a>) {
        unsafe { graftDeallocatorSetOwnership(self.raw, result.to_raw(), ownership.to_raw()) }
    }
}

impl Interface {
    /// `BufferDeallocationOpInterface`.
    pub const BUFFER_DEALLOCATION: Self = Self::stock(graftInterfaceGetBufferDeallocation);
}

model!(DeallocationModel for GraftBufferDeallocationModel {
    process(op: MlirOperation, deallocator: GraftDeallocator, builder: MlirRewriterBase, verdict: GraftVerdict);
    materializeOwnership(op: MlirOperation, result: MlirValue, deallocator: GraftDeallocator, builder: MlirRewriterBase, ownership: *mut MlirValue);
});

/// Which of an op's results its block has to free, in `ownership-based-buffer-deallocation`.
///
/// It lets that pass take an op with unknown effects, and a terminator that neither returns
/// nor branches with buffers. The pass does not ask an op whose buffers it can follow by
/// itself: a region branch or its terminator, a call, or a branch with effects, one successor
/// and no results.
#[must_use]
pub struct BufferDeallocation<V = Untyped>(DeallocationModel, Of<V>);

impl Default for BufferDeallocation {
    fn default() -> Self {
        Self::typed()
    }
}

impl BufferDeallocation {
    /// A result is freed if the op's effects allocate it on the heap. Any other is not,
    /// and is copied wherever its ownership is needed.
    pub fn new() -> Self {
        Self::typed()
    }
}

impl<V: OpView + 'static> BufferDeallocation<V> {
    /// Starts a model as [`new`](BufferDeallocation::new) does, whose callbacks are
    /// given the typed view `V`.
    pub fn typed() -> Self {
        Self(Default::default(), PhantomData)
    }

    /// Gives results their ownership. The builder points after the op, or before a
    /// terminator. Rejecting fails the pass.
    pub fn process(
        mut self,
        process: impl for<'a> Fn(V::At<'a>, Deallocator<'a>, Builder<'a>) -> Verdict<'a>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.process = Some(Box::new(move |op, deallocator, builder, verdict| unsafe {
            let (op, builder) = Builder::with_view::<V>(op, builder);
            process(op, Deallocator::from_raw(deallocator), builder)
                .or_else(|rejection| rejection.deliver(verdict))
        }));
        self
    }

    /// Builds the ownership of a result that has none, in the place of a copy. `None` declines.
    pub fn materialize_ownership(
        mut self,
        materialize: impl for<'a> Fn(
            V::At<'a>,
            ValueView<'a>,
            Deallocator<'a>,
            Builder<'a>,
        ) -> Result<Option<ValueView<'a>>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.materializeOwnership = Some(Box::new(
            move |op, result, deallocator, builder, out| unsafe {
                let (op, builder) = Builder::with_view::<V>(op, builder);
                let ownership = materialize(
                    op,
                    ValueView::from_raw(result),
                    Deallocator::from_raw(deallocator),
                    builder,
                )?;
                answer(out, ownership.map_or(NULL_VALUE, ValueView::to_raw))
            },
        ));
        self
    }
}

impl<V: OpView + 'static> Op<V> {
    /// Lets `ownership-based-buffer-deallocation` take the op.
    ///
    /// ```
    /// use mlir_graft::{BufferDeallocation, Dialect, Op, types};
    ///
    /// // The result is the operand's buffer, so whoever owns that owns the result.
    /// let handed_on = BufferDeallocation::new()
    ///     .materialize_ownership(|op, _, deallocator, _| Ok(deallocator.ownership(op.operand(0))));
    /// let sort = Op::new("sort")
    ///     .operand("items", types::ANY)
    ///     .result("sorted", types::ANY)
    ///     .buffer_deallocation(handed_on);
    /// Dialect::new("calc").op(sort).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn buffer_deallocation(self, deallocation: BufferDeallocation<impl Fits<V>>) -> Self {
        self.model(graftOpDefinitionAddBufferDeallocation, deallocation.0)
    }
}
