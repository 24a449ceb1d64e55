// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the cases pass to analyses, pipelines and compiled code.

#ifndef MISUSE_CODEARGUMENTS_H
#define MISUSE_CODEARGUMENTS_H

#include "Arguments.h"

GraftError judgeGraftRunOptions(void *object);
GraftError judgeGraftJitOptions(void *object);
GraftError judgeGraftNativeValues(void *object);

// The caller keeps what these give.
GraftAnalyses analysesOf(Handles handles);
GraftSymbolTable tableOf(Handles handles);
/// Every fact of it is 1.
GraftDataFlow flowOf(Handles handles, GraftFlowKind kind);
GraftTarget hostTarget(void);
GraftThreadPool newThreadPool(void);
/// It has `@f(i64) -> i64` and `@g(memref<8xi8>)`, and may call the host.
GraftJit compiled(void);
GraftJitFunction compiledFunction(const char *name);

/// A data-flow model that works, and that counts as `newModel`'s do.
const GraftDataFlowModel *newFlowModel(void);

/// A module that has nothing to lower.
MlirOperation newEmptyModule(Handles handles);
MlirBlock bodyOf(MlirOperation op);
/// The error of a run in which a pass has failed. The caller keeps it.
GraftError passFailure(void);
/// It points into a new module.
MlirRewriterBase newRewriterElsewhere(Handles handles);
/// Where a call puts a handle that the case then owns.
void *newPlace(void (*release)(void *));

// These return their first argument, after the change that they name.
GraftMapping withCopy(GraftMapping mapping);
GraftCancellation withCancel(GraftCancellation cancellation);
GraftNativeValues withScalar(GraftNativeValues list);
GraftNativeValues withBuffer(GraftNativeValues list);
GraftIndexList countedIn(GraftIndexList list, int64_t count);

#endif // MISUSE_CODEARGUMENTS_H
