// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// RegionBranchOpInterface and RegionBranchTerminatorOpInterface: how control
/// and values flow between an op and its regions. Regions go by their numbers,
/// and `GRAFT_PARENT` stands for the op itself. The op must have no other use
/// for an operand that it passes on.

#ifndef MLIR_GRAFT_INTERFACES_REGIONBRANCH_H
#define MLIR_GRAFT_INTERFACES_REGIONBRANCH_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Lists.h"
#include "mlir-graft/OpDefinition.h"
#include "mlir-graft/Selection.h"

GRAFT_BEGIN_DECLS

#define GRAFT_PARENT (-1)

/// Where control may go next: a callback's sink, and the answer of a query.
GRAFT_DEFINE_HANDLE(GraftEdges);

GRAFT_API GraftEdges graftEdgesCreate(void);
GRAFT_API void graftEdgesDestroy(GraftEdges edges);

/// Adds an edge to `target`, which sets `count` of that region's entry
/// arguments or of the parent's results, from `start` on. A `count` of -1
/// reaches to the last. A target that the op lacks, or an empty region, fails
/// the callback.
GRAFT_API void graftEdgesAdd(GraftEdges edges, intptr_t target, intptr_t start,
                             intptr_t count);

GRAFT_API intptr_t graftEdgesGetSize(GraftEdges edges);
/// Returns false if `index` is out of range.
GRAFT_API bool graftEdgesGet(GraftEdges edges, intptr_t index, intptr_t *target,
                             intptr_t *start, intptr_t *count);

/// `constants` is as in Branch.h.
typedef struct GraftRegionBranchModel {
  GRAFT_MODEL_HEADER;
  /// Required. Adds every edge that may leave `source`.
  GraftError (*getSuccessors)(void *userData, MlirOperation op, intptr_t source,
                              GraftEdges edges);
  /// The operands that the op passes on its way in to `target`. They start as
  /// none.
  GraftError (*getEntryOperands)(void *userData, MlirOperation op,
                                 intptr_t target, GraftSelection operands);
  /// The edges from the op that the constants allow. By default, all.
  GraftError (*getEntrySuccessors)(void *userData, MlirOperation op,
                                   GraftAttributeList constants,
                                   GraftEdges edges);
  /// How often a region runs when the op runs once. The bounds start as 0 and
  /// -1, for no maximum.
  GraftError (*getInvocationBounds)(void *userData, MlirOperation op,
                                    GraftAttributeList constants,
                                    intptr_t region, intptr_t *minimum,
                                    intptr_t *maximum);
  /// Asked only about unequal types. `*compatible` starts as false.
  GraftError (*areTypesCompatible)(void *userData, MlirOperation op,
                                   MlirType passed, MlirType received,
                                   bool *compatible);
} GraftRegionBranchModel;

GRAFT_API GraftInterface graftInterfaceGetRegionBranch(void);

/// Passes follow values only where the op's regions end in ReturnLike ops, or
/// in ops with the next model, and no edge joins numbers of unequal types.
/// Otherwise they know nothing of its results and region arguments.
GRAFT_API void
graftOpDefinitionAddRegionBranch(GraftOpDefinition op,
                                 const GraftRegionBranchModel *model);

/// Every callback is optional. Regions and edges are those of the parent op.
typedef struct GraftRegionTerminatorModel {
  GRAFT_MODEL_HEADER;
  /// The operands that go to `target`. They start as all.
  GraftError (*getSuccessorOperands)(void *userData, MlirOperation op,
                                     intptr_t target, GraftSelection operands);
  /// The edges that the constants allow. By default, all that leave the region.
  GraftError (*getSuccessors)(void *userData, MlirOperation op,
                              GraftAttributeList constants, GraftEdges edges);
} GraftRegionTerminatorModel;

GRAFT_API GraftInterface graftInterfaceGetRegionTerminator(void);

/// A null `model` takes all the defaults.
GRAFT_API void
graftOpDefinitionAddRegionTerminator(GraftOpDefinition op,
                                     const GraftRegionTerminatorModel *model);

/// Fills `edges` with those that may leave `source`. Fails with
/// `GraftErrorUnsupported` for an op without RegionBranchOpInterface.
GRAFT_API GraftError graftOperationGetRegionSuccessors(MlirOperation op,
                                                       intptr_t source,
                                                       GraftEdges edges);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_REGIONBRANCH_H
