// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/RegionEdges.h"

using namespace graft;

static void addTerminators(Region &region, SmallVectorImpl<Operation *> &all) {
  for (Block &block : region)
    if (!block.empty() && isa<RegionBranchTerminatorOpInterface>(block.back()))
      all.push_back(&block.back());
}

#if LLVM_VERSION_MAJOR >= 22

static RegionBranchPoint leave(Operation *terminator) {
  return cast<RegionBranchTerminatorOpInterface>(terminator);
}

LogicalResult graft::verifyRegionEdges(Operation *op) {
  return detail::verifyRegionBranchOpInterface(op);
}

Region *graft::getTargetRegion(RegionTarget target) {
  return target.getSuccessor();
}

Region *graft::getSourceRegion(RegionBranchPoint source) {
  return source.isParent()
             ? nullptr
             : source.getTerminatorPredecessorOrNull()->getParentRegion();
}

SmallVector<Operation *, 1>
graft::getSourceTerminators(RegionBranchPoint source) {
  if (source.isParent())
    return {};
  return {source.getTerminatorPredecessorOrNull()};
}

size_t graft::countInputs(Operation *, RegionTarget target) {
  return target.getSuccessorInputs().size();
}

RegionSuccessor graft::makeEdgeToParent(Operation *parent,
                                        ResultRange results) {
  return {parent, results};
}

#else

static RegionBranchPoint leave(Operation *terminator) {
  return terminator->getParentRegion();
}

LogicalResult graft::verifyRegionEdges(Operation *op) {
  return detail::verifyTypesAlongControlFlowEdges(op);
}

Region *graft::getTargetRegion(RegionTarget target) {
  return target.getRegionOrNull();
}

Region *graft::getSourceRegion(RegionBranchPoint source) {
  return source.getRegionOrNull();
}

SmallVector<Operation *, 1>
graft::getSourceTerminators(RegionBranchPoint source) {
  SmallVector<Operation *, 1> terminators;
  if (!source.isParent())
    addTerminators(*source.getRegionOrNull(), terminators);
  return terminators;
}

size_t graft::countInputs(Operation *point, RegionTarget target) {
  auto branch = dyn_cast_if_present<RegionBranchOpInterface>(
      isa<RegionBranchTerminatorOpInterface>(point) ? point->getParentOp()
                                                    : point);
  if (branch)
    for (RegionSuccessor edge : getEdgesFrom(branch, point))
      if (edge.getSuccessor() == target.getRegionOrNull())
        return edge.getSuccessorInputs().size();
  return 0;
}

RegionSuccessor graft::makeEdgeToParent(Operation *, ResultRange results) {
  return results;
}

#endif

SmallVector<Operation *>
graft::getBranchPoints(RegionBranchOpInterface branch) {
  SmallVector<Operation *> points = {branch};
  for (Region &region : branch->getRegions())
    addTerminators(region, points);
  return points;
}

SmallVector<RegionSuccessor> graft::getEdgesFrom(RegionBranchOpInterface branch,
                                                 Operation *point) {
  SmallVector<RegionSuccessor> edges;
  branch.getSuccessorRegions(
      point == branch ? RegionBranchPoint::parent() : leave(point), edges);
  return edges;
}

OperandRange graft::getPassedAlong(RegionBranchOpInterface branch,
                                   Operation *point, RegionSuccessor edge) {
  return point == branch ? branch.getEntrySuccessorOperands(edge)
                         : cast<RegionBranchTerminatorOpInterface>(point)
                               .getSuccessorOperands(edge);
}

static void forEachPassed(RegionBranchOpInterface branch,
                          function_ref<void(OpOperand *, Value)> visit) {
  for (Operation *point : getBranchPoints(branch))
    for (RegionSuccessor edge : getEdgesFrom(branch, point)) {
      OperandRange passed = getPassedAlong(branch, point, edge);
      for (auto [operand, input] :
           llvm::zip(MutableArrayRef(passed.getBase(), passed.size()),
                     edge.getSuccessorInputs()))
        visit(&operand, input);
    }
}

Forwarding graft::getForwarding(RegionBranchOpInterface branch) {
  Forwarding inputs;
  forEachPassed(branch, [&](OpOperand *operand, Value input) {
    inputs[operand].push_back(input);
  });
  return inputs;
}

InverseForwarding graft::getInverseForwarding(RegionBranchOpInterface branch) {
  InverseForwarding operands;
  forEachPassed(branch, [&](OpOperand *operand, Value input) {
    operands[input].push_back(operand);
  });
  return operands;
}
