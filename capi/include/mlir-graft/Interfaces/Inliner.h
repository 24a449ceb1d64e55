// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// DialectInlinerInterface. Without it, no op of a dialect is inlined, and no
/// call of that dialect is inlined through.

#ifndef MLIR_GRAFT_INTERFACES_INLINER_H
#define MLIR_GRAFT_INTERFACES_INLINER_H

#include "mlir-graft/Builder.h"
#include "mlir-graft/Dialect.h"

GRAFT_BEGIN_DECLS

/// Every callback is optional. `*legal` starts as true. `wouldBeCloned` is 1
/// if the original stays, and 0 if it is moved.
typedef struct GraftInlinerModel {
  GRAFT_MODEL_HEADER;
  /// Whether `callable` may be inlined at `call`, an op of this dialect.
  GraftError (*isCallLegal)(void *userData, MlirOperation call,
                            MlirOperation callable, intptr_t wouldBeCloned,
                            bool *legal);
  /// Whether `source` may go into `destination`, a region of `owner`, which is
  /// an op of this dialect.
  GraftError (*isRegionLegal)(void *userData, MlirOperation owner,
                              MlirRegion destination, MlirRegion source,
                              intptr_t wouldBeCloned, bool *legal);
  /// Whether `op`, of this dialect, may go into `destination`.
  GraftError (*isOpLegal)(void *userData, MlirOperation op,
                          MlirRegion destination, intptr_t wouldBeCloned,
                          bool *legal);
  /// For the terminator of an inlined body of one block: appends the value for
  /// each result of the call. By default, the terminator's operands. `builder`
  /// points before the terminator, which the inliner then erases.
  GraftError (*getReturnedValues)(void *userData, MlirOperation terminator,
                                  MlirRewriterBase builder,
                                  GraftValueList returned);
  /// For each terminator of an inlined body of several blocks: if it returns,
  /// builds a branch to `continuation`, which has an argument for each result,
  /// and the library erases the terminator. Otherwise builds nothing. By
  /// default a ReturnLike op becomes a `cf.br`, and the dialect depends on
  /// `cf`.
  GraftError (*branchToContinuation)(void *userData, MlirOperation terminator,
                                     MlirRewriterBase builder,
                                     MlirBlock continuation);
} GraftInlinerModel;

/// A null `model` takes all the defaults, and so allows everything.
GRAFT_API void graftDialectAddInliner(GraftDialect dialect,
                                      const GraftInlinerModel *model);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_INLINER_H
