// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// How often a region runs each time its op does, and whether those runs
/// overlap. Bufferization writes in place by it, and allocations leave loops by
/// it.
///
/// A region of which nothing is said may repeat, in parallel. It runs once if
/// the op is no loop and its RegionBranch edges show no way back to it.

#ifndef MLIR_GRAFT_INTERFACES_REGIONEXECUTION_H
#define MLIR_GRAFT_INTERFACES_REGIONEXECUTION_H

#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

typedef int32_t GraftRegionExecution;
enum {
  /// Any number of times, of which several may be under way at once.
  GraftRegionRunsInParallel = 0,
  /// Any number of times, one after another.
  GraftRegionRunsInSequence = 1,
  /// Once, or not at all.
  GraftRegionRunsOnce = 2,
};

/// Says how a region that has been added runs. A loop has MLIR's trait
/// HasParallelRegion until each of its regions is said not to run in parallel.
GRAFT_API void
graftOpDefinitionSetRegionExecution(GraftOpDefinition op, MlirStringRef region,
                                    GraftRegionExecution execution);

/// What may be assumed of region number `region` of any op, a C++ one too.
GRAFT_API GraftError graftOperationGetRegionExecution(
    MlirOperation op, intptr_t region, GraftRegionExecution *execution);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_REGIONEXECUTION_H
