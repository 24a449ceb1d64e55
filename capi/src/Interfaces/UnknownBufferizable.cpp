// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interfaces/UnknownBufferizable.h"

#include "Interfaces/Cautious.h"
#include "Interfaces/Edges.h"

#include "mlir/Interfaces/CallInterfaces.h"

using namespace graft;
using namespace mlir::bufferization;

static void addPossible(Value value, AliasingValueList &aliases) {
  if (isTensor(value.getType()))
    aliases.addAlias({value, BufferRelation::Unknown, /*isDefinite=*/false});
}

void graft::addPossibleAliases(Operation *op, AliasingValueList &aliases) {
  auto bufferizable = dyn_cast<BufferizableOpInterface>(op);
  for (Value value : getDefinedValues(op))
    if (isTensor(value.getType()) &&
        !(bufferizable && bufferizable.bufferizesToAllocation(value)))
      addPossible(value, aliases);
}

void graft::addPossibleTargets(Operation *terminator,
                               AliasingValueList &aliases) {
  for (Block *successor : terminator->getSuccessors())
    for (Value argument : successor->getArguments())
      addPossible(argument, aliases);
  Operation *parent = terminator->getParentOp();
  if (terminator->getNumSuccessors() == 0 && parent &&
      !castDeclared<CallableOpInterface>(parent))
    addPossibleAliases(parent, aliases);
}

LogicalResult graft::copyOperand(OpOperand &operand, RewriterBase &rewriter,
                                 const AnalysisState &analysis,
                                 const BufferizationState &state) {
  Operation *op = operand.getOwner();
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  FailureOr<Value> copy = allocateTensorForShapedValue(
      rewriter, op->getLoc(), operand.get(), analysis.getOptions(), state);
  if (failed(copy))
    return failure();
  rewriter.modifyOpInPlace(op, [&] { operand.set(*copy); });
  return success();
}

LogicalResult graft::copyOperands(Operation *terminator, RewriterBase &rewriter,
                                  const AnalysisState &analysis,
                                  const BufferizationState &state) {
  for (OpOperand &operand : terminator->getOpOperands())
    if (isa<TensorType>(operand.get().getType()) &&
        !analysis.isInPlace(operand) &&
        failed(copyOperand(operand, rewriter, analysis, state)))
      return failure();
  return success();
}

namespace {
/// Answers as MLIR does for an op without the interface, except that MLIR takes
/// such an op's regions to run once, and its terminators to pass nothing on.
struct UnknownModel : BufferizableBase<UnknownModel> {
  static bool isTerminator(Operation *op) {
    return op->hasTrait<OpTrait::IsTerminator>();
  }

  bool bufferizesToMemoryRead(Operation *, OpOperand &,
                              const AnalysisState &) const {
    return true;
  }

  bool bufferizesToMemoryWrite(Operation *op, OpOperand &,
                               const AnalysisState &) const {
    return !isTerminator(op);
  }

  bool resultBufferizesToMemoryWrite(Operation *, OpResult,
                                     const AnalysisState &) const {
    return true;
  }

  bool mustBufferizeInPlace(Operation *, OpOperand &,
                            const AnalysisState &) const {
    return false;
  }

  bool isWritable(Operation *, Value, const AnalysisState &) const {
    return false;
  }

  AliasingValueList getAliasingValues(Operation *op, OpOperand &operand,
                                      const AnalysisState &) const {
    AliasingValueList aliases =
        bufferization::detail::unknownGetAliasingValues(operand);
    if (isTerminator(op))
      addPossibleTargets(op, aliases);
    return aliases;
  }

  /// MLIR's searches for a value's origin end at an op without the interface.
  AliasingOpOperandList getAliasingOpOperands(Operation *, Value,
                                              const AnalysisState &) const {
    return {};
  }

  /// An op that stays on tensors needs no copies, but a terminator may be
  /// bufferized with its parent.
  LogicalResult resolveConflicts(Operation *op, RewriterBase &rewriter,
                                 const AnalysisState &analysis,
                                 const BufferizationState &state) const {
    return isTerminator(op) ? copyOperands(op, rewriter, analysis, state)
                            : success();
  }

  /// The driver objects to an op that is left so, unless it allows unknown ops.
  LogicalResult bufferize(Operation *, RewriterBase &,
                          const BufferizationOptions &,
                          BufferizationState &) const {
    return success();
  }

  static bool supportsUnstructuredControlFlow() { return true; }
};
} // namespace

void graft::addCautiousBufferization(Installer &installer) {
  if (!installer.name.hasTrait<OpTrait::ZeroRegions>() ||
      installer.name.hasTrait<OpTrait::IsTerminator>())
    installer.addFallback<UnknownModel>();
}
