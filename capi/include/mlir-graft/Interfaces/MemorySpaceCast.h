// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// MemorySpaceCastOpInterface and MemorySpaceCastConsumerOpInterface, by which
/// `bubble-down-memory-space-casts` has ops use a pointer in its own memory
/// space.
///
/// A cast turns its first operand into its one result. Their types are PtrLike,
/// and of one kind. It is only passed over if it is pure, and changes nothing
/// but the memory space.

#ifndef MLIR_GRAFT_INTERFACES_MEMORYSPACECAST_H
#define MLIR_GRAFT_INTERFACES_MEMORYSPACECAST_H

#include "mlir-graft/Builder.h"
#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

/// Both callbacks are optional, and their answers start as false.
typedef struct GraftMemorySpaceCastModel {
  GRAFT_MODEL_HEADER;
  /// Whether a consumer may use the op's operand in the place of its result.
  GraftError (*isSourcePromotable)(void *userData, MlirOperation op,
                                   bool *promotable);
  /// Whether a copy of the op with these types would be valid. One is made for
  /// a consumer's result.
  GraftError (*isValidCast)(void *userData, MlirOperation op, MlirType source,
                            MlirType target, bool *valid);
} GraftMemorySpaceCastModel;

/// It needs at least one callback. Each is asked about an `operand` that is the
/// result of a cast, whose own operand is `source`.
typedef struct GraftMemorySpaceCastConsumerModel {
  GRAFT_MODEL_HEADER;
  /// Whether the op can take `source` there, with no other change. `*accepts`
  /// starts as false.
  GraftError (*acceptsSource)(void *userData, MlirOperation op,
                              intptr_t operand, MlirValue source,
                              bool *accepts);
  /// Otherwise: builds the op anew on `source`, and appends a value for each of
  /// its results, or nothing to decline. The library casts back those that are
  /// in the memory space of `source`, and replaces the op.
  GraftError (*rebuild)(void *userData, MlirOperation op, intptr_t operand,
                        MlirValue source, MlirRewriterBase builder,
                        GraftValueList results);
} GraftMemorySpaceCastConsumerModel;

GRAFT_API GraftInterface graftInterfaceGetMemorySpaceCast(void);
GRAFT_API GraftInterface graftInterfaceGetMemorySpaceCastConsumer(void);

/// With a null `model`, the cast is never passed over.
GRAFT_API void
graftOpDefinitionAddMemorySpaceCast(GraftOpDefinition op,
                                    const GraftMemorySpaceCastModel *model);

GRAFT_API void graftOpDefinitionAddMemorySpaceCastConsumer(
    GraftOpDefinition op, const GraftMemorySpaceCastConsumerModel *model);

// These fail with `GraftErrorUnsupported` for an op that is no such cast.

GRAFT_API GraftError graftOperationGetMemorySpaceCast(MlirOperation op,
                                                      MlirValue *source,
                                                      bool *isPromotable);

/// False unless both types are PtrLike.
GRAFT_API GraftError graftOperationIsValidMemorySpaceCast(MlirOperation op,
                                                          MlirType source,
                                                          MlirType target,
                                                          bool *valid);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_MEMORYSPACECAST_H
