// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// LoopLikeOpInterface.

#ifndef MLIR_GRAFT_INTERFACES_LOOPLIKE_H
#define MLIR_GRAFT_INTERFACES_LOOPLIKE_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Lists.h"
#include "mlir-graft/OpDefinition.h"
#include "mlir-graft/Selection.h"

GRAFT_BEGIN_DECLS

/// The sink in which a callback describes a loop. All of it is optional. In
/// each range, a `count` of -1 reaches to the end.
GRAFT_DEFINE_HANDLE(GraftLoop);

/// Adds a region that repeats. If none is added, all of them do.
GRAFT_API void graftLoopAddRegion(GraftLoop loop, intptr_t region);

/// Adds an entry argument of one of the op's regions.
GRAFT_API void graftLoopAddInductionVariable(GraftLoop loop,
                                             MlirValue variable);

/// Lists to fill with one entry for each induction variable, of its type. The
/// upper bounds are exclusive, and a step that is no constant is positive. A
/// loop without bounds names no variable.
///
/// Range analysis gives a range to nothing else of a loop with variables. So
/// passes hear of none if the loop sets other integers and infers no ranges, or
/// if it counts down between bounds that are not constants.
GRAFT_API GraftIndexList graftLoopGetLowerBounds(GraftLoop loop);
GRAFT_API GraftIndexList graftLoopGetUpperBounds(GraftLoop loop);
GRAFT_API GraftIndexList graftLoopGetSteps(GraftLoop loop);

/// The operands that start the loop-carried values. They start as none.
GRAFT_API GraftSelection graftLoopGetInits(GraftLoop loop);

/// The entry arguments of `region` that receive the loop-carried values.
GRAFT_API void graftLoopSetIterationArguments(GraftLoop loop, intptr_t region,
                                              intptr_t start, intptr_t count);

/// The operands of the terminator of `region` that give their next values.
GRAFT_API void graftLoopSetYieldedValues(GraftLoop loop, intptr_t region,
                                         intptr_t start, intptr_t count);

/// The op's results that are their last values.
GRAFT_API void graftLoopSetResults(GraftLoop loop, intptr_t start,
                                   intptr_t count);

typedef struct GraftLoopLikeModel {
  GRAFT_MODEL_HEADER;
  /// Optional.
  GraftError (*describe)(void *userData, MlirOperation op, GraftLoop loop);
} GraftLoopLikeModel;

GRAFT_API GraftInterface graftInterfaceGetLoopLike(void);

/// A null `model` is enough for hoisting. Nothing leaves an isolated loop.
GRAFT_API void graftOpDefinitionAddLoopLike(GraftOpDefinition op,
                                            const GraftLoopLikeModel *model);

/// Fills each list, or leaves it empty if the loop does not tell. Fails with
/// `GraftErrorUnsupported` for an op that is no loop.
GRAFT_API GraftError graftOperationGetLoopBounds(MlirOperation op,
                                                 GraftValueList variables,
                                                 GraftIndexList lower,
                                                 GraftIndexList upper,
                                                 GraftIndexList steps);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_LOOPLIKE_H
