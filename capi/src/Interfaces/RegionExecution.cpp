// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interfaces/RegionExecution.h"
#include "Runtime/Trust.h"

#include "Interfaces/Edges.h"
#include "Registration/Interface.h"

#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace graft;

GraftRegionExecution graft::getExecution(Region &region) {
  Operation *op = region.getParentOp();
  const DefinedOp *defined = DefinedOp::lookup(op->getName());
  if (defined && !defined->definition.regions().empty())
    if (auto declared = defined->definition.getPart(region).execution)
      return *declared;

  auto branch = dyn_cast<RegionBranchOpInterface>(op);
  if (!branch)
    return GraftRegionRunsInParallel;
  // A C++ op has all the traits and interfaces that are true of it.
  bool isComplete = !hasRegionBranchModel(op->getName());
  if (!isa<LoopLikeOpInterface>(op) && (isComplete || !hasUnknownExit(op)) &&
      !branch.isRepetitiveRegion(region.getRegionNumber()))
    return GraftRegionRunsOnce;
  return isComplete && !op->hasTrait<OpTrait::HasParallelRegion>()
             ? GraftRegionRunsInSequence
             : GraftRegionRunsInParallel;
}

void graft::addCautiousExecution(Installer &installer) {
  OperationName name = installer.name;
  if (!installer.defined || !(name.hasInterface<LoopLikeOpInterface>() ||
                              name.hasInterface<RegionBranchOpInterface>()))
    return;
  // Hoisting ignores isolation, and this trait is all that stops it.
  if (name.hasTrait<OpTrait::IsIsolatedFromAbove>() ||
      llvm::any_of(
          installer.defined->definition.regions(), [](const Part &region) {
            return region.execution.value_or(GraftRegionRunsInParallel) ==
                   GraftRegionRunsInParallel;
          }))
    installer.defined->addTrait(TypeID::get<OpTrait::HasParallelRegion>());
}

void graftOpDefinitionSetRegionExecution(GraftOpDefinition op,
                                         MlirStringRef region,
                                         GraftRegionExecution execution) {
  refineRegion(op, region, [&](Part &part) -> Error {
    if (execution < GraftRegionRunsInParallel ||
        execution > GraftRegionRunsOnce)
      return invalidDefinition("unknown region execution {0}", execution);
    if (std::exchange(part.execution, execution).value_or(execution) !=
        execution)
      return invalidDefinition("region '{0}' has been given two executions",
                               part.name);
    return nullptr;
  });
}

GraftError graftOperationGetRegionExecution(MlirOperation op, intptr_t region,
                                            GraftRegionExecution *execution) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(execution);
  *execution = GraftRegionRunsInParallel;
  if (!isIndexInto(region, unwrap(op)->getNumRegions()))
    return release(invalidArgument("invalid region index {0}: the op has {1}",
                                   region, unwrap(op)->getNumRegions()));
  if (Error error = trust(unwrap(op)))
    return release(std::move(error));
  FailureScope scope(unwrap(op)->getContext());
  *execution = getExecution(unwrap(op)->getRegion(region));
  return scope.take();
}
