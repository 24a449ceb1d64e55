// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_INTERFACES_UNKNOWNBUFFERIZABLE_H
#define GRAFT_INTERFACES_UNKNOWNBUFFERIZABLE_H

#include "Interfaces/RegionExecution.h"
#include "Interfaces/TensorLike.h"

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

LogicalResult copyOperand(OpOperand &operand, RewriterBase &rewriter,
                          const bufferization::AnalysisState &analysis,
                          const bufferization::BufferizationState &state);

/// Copies each operand that is not to be used in place. MLIR's default may copy
/// the alias instead, and would do so after the terminator.
LogicalResult copyOperands(Operation *terminator, RewriterBase &rewriter,
                           const bufferization::AnalysisState &analysis,
                           const bufferization::BufferizationState &state);

/// The base of both models, which answers about regions and buffer types.
template <typename Derived>
struct BufferizableBase : bufferization::BufferizableOpInterface::ExternalModel<
                              Derived, bufferization::BufferizableOpInterface> {
  bool isRepetitiveRegion(Operation *op, unsigned index) const {
    return getExecution(op->getRegion(index)) != GraftRegionRunsOnce;
  }

  bool isParallelRegion(Operation *op, unsigned index) const {
    return getExecution(op->getRegion(index)) == GraftRegionRunsInParallel;
  }

  /// MLIR's default takes any tensor for a builtin one.
  FailureOr<bufferization::BufferLikeType>
  getBufferType(Operation *op, Value value,
                const bufferization::BufferizationOptions &options,
                const bufferization::BufferizationState &state,
                SmallVector<Value> &stack) const {
    if (!isCustomTensor(value.getType()))
      return bufferization::detail::defaultGetBufferType(value, options, state,
                                                         stack);
    return cast<bufferization::TensorLikeType>(value.getType())
        .getBufferType(options, [op] { return op->emitOpError(); });
  }
};

} // namespace graft

#endif // GRAFT_INTERFACES_UNKNOWNBUFFERIZABLE_H
