// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interfaces/CustomTensors.h"
#include "Interfaces/TensorLike.h"

using namespace graft;
using namespace mlir::bufferization;

/// The custom operands of `op` whose buffer `value` may share.
static SmallVector<AliasingOpOperand> findSources(Operation *op, Value value,
                                                  const AnalysisState &state) {
  SmallVector<AliasingOpOperand> sources;
  for (OpOperand &operand : op->getOpOperands())
    if (isCustomTensor(operand.get().getType()))
      for (AliasingValue alias : state.getAliasingValues(operand))
        if (alias.value == value)
          sources.emplace_back(&operand, alias.relation, alias.isDefinite);
  return sources;
}

bool graft::mayBeCustomOperand(Operation *op, Value value,
                               const AnalysisState &state) {
  return !findSources(op, value, state).empty();
}

/// Whether the buffer is new in the block, and has come here by no fork.
static bool isPrivate(OpOperand *use, const AnalysisState &state) {
  while (true) {
    Value value = use->get();
    Operation *source = value.getDefiningOp();
    auto bufferizable = state.getOptions().dynCastBufferizableOp(value);
    if (!source || !bufferizable || !value.hasOneUse() ||
        source->getBlock() != use->getOwner()->getBlock() ||
        !source->isBeforeInBlock(use->getOwner()))
      return false;
    SmallVector<AliasingOpOperand> sources = findSources(source, value, state);
    if (sources.empty())
      return bufferizable.bufferizesToAllocation(value);
    use = sources.front().opOperand;
    if (sources.size() != 1 || !sources.front().isDefinite ||
        state.getAliasingValues(*use).getNumAliases() != 1)
      return false;
  }
}

LogicalResult graft::checkCustomWrites(Operation *op,
                                       const AnalysisState &state) {
  for (OpOperand &operand : op->getOpOperands())
    if (isCustomTensor(operand.get().getType()) &&
        state.bufferizesToMemoryWrite(operand) && !isPrivate(&operand, state))
      return op->emitOpError("may write to the buffer of operand #")
             << operand.getOperandNumber()
             << ", which others may read, and MLIR cannot copy a "
             << operand.get().getType()
             << "; have it write to a new buffer, and say that it only reads "
                "this one";
  return success();
}
