// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Memory slots, which `mem2reg` promotes to values and `sroa` splits.

#ifndef MLIR_GRAFT_INTERFACES_MEMORYSLOT_H
#define MLIR_GRAFT_INTERFACES_MEMORYSLOT_H

#include "mlir-graft/Kind.h"

GRAFT_BEGIN_DECLS

/// A pointer, the type of what it points to, and for `sroa` that type's
/// elements.
GRAFT_DEFINE_HANDLE(GraftMemorySlot);

GRAFT_API MlirValue graftMemorySlotGetPointer(GraftMemorySlot slot);
GRAFT_API MlirType graftMemorySlotGetType(GraftMemorySlot slot);

/// Null if the slot has no element of this key.
GRAFT_API MlirType graftMemorySlotGetElementType(GraftMemorySlot slot,
                                                 MlirAttribute key);

/// For a slot that a callback is describing. A key is any attribute that the
/// allocation and its accessors agree on.
GRAFT_API void graftMemorySlotAddElement(GraftMemorySlot slot,
                                         MlirAttribute key, MlirType type);

/// The sink of a callback that lists slots.
GRAFT_DEFINE_HANDLE(GraftMemorySlots);

/// `pointer` is a result of the op, or an entry argument of one of its regions.
/// The slot lives until the callback returns.
GRAFT_API GraftMemorySlot graftMemorySlotsAdd(GraftMemorySlots slots,
                                              MlirValue pointer, MlirType type);

typedef struct GraftDestructurableTypeModel {
  GRAFT_MODEL_HEADER;
  /// Required. Adds the elements to `slot`, which has the type and no pointer.
  /// Adding none says that this type cannot be split.
  GraftError (*getElements)(void *userData, GraftMemorySlot slot);
} GraftDestructurableTypeModel;

/// DestructurableTypeInterface.
GRAFT_API void graftKindDefinitionAddDestructurableType(
    GraftKindDefinition kind, const GraftDestructurableTypeModel *model);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_MEMORYSLOT_H
