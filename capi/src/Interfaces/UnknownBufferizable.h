// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_INTERFACES_UNKNOWNBUFFERIZABLE_H
#define GRAFT_INTERFACES_UNKNOWNBUFFERIZABLE_H

#include "Interfaces/RegionExecution.h"

#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"

/// What bufferization must assume where a model says nothing, or there is none.
namespace graft {

/// Adds the tensors that `op` defines and does not allocate, as mere
/// possibilities.
void addPossibleAliases(Operation *op,
                        bufferization::AliasingValueList &aliases);

/// Adds those that an operand of `terminator` may become.
void addPossibleTargets(Operation *terminator,
                        bufferization::AliasingValueList &aliases);

/// Copies each operand that is not to be used in place. MLIR's default may copy
/// the alias instead, and would do so after the terminator.
LogicalResult copyOperands(Operation *terminator, RewriterBase &rewriter,
                           const bufferization::AnalysisState &analysis,
                           const bufferization::BufferizationState &state);

/// The base of both models, which answers about regions.
template <typename Derived>
struct BufferizableBase : bufferization::BufferizableOpInterface::ExternalModel<
                              Derived, bufferization::BufferizableOpInterface> {
  bool isRepetitiveRegion(Operation *op, unsigned index) const {
    return getExecution(op->getRegion(index)) != GraftRegionRunsOnce;
  }

  bool isParallelRegion(Operation *op, unsigned index) const {
    return getExecution(op->getRegion(index)) == GraftRegionRunsInParallel;
  }
};

} // namespace graft

#endif // GRAFT_INTERFACES_UNKNOWNBUFFERIZABLE_H
