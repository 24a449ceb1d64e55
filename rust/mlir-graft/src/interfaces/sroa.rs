// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The interfaces through which `sroa` splits a slot into its elements.

use super::memory_slot::{complete_callback, rewrite_and_decide, slots_callback};
use crate::{
    Allocated, Answer, Builder, Callback, Deletion, Fits, Interface, MemorySlot, Op, OpView,
    OperationView, Result, Rewriter, Untyped, ValueView,
    callback::{Of, answer, model, view_of},
    ffi::*,
};
use melior::ir::{Attribute, AttributeLike, Type, TypeLike};
use std::marker::PhantomData;

impl Interface {
    /// `DestructurableAllocationOpInterface`.
    pub const DESTRUCTURABLE_ALLOCATION: Self =
        Self::stock(graftInterfaceGetDestructurableAllocation);
    /// `DestructurableAccessorOpInterface`.
    pub const DESTRUCTURABLE_ACCESSOR: Self = Self::stock(graftInterfaceGetDestructurableAccessor);
    /// `SafeMemorySlotAccessOpInterface`.
    pub const SAFE_ACCESS: Self = Self::stock(graftInterfaceGetSafeAccess);
}

model!(AllocationModel for GraftDestructurableAllocationModel {
    getSlots(op: MlirOperation, slots: GraftMemorySlots);
    buildElement(op: MlirOperation, slot: GraftMemorySlot, key: MlirAttribute, builder: MlirRewriterBase, pointer: *mut MlirValue);
    complete(op: MlirOperation, slot: GraftMemorySlot, rewriter: MlirRewriterBase, erase: *mut bool);
});

/// How an op allocates memory that can be split.
#[must_use]
pub struct DestructurableAllocation<V = Untyped>(AllocationModel, Of<V>);

impl DestructurableAllocation {
    /// `slots` lists what can be split. `build_element` allocates the element of
    /// one key that is in use, and gives the pointer to it.
    pub fn new(
        slots: impl Fn(OperationView) -> Result<Vec<Allocated>> + Send + Sync + 'static,
        build_element: impl for<'a> Fn(
            OperationView<'a>,
            MemorySlot<'a>,
            Attribute<'a>,
            Builder<'a>,
        ) -> Result<ValueView<'a>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self::typed(slots, build_element)
    }
}

impl<V: OpView + 'static> DestructurableAllocation<V> {
    /// Starts a model as [`new`](DestructurableAllocation::new) does, whose callbacks are
    /// given the typed view `V`.
    pub fn typed(
        slots: impl for<'a> Callback<V::At<'a>, Result<Vec<Allocated<'a>>>> + Send + Sync + 'static,
        build_element: impl for<'a> Fn(
            V::At<'a>,
            MemorySlot<'a>,
            Attribute<'a>,
            Builder<'a>,
        ) -> Result<ValueView<'a>>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self(
            AllocationModel {
                getSlots: Some(Box::new(slots_callback::<V>(slots))),
                buildElement: Some(Box::new(move |op, slot, key, builder, out| unsafe {
                    let (op, builder) = Builder::with_view::<V>(op, builder);
                    answer(
                        out,
                        build_element(
                            op,
                            MemorySlot::from_raw(slot),
                            Attribute::from_raw(key),
                            builder,
                        )?
                        .to_raw(),
                    )
                })),
                complete: None,
            },
            PhantomData,
        )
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

/// A slot that is being split, as one of its users sees it.
#[derive(Clone, Copy)]
pub struct Destructuring<'a> {
    raw: GraftDestructuring,
    _scope: Invariant<'a>,
}

impl<'a> Destructuring<'a> {
    unsafe fn from_raw(raw: GraftDestructuring) -> Self {
        Self {
            raw,
            _scope: PhantomData,
        }
    }

