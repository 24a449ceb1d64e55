// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The interfaces through which `mem2reg` turns memory into values.

use super::memory_slot::{complete_callback, rewrite_and_decide, slots_callback};
use crate::{
    Allocated, Answer, Builder, Callback, Deletion, Fits, Interface, MemorySlot, Op, OpView,
    OperationView, Result, Rewriter, Untyped, ValueView,
    callback::{Of, answer, model, view_of},
    ffi::*,
};
use std::marker::PhantomData;

impl Interface {
    /// `PromotableAllocationOpInterface`.
    pub const PROMOTABLE_ALLOCATION: Self = Self::stock(graftInterfaceGetPromotableAllocation);
    /// `PromotableMemOpInterface`.
    pub const PROMOTABLE_ACCESS: Self = Self::stock(graftInterfaceGetPromotableAccess);
    /// `PromotableOpInterface`.
    pub const PROMOTABLE_USER: Self = Self::stock(graftInterfaceGetPromotableUser);
}

model!(AllocationModel for GraftPromotableAllocationModel {
    getSlots(op: MlirOperation, slots: GraftMemorySlots);
    buildDefaultValue(op: MlirOperation, slot: GraftMemorySlot, builder: MlirRewriterBase, value: *mut MlirValue);
    handleBlockArgument(op: MlirOperation, slot: GraftMemorySlot, argument: MlirValue, builder: MlirRewriterBase);
    complete(op: MlirOperation, slot: GraftMemorySlot, rewriter: MlirRewriterBase, erase: *mut bool);
});

/// How an op allocates memory that can become values.
#[must_use]
pub struct PromotableAllocation<V = Untyped>(AllocationModel, Of<V>);

impl PromotableAllocation {
    /// `slots` lists what can be promoted.
    pub fn new(
        slots: impl Fn(OperationView) -> Result<Vec<Allocated>> + Send + Sync + 'static,
    ) -> Self {
        Self::typed(slots)
    }
}

impl<V: OpView + 'static> PromotableAllocation<V> {
    /// Starts a model as [`new`](PromotableAllocation::new) does, whose callbacks are
    /// given the typed view `V`.
    pub fn typed(
        slots: impl for<'a> Callback<V::At<'a>, Result<Vec<Allocated<'a>>>> + Send + Sync + 'static,
    ) -> Self {
        Self(
            AllocationModel {
                getSlots: Some(Box::new(slots_callback::<V>(slots))),
                ..AllocationModel::default()
            },
            PhantomData,
        )
    }

    /// Builds what a load gives before any store. By default, `ub.poison`.
    pub fn default_value(
        mut self,
        build: impl for<'a> Fn(V::At<'a>, MemorySlot<'a>, Builder<'a>) -> Result<ValueView<'a>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.buildDefaultValue = Some(Box::new(move |op, slot, builder, out| unsafe {
            let (op, builder) = Builder::with_view::<V>(op, builder);
            answer(
                out,
                build(op, MemorySlot::from_raw(slot), builder)?.to_raw(),
            )
        }));
        self
    }

    /// Hears of each block argument that now carries the slot's value.
    pub fn on_block_argument(
        mut self,
        hear: impl for<'a> Fn(V::At<'a>, MemorySlot<'a>, ValueView<'a>, Builder<'a>) -> Result<()>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.handleBlockArgument = Some(Box::new(move |op, slot, argument, builder| unsafe {
            let (op, builder) = Builder::with_view::<V>(op, builder);
            hear(
                op,
                MemorySlot::from_raw(slot),
                ValueView::from_raw(argument),
                builder,
            )
        }));
        self
    }

    /// Hears that the slot is gone. By default the op is deleted, once it is unused.
    ///
    /// An op with other slots may build an allocation for those alone, and move
    /// their uses to it. The pass goes on with that replacement.
    pub fn on_complete(
        mut self,
        complete: impl for<'a> Fn(V::At<'a>, MemorySlot<'a>, Rewriter<'a>) -> Result<Deletion>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.complete = Some(Box::new(complete_callback::<V>(complete)));
        self
    }
}

/// The uses by one op that stand in the way of promoting a slot.
#[derive(Clone, Copy)]
pub struct Promotion<'a> {
    raw: GraftPromotion,
    _scope: Invariant<'a>,
}

impl<'a> Promotion<'a> {
    unsafe fn from_raw(raw: GraftPromotion) -> Self {
        Self {
            raw,
            _scope: PhantomData,
        }
    }

