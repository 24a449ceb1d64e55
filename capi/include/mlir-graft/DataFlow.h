// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A data-flow analysis of your own, on MLIR's solver.
///
/// A **fact** is an element of your lattice, as one word that means something
/// only to you: a small number, a pointer, or an index into a table. Equal
/// words are equal facts. The word 0 is the lattice's bottom, **no fact**:
/// nothing has got there. The top is the **unknown** fact, which holds whatever
/// the program does.
///
/// The solver carries facts along branches, in and out of regions that declare
/// their control flow, and through calls, forwarded ones too. It leaves out
/// code that is not reachable. Where it cannot follow, it takes the unknown
/// fact. It calls `transfer` for the other ops. All callbacks run on the
/// caller's thread. They may ask the analyses, and must not change the IR.

#ifndef MLIR_GRAFT_DATAFLOW_H
#define MLIR_GRAFT_DATAFLOW_H

#include "mlir-graft/Analyses.h"

GRAFT_BEGIN_DECLS

typedef int32_t GraftFlowKind;
enum {
  /// A fact for each value. The inputs of a transfer are the facts of the op's
  /// operands, and it waits until all have one. Its outputs are the results'.
  /// Ops without results are not visited.
  GraftFlowSparseForward = 0,
  /// A fact for each value, about its uses. The inputs are the facts of the
  /// results, which may have none, and the outputs are the operands'. What
  /// decides a branch, and what a call consumes, is unknown.
  GraftFlowSparseBackward = 1,
  /// A fact between each two ops. The one input is the fact before the op, and
  /// the transfer waits for it. The one output is the fact after it.
  GraftFlowDenseForward = 2,
  /// The one input is the fact after the op, and the one output that before it.
  GraftFlowDenseBackward = 3,
};

/// One visit to an op.
GRAFT_DEFINE_HANDLE(GraftTransfer);

GRAFT_API intptr_t graftTransferGetNumInputs(GraftTransfer transfer);
GRAFT_API intptr_t graftTransferGetNumOutputs(GraftTransfer transfer);

/// An index that is out of range fails the callback.
GRAFT_API intptr_t graftTransferGetInput(GraftTransfer transfer,
                                         intptr_t index);

/// The fact of any value so far, in a sparse analysis. The op is visited again
/// when that changes.
GRAFT_API intptr_t graftTransferGetFact(GraftTransfer transfer,
                                        MlirValue value);

/// `fact` is joined to what is there. An output that is not set is unknown; one
/// that is set to no fact stays as it is.
GRAFT_API void graftTransferSetOutput(GraftTransfer transfer, intptr_t index,
                                      intptr_t fact);

/// Every callback is required.
typedef struct GraftDataFlowModel {
  GRAFT_MODEL_HEADER;
  /// The least fact that covers both, which differ and are not 0. Leave
  /// `*joined` as it starts, at `known`, if that covers `added` already.
  GraftError (*join)(void *userData, intptr_t known, intptr_t added,
                     intptr_t *joined);
  /// The unknown fact, which is not 0. `value` is null in a dense analysis.
  GraftError (*getUnknown)(void *userData, MlirValue value, intptr_t *fact);
  /// In a dense analysis it also gets the calls whose callee is not known, and
  /// after the callee those that do more than forward.
  GraftError (*transfer)(void *userData, MlirOperation op,
                         GraftTransfer transfer);
} GraftDataFlowModel;

/// The facts that an analysis has found. They are never computed again: after
/// any change to the root's IR, each query is a `GraftErrorStale`. So collect
/// what you mean to change before you change any of it.
GRAFT_DEFINE_HANDLE(GraftDataFlow);

/// Solves an analysis of the root, which must be IsolatedFromAbove. If the fact
/// at one place changes more than `maxChanges` times, or 4,096 for 0, the
/// lattice does not settle, which is a `GraftErrorCallbackFailed`. The caller
/// owns `*flow`, which keeps the model and needs the analyses no longer.
GRAFT_API GraftError graftDataFlowSolve(GraftAnalyses analyses,
                                        GraftFlowKind kind, intptr_t maxChanges,
                                        const GraftDataFlowModel *model,
                                        GraftDataFlow *flow);
GRAFT_API void graftDataFlowDestroy(GraftDataFlow flow);

/// For a sparse analysis.
GRAFT_API GraftError graftDataFlowGetFact(GraftDataFlow flow, MlirValue value,
                                          intptr_t *fact);

/// For a dense analysis: the fact just before the op runs.
GRAFT_API GraftError graftDataFlowGetFactBefore(GraftDataFlow flow,
                                                MlirOperation op,
                                                intptr_t *fact);

/// For a dense analysis: the fact just after the op has run.
GRAFT_API GraftError graftDataFlowGetFactAfter(GraftDataFlow flow,
                                               MlirOperation op,
                                               intptr_t *fact);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_DATAFLOW_H
