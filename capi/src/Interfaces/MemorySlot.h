// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_INTERFACES_MEMORYSLOT_H
#define GRAFT_INTERFACES_MEMORYSLOT_H

#include "Registration/Interface.h"
#include "mlir-graft/Interfaces/MemorySlot.h"
#include "mlir/Interfaces/MemorySlotInterfaces.h"

#include <deque>

/// What the interfaces of `mem2reg` and of `sroa` share.
namespace graft {

/// What a `GraftMemorySlot` points to.
struct SlotView {
  explicit SlotView(const MemorySlot &slot) : slot(slot) {}
  explicit SlotView(const DestructurableMemorySlot &slot)
      : slot(slot), elements(&slot.subelementTypes) {}

  /// Null for a key that the slot lacks.
  Type getElementType(Attribute key) const {
    return key ? (elements ? *elements : added).lookup(key) : Type();
  }

  MemorySlot slot;
  /// Null for a slot that is being described, or that has no elements.
  const DenseMap<Attribute, Type> *elements = nullptr;
  DenseMap<Attribute, Type> added;
  FirstError mistake;
};

/// Runs a `getSlots` callback. After a failure there are none.
std::deque<SlotView> askSlots(Operation *op, void *userData,
                              GraftError (*getSlots)(void *, MlirOperation,
                                                     GraftMemorySlots));

using CompleteCallback = GraftError (*)(void *, MlirOperation, GraftMemorySlot,
                                        MlirRewriterBase, bool *);

/// Runs a `complete` callback, which may be null, and erases the op if it can.
/// Returns the allocator that has the other slots, or null: the last op with
/// the interface `allocation` that the callback built, or else the op if it
/// stays.
Operation *completeSlot(Operation *op, TypeID allocation, SlotView slot,
                        OpBuilder &builder, void *userData,
                        CompleteCallback complete);

/// Runs a callback that builds a value of `type`. Poison stands in for a
/// failure.
Value buildValue(Operation *op, StringRef callback, OpBuilder &builder,
                 Type type,
                 function_ref<GraftError(MlirRewriterBase, MlirValue *)> build);

/// Runs a callback that rewrites `op` and says whether to erase it. MLIR erases
/// it unchecked, so this keeps an op with a use for which `willGo` does not
/// hold. The `doomed` values are erased unchecked too, so an op that stays and
/// uses one has failed, and uses poison instead.
DeletionKind rewriteUser(Operation *op, StringRef callback, OpBuilder &builder,
                         ArrayRef<Value> doomed, bool erase,
                         function_ref<Error(MlirRewriterBase, bool *)> rewrite,
                         function_ref<bool(OpResult)> willGo);

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftMemorySlot, graft::SlotView)

#endif // GRAFT_INTERFACES_MEMORYSLOT_H
