// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Watching one run of a pipeline, and stopping it.

#ifndef MLIR_GRAFT_RUNOPTIONS_H
#define MLIR_GRAFT_RUNOPTIONS_H

#include "mlir-graft/Error.h"

GRAFT_BEGIN_DECLS

/// A request to stop, which any thread may make.
GRAFT_DEFINE_HANDLE(GraftCancellation);

GRAFT_API GraftCancellation graftCancellationCreate(void);
/// Options and runs that have it keep what they need.
GRAFT_API void graftCancellationDestroy(GraftCancellation cancellation);
/// It holds for good, and for every run that has it.
GRAFT_API void graftCancellationCancel(GraftCancellation cancellation);
GRAFT_API bool graftCancellationIsCancelled(GraftCancellation cancellation);

/// For a callback that takes long to call now and then, and to return: the
/// error with which the run that this thread works for is to stop, or null.
GRAFT_API GraftError graftCheckInterruption(void);

/// They keep their first mistake, which a run then reports. Several runs may
/// use them at once, while none changes them.
GRAFT_DEFINE_HANDLE(GraftRunOptions);

GRAFT_API GraftRunOptions graftRunOptionsCreate(void);
GRAFT_API void graftRunOptionsDestroy(GraftRunOptions options);

/// A run that is cancelled ends with `GraftErrorCancelled`. It stops before its
/// next pass, and at the next callback of a pattern, a conversion or a
/// data-flow analysis. A stock pass otherwise runs to its end. What passes have
/// finished stays done. This takes the context's action handler, as any of this
/// library's dialects does.
GRAFT_API void graftRunOptionsSetCancellation(GraftRunOptions options,
                                              GraftCancellation cancellation);

/// A run that lasts longer stops as a cancelled one does, with
/// `GraftErrorTimedOut`. At 0 or less it runs no pass.
GRAFT_API void graftRunOptionsSetTimeout(GraftRunOptions options,
                                         int64_t nanoseconds);

/// One pass on one op.
GRAFT_DEFINE_HANDLE(GraftPassEvent);

/// Its name in a pipeline, as in "cse".
GRAFT_API MlirStringRef graftPassEventGetPass(GraftPassEvent event);
/// How long the pass has taken, with the verifier after it. 0 before it.
GRAFT_API int64_t graftPassEventGetNanoseconds(GraftPassEvent event);
GRAFT_API bool graftPassEventHasFailed(GraftPassEvent event);

/// At least one callback is needed. They run one at a time, on the thread of
/// the pass. They may read `op`, and must not change it, nor look outside it. A
/// failure of either stops the run.
typedef struct GraftPassObserverModel {
  GRAFT_MODEL_HEADER;
  GraftError (*beforePass)(void *userData, GraftPassEvent event,
                           MlirOperation op);
  /// After a pass that has failed, `op` may be invalid.
  GraftError (*afterPass)(void *userData, GraftPassEvent event,
                          MlirOperation op);
} GraftPassObserverModel;

GRAFT_API void graftRunOptionsAddObserver(GraftRunOptions options,
                                          const GraftPassObserverModel *model);

/// Where text goes. One run calls it from one thread at a time.
typedef struct GraftStreamModel {
  GRAFT_MODEL_HEADER;
  /// Required. Gets a whole dump or report, in UTF-8. A failure stops the run.
  GraftError (*write)(void *userData, const void *bytes, intptr_t size);
} GraftStreamModel;

typedef int32_t GraftDumpTime;
enum {
  GraftDumpBefore = 0,
  GraftDumpAfter = 1,
  /// After a pass that has changed the op, or failed.
  GraftDumpAfterChange = 2,
  GraftDumpAfterFailure = 3,
};

/// Prints the op that `pass` runs on, as `mlir-opt` would. An empty `pass`
/// stands for each one.
GRAFT_API void graftRunOptionsAddDump(GraftRunOptions options,
                                      GraftDumpTime time, MlirStringRef pass,
                                      const GraftStreamModel *model);

/// Writes MLIR's report of the time in each pass and analysis when a run ends.
GRAFT_API void graftRunOptionsSetTimingReport(GraftRunOptions options,
                                              const GraftStreamModel *model);

/// Leaves a file for `mlir-opt --run-reproducer`, with the IR and the pipeline,
/// if a pass fails or the process dies. A run writes it when it starts, and
/// removes it if it succeeds or is stopped, so no signal handler is needed. A
/// file that is there already is a `GraftErrorInputOutput`, and stays.
GRAFT_API void graftRunOptionsSetReproducer(GraftRunOptions options,
                                            MlirStringRef path);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_RUNOPTIONS_H