    /// The slot.
    pub fn slot(self) -> MemorySlot<'a> {
        unsafe { MemorySlot::from_raw(graftDestructuringGetSlot(self.raw)) }
    }

    /// When asked whether the op can be rewired: says that it uses this element.
    pub fn use_element(self, key: impl Into<Attribute<'a>>) {
        unsafe { graftDestructuringUseElement(self.raw, key.into().to_raw()) }
    }

    /// Before rewiring: says that `pointer`, a result of the op, must in turn be
    /// used only within a value of this type.
    pub fn require_safe_use(self, pointer: ValueView<'a>, r#type: impl Into<Type<'a>>) {
        unsafe {
            graftDestructuringRequireSafeUse(self.raw, pointer.to_raw(), r#type.into().to_raw())
        }
    }

    /// When rewiring: the pointer to an element that is in use.
    pub fn element_pointer(self, key: impl Into<Attribute<'a>>) -> Option<ValueView<'a>> {
        unsafe {
            ValueView::from_option_raw(graftDestructuringGetElementPointer(
                self.raw,
                key.into().to_raw(),
            ))
        }
    }
}

fn question<V: OpView, A: Answer<bool>>(
    ask: impl for<'a> Fn(V::At<'a>, Destructuring<'a>) -> A,
) -> impl Fn(MlirOperation, GraftDestructuring, *mut bool) -> Result<()> {
    move |op, destructuring, out| unsafe {
        answer(
            out,
            ask(view_of::<V>(op), Destructuring::from_raw(destructuring)),
        )
    }
}

model!(AccessorModel for GraftDestructurableAccessorModel {
    canRewire(op: MlirOperation, destructuring: GraftDestructuring, rewirable: *mut bool);
    rewire(op: MlirOperation, destructuring: GraftDestructuring, rewriter: MlirRewriterBase, erase: *mut bool);
});

model!(SafeAccessModel for GraftSafeAccessModel {
    isSafe(op: MlirOperation, destructuring: GraftDestructuring, safe: *mut bool);
});

impl<V: OpView + 'static> Op<V> {
    /// Lets `sroa` split what the op allocates.
    pub fn destructurable_allocation(
        self,
        allocation: DestructurableAllocation<impl Fits<V>>,
    ) -> Self {
        self.model(graftOpDefinitionAddDestructurableAllocation, allocation.0)
    }

    /// Lets `sroa` split a slot that the op reaches into. If `can_rewire` says
    /// yes, `rewire` makes the op, or its users, use the elements' pointers.
    ///
    /// ```
    /// use mlir_graft::{Deletion, Dialect, Op, attributes, types};
    ///
    /// let field = Op::new("field")
    ///     .operand("record", types::ANY)
    ///     .attribute("key", attributes::I64)
    ///     .result("pointer", types::ANY)
    ///     .destructurable_accessor(
    ///         |op, split| {
    ///             let key = op.attribute("key").unwrap();
    ///             let Some(element) = split.slot().element_type(key) else { return false };
    ///             split.use_element(key);
    ///             split.require_safe_use(op.result(0), element);
    ///             true
    ///         },
    ///         |op, split, rewriter| {
    ///             let pointer = split.element_pointer(op.attribute("key").unwrap()).unwrap();
    ///             rewriter.replace_all_uses(op.result(0), pointer).map(|()| Deletion::Delete)
    ///         },
    ///     );
    /// Dialect::new("calc").op(field).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn destructurable_accessor<A: Answer<bool>>(
        self,
        can_rewire: impl for<'a> Fn(V::At<'a>, Destructuring<'a>) -> A + Send + Sync + 'static,
        rewire: impl for<'a> Fn(V::At<'a>, Destructuring<'a>, Rewriter<'a>) -> Result<Deletion>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let model = AccessorModel {
            canRewire: Some(Box::new(question::<V, _>(can_rewire))),
            rewire: Some(Box::new(move |op, destructuring, rewriter, erase| unsafe {
                rewrite_and_decide(op, rewriter, erase, |op, rewriter| {
                    rewire(
                        V::wrap(op),
                        Destructuring::from_raw(destructuring),
                        rewriter,
                    )
                })
            })),
        };
        self.model(graftOpDefinitionAddDestructurableAccessor, model)
    }

    /// Says whether the op stays within a slot, such as an element, that it uses.
    pub fn safe_access_if<A: Answer<bool>>(
        self,
        is_safe: impl for<'a> Fn(V::At<'a>, Destructuring<'a>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.model(
            graftOpDefinitionAddSafeAccess,
            SafeAccessModel {
                isSafe: Some(Box::new(question::<V, _>(is_safe))),
            },
        )
    }
}
