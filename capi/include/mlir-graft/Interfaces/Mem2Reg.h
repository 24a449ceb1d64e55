// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The interfaces through which `mem2reg` turns memory into values. No callback
/// erases its own op: it answers `*erase`, which starts as true.

#ifndef MLIR_GRAFT_INTERFACES_MEM2REG_H
#define MLIR_GRAFT_INTERFACES_MEM2REG_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Interfaces/MemorySlot.h"
#include "mlir-graft/Rewriter.h"

GRAFT_BEGIN_DECLS

/// PromotableAllocationOpInterface.
typedef struct GraftPromotableAllocationModel {
  GRAFT_MODEL_HEADER;
  /// Required.
  GraftError (*getSlots)(void *userData, MlirOperation op,
                         GraftMemorySlots slots);
  /// What a load gives before any store. By default, `ub.poison`. Its op is
  /// erased again if it stays unused.
  GraftError (*buildDefaultValue)(void *userData, MlirOperation op,
                                  GraftMemorySlot slot,
                                  MlirRewriterBase builder, MlirValue *value);
  /// Hears of each block argument that now carries the slot's value.
  GraftError (*handleBlockArgument)(void *userData, MlirOperation op,
                                    GraftMemorySlot slot, MlirValue argument,
                                    MlirRewriterBase builder);
  /// Hears that the slot is gone. The op is erased only if it is then unused.
  /// An op with other slots may build an allocation for those alone, and move
  /// their uses to it. The pass goes on with that replacement.
  GraftError (*complete)(void *userData, MlirOperation op, GraftMemorySlot slot,
                         MlirRewriterBase rewriter, bool *erase);
} GraftPromotableAllocationModel;

/// The uses by one op that stand in the way of promoting a slot.
GRAFT_DEFINE_HANDLE(GraftPromotion);

/// Null for an op that only has `GraftPromotableUserModel`.
GRAFT_API GraftMemorySlot graftPromotionGetSlot(GraftPromotion promotion);

GRAFT_API intptr_t graftPromotionGetNumBlockingUses(GraftPromotion promotion);
/// The position of such an operand, in rising order. -1 if out of range.
GRAFT_API intptr_t graftPromotionGetBlockingUse(GraftPromotion promotion,
                                                intptr_t index);

/// The slot's value before the op. Null until the promotion has been decided.
GRAFT_API MlirValue
graftPromotionGetReachingDefinition(GraftPromotion promotion);

/// In `canRemoveUses`: says that the uses of one of the op's results must go
/// too.
GRAFT_API void graftPromotionBlockResult(GraftPromotion promotion,
                                         MlirValue result);

/// PromotableMemOpInterface, for loads and stores. Flags start as false.
typedef struct GraftPromotableAccessModel {
  GRAFT_MODEL_HEADER;
  /// Required.
  GraftError (*getAccess)(void *userData, MlirOperation op,
                          GraftMemorySlot slot, bool *loads, bool *stores);
  /// Required for an op that stores: the slot's value after it.
  GraftError (*getStored)(void *userData, MlirOperation op,
                          GraftPromotion promotion, MlirRewriterBase builder,
                          MlirValue *value);
  /// Required.
  GraftError (*canRemoveUses)(void *userData, MlirOperation op,
                              GraftPromotion promotion, bool *removable);
  /// By default, the one result of an op that loads is replaced by the reaching
  /// definition.
  GraftError (*removeUses)(void *userData, MlirOperation op,
                           GraftPromotion promotion, MlirRewriterBase rewriter,
                           bool *erase);
} GraftPromotableAccessModel;

/// PromotableOpInterface, for other users of a pointer, such as casts and
/// lifetime markers. By default the op can always be erased, with all the users
/// of its results.
typedef struct GraftPromotableUserModel {
  GRAFT_MODEL_HEADER;
  /// `*removable` starts as false.
  GraftError (*canRemoveUses)(void *userData, MlirOperation op,
                              GraftPromotion promotion, bool *removable);
  GraftError (*removeUses)(void *userData, MlirOperation op,
                           GraftPromotion promotion, MlirRewriterBase rewriter,
                           bool *erase);
} GraftPromotableUserModel;

GRAFT_API GraftInterface graftInterfaceGetPromotableAllocation(void);
GRAFT_API GraftInterface graftInterfaceGetPromotableAccess(void);
GRAFT_API GraftInterface graftInterfaceGetPromotableUser(void);

GRAFT_API void graftOpDefinitionAddPromotableAllocation(
    GraftOpDefinition op, const GraftPromotableAllocationModel *model);
GRAFT_API void
graftOpDefinitionAddPromotableAccess(GraftOpDefinition op,
                                     const GraftPromotableAccessModel *model);
/// A null `model` takes all the defaults.
GRAFT_API void
graftOpDefinitionAddPromotableUser(GraftOpDefinition op,
                                   const GraftPromotableUserModel *model);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_MEM2REG_H
