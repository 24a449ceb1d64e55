// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// DialectInlinerInterface. Without it, no op of a dialect is inlined, and no
/// call of that dialect is inlined through.
///
/// A terminator may be a trap or an exit, so a callee is inlined only if the
/// fate of each of its terminators is known. One returns if it is ReturnLike or
/// Pure, or if one of the two callbacks on terminators says so. The library
/// tries those beforehand, with an empty block for `continuation`, and takes
/// back what they build. It also keeps to the block counts and parents that ops
/// declare.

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
  /// an op of this dialect. Without this one, several blocks go only into a
  /// callable, or into a region that has several already.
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
  /// default a ReturnLike or Pure op becomes a `cf.br`, and the dialect depends
  /// on `cf`.
  GraftError (*branchToContinuation)(void *userData, MlirOperation terminator,
                                     MlirRewriterBase builder,
                                     MlirBlock continuation);
  /// For a call of this dialect whose types are compatible with the callee's,
  /// but unequal. Builds one op that turns `value` into a `type`, and sets
  /// `*converted` to its result. Leaving that null declines, and the call
  /// stays. The library tries this too beforehand.
  GraftError (*materializeCallConversion)(void *userData,
                                          MlirRewriterBase builder,
                                          MlirLocation location,
                                          MlirValue value, MlirType type,
                                          MlirValue *converted);
} GraftInlinerModel;

/// A null `model` takes all the defaults. A call with regions is never inlined.
GRAFT_API void graftDialectAddInliner(GraftDialect dialect,
                                      const GraftInlinerModel *model);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_INLINER_H
