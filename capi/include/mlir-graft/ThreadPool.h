// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Workers that contexts share. Without them, each context starts a thread for
/// each core. MLIR's own pool has no size to choose, and must outlive its
/// users.

#ifndef MLIR_GRAFT_THREADPOOL_H
#define MLIR_GRAFT_THREADPOOL_H

#include "mlir-graft/Error.h"

GRAFT_BEGIN_DECLS

GRAFT_DEFINE_HANDLE(GraftThreadPool);

/// Makes a pool of at most `size` threads, from 1 to 4,096, or of one for each
/// core if that is 0. They start when there is work for them.
GRAFT_API GraftError graftThreadPoolCreate(intptr_t size,
                                           GraftThreadPool *pool);

/// Makes a pool without threads: whoever has work does it. Unlike disabling
/// multithreading, this leaves a context its locks, which Text.h needs.
GRAFT_API GraftThreadPool graftThreadPoolCreateSerial(void);

/// The threads end once the contexts that use them are destroyed too. The last
/// of these calls waits for that, so none of the threads may make it.
GRAFT_API void graftThreadPoolDestroy(GraftThreadPool pool);

/// The most threads that work for it at once, which is 1 for a serial one.
GRAFT_API intptr_t graftThreadPoolGetSize(GraftThreadPool pool);

/// Ends the context's own threads, and has it use the pool's until it is
/// destroyed. This enables multithreading. No other thread may be using the
/// context. Fails in one of its passes.
GRAFT_API GraftError graftContextSetThreadPool(MlirContext context,
                                               GraftThreadPool pool);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_THREADPOOL_H
