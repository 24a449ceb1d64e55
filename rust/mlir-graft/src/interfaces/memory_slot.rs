// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Memory slots, which `mem2reg` promotes to values and `sroa` splits.

use crate::{
    Callback, Kind, OpView, OperationView, Parameters, Result, Rewriter, ValueView,
    callback::{Model, answer, model, view_of},
    ffi::*,
    view::view,
};
use melior::ir::{Attribute, AttributeLike, Type, TypeLike};

view! {
    /// Memory that a pass is working on.
    MemorySlot(GraftMemorySlot)
}

impl<'a> MemorySlot<'a> {
    /// The value that points to it.
    pub fn pointer(self) -> ValueView<'a> {
        unsafe { ValueView::from_raw(graftMemorySlotGetPointer(self.raw)) }
    }

    /// The type of what it holds.
    pub fn r#type(self) -> Type<'a> {
        unsafe { Type::from_raw(graftMemorySlotGetType(self.raw)) }
    }

    /// In `sroa`, the type of its element of this key.
    pub fn element_type(self, key: impl Into<Attribute<'a>>) -> Option<Type<'a>> {
        unsafe {
            Type::from_option_raw(graftMemorySlotGetElementType(self.raw, key.into().to_raw()))
        }
    }
}

/// A slot that an op allocates.
#[derive(Clone, Debug)]
#[must_use]
pub struct Allocated<'a> {
    pointer: ValueView<'a>,
    r#type: Type<'a>,
    elements: Vec<(Attribute<'a>, Type<'a>)>,
}

impl<'a> Allocated<'a> {
    /// `pointer` is a result of the op, or an entry argument of one of its
    /// regions. It points to a value of this type.
    pub fn new(pointer: ValueView<'a>, r#type: impl Into<Type<'a>>) -> Self {
        Self {
            pointer,
            r#type: r#type.into(),
            elements: Vec::new(),
        }
    }

    /// For `sroa`, each element's key and type. A key is any attribute that the
    /// allocation and its accessors agree on. Without this, the slot has the
    /// elements of its [type](Kind::destructurable).
    pub fn elements(self, elements: impl IntoIterator<Item = (Attribute<'a>, Type<'a>)>) -> Self {
        Self {
            elements: elements.into_iter().collect(),
            ..self
        }
    }
}

/// Whether a pass is to erase an op once its callback has returned.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[allow(missing_docs)]
pub enum Deletion {
    Keep,
    Delete,
}

unsafe fn add_elements(slot: GraftMemorySlot, elements: Vec<(Attribute, Type)>) {
    for (key, r#type) in elements {
        unsafe { graftMemorySlotAddElement(slot, key.to_raw(), r#type.to_raw()) };
    }
}

/// The callback with which an allocation lists its slots.
pub(super) fn slots_callback<V: OpView>(
    slots: impl for<'a> Callback<V::At<'a>, Result<Vec<Allocated<'a>>>>,
) -> impl Fn(MlirOperation, GraftMemorySlots) -> Result<()> {
    move |op, list| unsafe {
        for slot in slots(view_of::<V>(op))? {
            add_elements(
                graftMemorySlotsAdd(list, slot.pointer.to_raw(), slot.r#type.to_raw()),
                slot.elements,
            );
        }
        Ok(())
    }
}

/// Runs a callback that rewrites, and then says what becomes of its op.
pub(super) unsafe fn rewrite_and_decide(
    op: MlirOperation,
    rewriter: MlirRewriterBase,
    erase: *mut bool,
    rewrite: impl for<'a> FnOnce(OperationView<'a>, Rewriter<'a>) -> Result<Deletion>,
) -> Result<()> {
    unsafe {
        answer(
            erase,
            Rewriter::run(op, rewriter, rewrite)? == Deletion::Delete,
        )
    }
}

/// The callback with which an allocation hears that its slot is gone.
pub(super) fn complete_callback<V: OpView>(
    complete: impl for<'a> Fn(V::At<'a>, MemorySlot<'a>, Rewriter<'a>) -> Result<Deletion>,
) -> impl Fn(MlirOperation, GraftMemorySlot, MlirRewriterBase, *mut bool) -> Result<()> {
    move |op, slot, rewriter, erase| unsafe {
        rewrite_and_decide(op, rewriter, erase, |op, rewriter| {
            complete(V::wrap(op), MemorySlot::from_raw(slot), rewriter)
        })
    }
}

model!(DestructurableTypeModel for GraftDestructurableTypeModel {
    getElements(slot: GraftMemorySlot);
});

impl Kind {
    /// `DestructurableTypeInterface`: gives the key and the type of each element
    /// of a type, or none if it cannot be split.
    ///
    /// ```
    /// use mlir_graft::{ContextExt, Dialect, Kind, types};
    ///
    /// let pair = Kind::new("pair").type_parameter("half", types::ANY).destructurable(|pair| {
    ///     let element = |key| Ok((pair.context().parse_attribute(key)?, pair.read("half")?));
    ///     ["0", "1"].into_iter().map(element).collect()
    /// });
    /// Dialect::new("calc").type_kind(pair).verify()?;
    /// # Ok::<(), mlir_graft::Error>(())
    /// ```
    pub fn destructurable(
        self,
        elements: impl Fn(Parameters) -> Result<Vec<(Attribute, Type)>> + Send + Sync + 'static,
    ) -> Self {
        let model = DestructurableTypeModel {
            getElements: Some(Box::new(move |slot| unsafe {
                let parameters = Parameters::of_type(graftMemorySlotGetType(slot));
                elements(parameters).map(|elements| add_elements(slot, elements))
            })),
        };
        self.step(|kind| unsafe {
            graftKindDefinitionAddDestructurableType(kind, &model.into_raw())
        })
    }
}