    /// The slot.
    ///
    /// # Panics
    ///
    /// In a [`PromotableUser`], which MLIR does not tell.
    #[track_caller]
    pub fn slot(self) -> MemorySlot<'a> {
        unsafe { MemorySlot::from_option_raw(graftPromotionGetSlot(self.raw)) }
            .expect("only a load or a store is told its slot")
    }

    /// The positions of the operands that stand in the way, in rising order.
    pub fn blocking_uses(self) -> impl ExactSizeIterator<Item = usize> + use<'a> {
        (0..unsafe { graftPromotionGetNumBlockingUses(self.raw) })
            .map(move |index| unsafe { graftPromotionGetBlockingUse(self.raw, index) as usize })
    }

    /// The slot's value before the op, once the promotion has been decided.
    pub fn reaching_definition(self) -> Option<ValueView<'a>> {
        unsafe { ValueView::from_option_raw(graftPromotionGetReachingDefinition(self.raw)) }
    }

    /// When asked whether the uses can be removed: says that the uses of one of
    /// the op's results must go too.
    pub fn block_result(self, result: ValueView<'a>) {
        unsafe { graftPromotionBlockResult(self.raw, result.to_raw()) }
    }
}

fn removable_callback<V: OpView, A: Answer<bool>>(
    removable: impl for<'a> Fn(V::At<'a>, Promotion<'a>) -> A,
) -> impl Fn(MlirOperation, GraftPromotion, *mut bool) -> Result<()> {
    move |op, promotion, out| unsafe {
        answer(
            out,
            removable(view_of::<V>(op), Promotion::from_raw(promotion)),
        )
    }
}

fn remove_callback<V: OpView>(
    remove: impl for<'a> Fn(V::At<'a>, Promotion<'a>, Rewriter<'a>) -> Result<Deletion>,
) -> impl Fn(MlirOperation, GraftPromotion, MlirRewriterBase, *mut bool) -> Result<()> {
    move |op, promotion, rewriter, erase| unsafe {
        rewrite_and_decide(op, rewriter, erase, |op, rewriter| {
            remove(V::wrap(op), Promotion::from_raw(promotion), rewriter)
        })
    }
}

/// What an op does to a slot.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub struct Access {
    /// Whether it reads it.
    pub loads: bool,
    /// Whether it writes it.
    pub stores: bool,
}

model!(AccessModel for GraftPromotableAccessModel {
    getAccess(op: MlirOperation, slot: GraftMemorySlot, loads: *mut bool, stores: *mut bool);
    getStored(op: MlirOperation, promotion: GraftPromotion, builder: MlirRewriterBase, value: *mut MlirValue);
    canRemoveUses(op: MlirOperation, promotion: GraftPromotion, removable: *mut bool);
    removeUses(op: MlirOperation, promotion: GraftPromotion, rewriter: MlirRewriterBase, erase: *mut bool);
});

/// How a load or a store gives way to values.
#[must_use]
pub struct PromotableAccess<V = Untyped>(AccessModel, Of<V>);

impl PromotableAccess {
    /// `access` says what the op does to a slot, and `removable` whether it can
    /// do without its blocking uses. `access` is also asked about slots that the
    /// op does not use, so it must compare the pointer.
    pub fn new<A: Answer<Access>, B: Answer<bool>>(
        access: impl for<'a> Fn(OperationView<'a>, MemorySlot<'a>) -> A + Send + Sync + 'static,
        removable: impl for<'a> Fn(OperationView<'a>, Promotion<'a>) -> B + Send + Sync + 'static,
    ) -> Self {
        Self::typed(access, removable)
    }
}

impl<V: OpView + 'static> PromotableAccess<V> {
    /// Starts a model as [`new`](PromotableAccess::new) does, whose callbacks are
    /// given the typed view `V`.
    pub fn typed<A: Answer<Access>, B: Answer<bool>>(
        access: impl for<'a> Fn(V::At<'a>, MemorySlot<'a>) -> A + Send + Sync + 'static,
        removable: impl for<'a> Fn(V::At<'a>, Promotion<'a>) -> B + Send + Sync + 'static,
    ) -> Self {
        Self(
            AccessModel {
                getAccess: Some(Box::new(move |op, slot, loads, stores| unsafe {
                    let access =
                        access(view_of::<V>(op), MemorySlot::from_raw(slot)).into_result()?;
                    answer(loads, access.loads).and(answer(stores, access.stores))
                })),
                canRemoveUses: Some(Box::new(removable_callback::<V, _>(removable))),
                ..AccessModel::default()
            },
            PhantomData,
        )
    }

    /// Gives the slot's value after the op. An op that stores needs this.
    pub fn stored(
        mut self,
        stored: impl for<'a> Fn(V::At<'a>, Promotion<'a>, Builder<'a>) -> Result<ValueView<'a>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.getStored = Some(Box::new(move |op, promotion, builder, out| unsafe {
            let (op, builder) = Builder::with_view::<V>(op, builder);
            answer(
                out,
                stored(op, Promotion::from_raw(promotion), builder)?.to_raw(),
            )
        }));
        self
    }

    /// Removes the blocking uses. By default, the one result of a load is
    /// replaced by the reaching definition, and the op is deleted.
    pub fn remove_uses(
        mut self,
        remove: impl for<'a> Fn(V::At<'a>, Promotion<'a>, Rewriter<'a>) -> Result<Deletion>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.removeUses = Some(Box::new(remove_callback::<V>(remove)));
        self
    }
}

