// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The interfaces through which `sroa` splits a slot into its elements. No
/// callback erases its own op: it answers `*erase`.

#ifndef MLIR_GRAFT_INTERFACES_SROA_H
#define MLIR_GRAFT_INTERFACES_SROA_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Interfaces/MemorySlot.h"
#include "mlir-graft/Rewriter.h"

GRAFT_BEGIN_DECLS

/// DestructurableAllocationOpInterface.
typedef struct GraftDestructurableAllocationModel {
  GRAFT_MODEL_HEADER;
  /// Required. A slot that is given no elements gets those of its type, if that
  /// has DestructurableTypeInterface, and is otherwise left whole.
  GraftError (*getSlots)(void *userData, MlirOperation op,
                         GraftMemorySlots slots);
  /// Required. Allocates one element that is in use. `builder` points after the
  /// op and the elements before.
  GraftError (*buildElement)(void *userData, MlirOperation op,
                             GraftMemorySlot slot, MlirAttribute key,
                             MlirRewriterBase builder, MlirValue *pointer);
  /// Hears that the slot is gone. `*erase` starts as true, and the op is erased
  /// only if it is then unused. An op with other slots may build an allocation
  /// for those alone, and move their uses to it. The pass goes on with that
  /// replacement.
  GraftError (*complete)(void *userData, MlirOperation op, GraftMemorySlot slot,
                         MlirRewriterBase rewriter, bool *erase);
} GraftDestructurableAllocationModel;

/// A slot that is being split, as one of its users sees it.
GRAFT_DEFINE_HANDLE(GraftDestructuring);

GRAFT_API GraftMemorySlot
graftDestructuringGetSlot(GraftDestructuring destructuring);

/// In `canRewire`: says that the op uses this element of the slot.
GRAFT_API void graftDestructuringUseElement(GraftDestructuring destructuring,
                                            MlirAttribute key);

/// In `canRewire` and `isSafe`: says that `pointer`, a result of the op, must
/// in turn be used only within a value of `type`.
GRAFT_API void
graftDestructuringRequireSafeUse(GraftDestructuring destructuring,
                                 MlirValue pointer, MlirType type);

/// In `rewire`: the pointer to an element that is in use, and otherwise null.
GRAFT_API MlirValue graftDestructuringGetElementPointer(
    GraftDestructuring destructuring, MlirAttribute key);

/// DestructurableAccessorOpInterface. Both are required, and flags start as
/// false.
typedef struct GraftDestructurableAccessorModel {
  GRAFT_MODEL_HEADER;
  GraftError (*canRewire)(void *userData, MlirOperation op,
                          GraftDestructuring destructuring, bool *rewirable);
  /// Makes the op, or the users of its results, use the elements' pointers.
  GraftError (*rewire)(void *userData, MlirOperation op,
                       GraftDestructuring destructuring,
                       MlirRewriterBase rewriter, bool *erase);
} GraftDestructurableAccessorModel;

/// SafeMemorySlotAccessOpInterface.
typedef struct GraftSafeAccessModel {
  GRAFT_MODEL_HEADER;
  /// Required. Whether the op stays within the slot. `*safe` starts as false.
  GraftError (*isSafe)(void *userData, MlirOperation op,
                       GraftDestructuring destructuring, bool *safe);
} GraftSafeAccessModel;

GRAFT_API GraftInterface graftInterfaceGetDestructurableAllocation(void);
GRAFT_API GraftInterface graftInterfaceGetDestructurableAccessor(void);
GRAFT_API GraftInterface graftInterfaceGetSafeAccess(void);

GRAFT_API void graftOpDefinitionAddDestructurableAllocation(
    GraftOpDefinition op, const GraftDestructurableAllocationModel *model);
GRAFT_API void graftOpDefinitionAddDestructurableAccessor(
    GraftOpDefinition op, const GraftDestructurableAccessorModel *model);
GRAFT_API void
graftOpDefinitionAddSafeAccess(GraftOpDefinition op,
                               const GraftSafeAccessModel *model);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_SROA_H
