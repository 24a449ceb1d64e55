// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Parsing and running pipelines, on any number of threads, while others
/// register passes. MLIR's own functions for this take no lock on its global
/// registry, and run passes on IR that does not verify.

#ifndef MLIR_GRAFT_PASSMANAGER_H
#define MLIR_GRAFT_PASSMANAGER_H

#include "mlir-c/Pass.h"
#include "mlir-graft/Error.h"

GRAFT_BEGIN_DECLS

/// Appends passes, given as for `mlir-opt` without the outer op:
/// `cse,func.func(sccp)`. MLIR's own passes are registered first. A mistake is
/// a `GraftErrorInvalidArgument` that says why, and appends nothing.
GRAFT_API GraftError graftPassManagerAddPipeline(MlirOpPassManager manager,
                                                 MlirStringRef pipeline);

/// Verifies `op` as `graftOperationVerify` does, and then runs the passes on
/// it. A pass that fails is a diagnostic and a `GraftErrorInvalidIR`. A
/// callback's failure in this run is returned, and one in another thread's run
/// is not.
///
/// Threads may share a context once it has loaded one of this library's
/// dialects and all those that the passes depend on.
GRAFT_API GraftError graftPassManagerRun(MlirPassManager manager,
                                         MlirOperation op);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_PASSMANAGER_H