model!(UserModel for GraftPromotableUserModel {
    canRemoveUses(op: MlirOperation, promotion: GraftPromotion, removable: *mut bool);
    removeUses(op: MlirOperation, promotion: GraftPromotion, rewriter: MlirRewriterBase, erase: *mut bool);
});

/// How another user of a pointer, such as a cast or a lifetime marker, gives way.
#[must_use]
pub struct PromotableUser<V = Untyped>(UserModel, Of<V>);

impl Default for PromotableUser {
    fn default() -> Self {
        Self::typed()
    }
}

impl PromotableUser {
    /// The op can always be deleted, with all the users of its results.
    pub fn new() -> Self {
        Self::typed()
    }
}

impl<V: OpView + 'static> PromotableUser<V> {
    /// Starts a model as [`new`](PromotableUser::new) does, whose callbacks are
    /// given the typed view `V`.
    pub fn typed() -> Self {
        Self(Default::default(), PhantomData)
    }

    /// Says whether the op can do without its blocking uses.
    pub fn removable_if<A: Answer<bool>>(
        mut self,
        removable: impl for<'a> Fn(V::At<'a>, Promotion<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.0.canRemoveUses = Some(Box::new(removable_callback::<V, _>(removable)));
        self
    }

    /// Removes the blocking uses.
    pub fn remove_uses(
        mut self,
        remove: impl for<'a> Fn(V::At<'a>, Promotion<'a>, Rewriter<'a>) -> Result<Deletion>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.0.removeUses = Some(Box::new(remove_callback::<V>(remove)));
        self
    }
}

impl<V: OpView + 'static> Op<V> {
    /// Lets `mem2reg` promote what the op allocates.
    ///
    /// ```
    /// # use mlir_graft::melior::{Context, dialect::DialectRegistry, utility::register_all_dialects};
    /// # let registry = DialectRegistry::new();
    /// # register_all_dialects(&registry);
    /// # let context = Context::new_with_registry(&registry, true);
    /// use mlir_graft::{
    ///     Access, Allocated, ContextExt, Deletion, Dialect, ModuleExt, Op, PromotableAccess,
    ///     PromotableAllocation, types,
    /// };
    ///
    /// let allocation = PromotableAllocation::new(|op| {
    ///     Ok(vec![Allocated::new(op.result(0), op.context().parse_type("index")?)])
    /// })
    /// .default_value(|_, _, builder| builder.index(0));
    /// let variable = Op::new("var").result("pointer", types::I64).format("attr-dict");
    ///
    /// let access = PromotableAccess::new(
    ///     |op, slot| Access { loads: op.operand(0) == slot.pointer(), stores: false },
    ///     |_, promotion| promotion.blocking_uses().eq([0]),
    /// )
    /// .remove_uses(|op, promotion, rewriter| {
    ///     rewriter.replace_all_uses(op.result(0), promotion.reaching_definition().unwrap())?;
    ///     Ok(Deletion::Delete)
    /// });
    /// let get = Op::new("get").operand("pointer", types::I64).result("value", types::INDEX);
    ///
    /// Dialect::new("calc")
    ///     .depends_on("arith")
    ///     .op(variable.promotable_allocation(allocation))
    ///     .op(get.format("$pointer attr-dict").promotable_access(access))
    ///     .load(&context)?;
    /// let mut module = context.parse_module(
    ///     "func.func @f() -> index { %p = calc.var  %x = calc.get %p  return %x : index }",
    /// )?;
    /// module.run_pipeline("mem2reg")?;
    /// assert!(module.print()?.contains("return %c0"));
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn promotable_allocation(self, allocation: PromotableAllocation<impl Fits<V>>) -> Self {
        self.model(graftOpDefinitionAddPromotableAllocation, allocation.0)
    }

    /// Lets `mem2reg` remove a load or a store.
    pub fn promotable_access(self, access: PromotableAccess<impl Fits<V>>) -> Self {
        self.model(graftOpDefinitionAddPromotableAccess, access.0)
    }

    /// Lets `mem2reg` remove another use of a pointer.
    pub fn promotable_user(self, user: PromotableUser<impl Fits<V>>) -> Self {
        self.model(graftOpDefinitionAddPromotableUser, user.0)
    }
}
