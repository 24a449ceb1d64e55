// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Bufferization follows a block's tensors back along each branch to it, and
// crashes on a branch that does not forward them all. Most stock ops also take
// any tensor for a builtin one.

#include "Caution/Guards.h"
#include "Compat/PassControl.h"
#include "Compat/StockFaults.h"
#include "Interfaces/TensorLike.h"
#include "Runtime/OwnKinds.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/Pass.h"

using namespace graft;

static bool bufferizesFunctions(Pass &pass) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  pass.printAsTextualPipeline(stream);
  return StringRef(text).contains("bufferize-function-boundaries=true");
}

static LogicalResult checkBranches(Block &block) {
  if (llvm::none_of(block.getArgumentTypes(), llvm::IsaPred<TensorType>))
    return success();
  for (BlockOperand &edge : block.getUses()) {
    auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
    if (!branch || branch.getSuccessorOperands(edge.getOperandNumber())
                           .getProducedOperandCount() != 0)
      return edge.getOwner()->emitOpError(
          "cannot pass tensors in bufferization; it needs a Branch model that "
          "forwards a variadic operand to all of that successor's arguments");
  }
  return success();
}

static LogicalResult checkOwnTensors(Operation *op) {
  if (!llvm::is_contained({"arith", "cf", "scf", "shape"},
                          op->getName().getDialectNamespace()) ||
      !isa<bufferization::BufferizableOpInterface>(op))
    return success();
  for (Type type :
       llvm::concat<const Type>(llvm::to_vector(op->getOperandTypes()),
                                llvm::to_vector(op->getResultTypes())))
    if (isCustomTensor(type) && isOwnKind(type))
      return op->emitOpError("cannot be bufferized with a ") << type;
  return success();
}

static bool passesOwnTensor(FunctionOpInterface function) {
  auto isOwn = [](Type type) {
    return isCustomTensor(type) && isOwnKind(type);
  };
  return llvm::any_of(function.getResultTypes(), isOwn) ||
         (!function.isExternal() &&
          llvm::any_of(function.getArguments(), [&](Value argument) {
            return !argument.use_empty() && isOwn(argument.getType());
          }));
}

/// MLIR takes it for granted that each tensor of a signature has a buffer type.
static LogicalResult checkSignature(FunctionOpInterface function) {
  if (function->getName().getStringRef() != "func.func")
    return success();
  if (signaturesNeedBuiltinTensors && passesOwnTensor(function))
    return function.emitOpError("cannot be bufferized by MLIR 21, which allows "
                                "only builtin tensors in a signature");
  for (Type type : llvm::concat<const Type>(function.getArgumentTypes(),
                                            function.getResultTypes()))
    if (isCustomTensor(type) && isOwnKind(type) &&
        failed(cast<bufferization::TensorLikeType>(type).getBufferType(
            bufferization::BufferizationOptions(),
            [&] { return function.emitOpError("cannot be bufferized: "); })))
      return failure();
  return success();
}

LogicalResult graft::checkTensorBranches(Operation *root, bool hasFunctions) {
  if (hasFunctions && root->walk([](FunctionOpInterface function) {
                            return WalkResult(checkSignature(function));
                          })
                          .wasInterrupted())
    return failure();
  if (root->walk([](Operation *op) { return WalkResult(checkOwnTensors(op)); })
          .wasInterrupted())
    return failure();
  WalkResult walk = root->walk([&](Block *block) {
    StringRef parent = block->getParentOp()->getName().getStringRef();
    return WalkResult(parent == "scf.execute_region" ||
                              (parent == "func.func" && hasFunctions)
                          ? checkBranches(*block)
                          : success());
  });
  return failure(walk.wasInterrupted());
}

/// MLIR's canonicalizations turn a load from the result, or a question for its
/// size, into an op on the operand, which only takes a builtin tensor.
static LogicalResult checkMemRefCasts(Operation *root) {
  if (!root->getContext()
           ->getLoadedDialect<bufferization::BufferizationDialect>())
    return success();
  WalkResult walk = root->walk([](bufferization::ToBufferOp op) -> WalkResult {
    Type from = op->getOperand(0).getType();
    if (op->use_empty() || !isCustomTensor(from) || !isOwnKind(from) ||
        !isa<BaseMemRefType>(op->getResult(0).getType()))
      return WalkResult::advance();
    return op.emitOpError("cannot stay between ")
           << from
           << " and a memref, as MLIR takes it for a builtin tensor; bufferize "
              "its source too, or give it a BufferLike type of your own";
  });
  return failure(walk.wasInterrupted());
}

LogicalResult graft::checkTensorBorders(Operation *root) {
  // The verifiers of these casts compare shapes and elements.
  WalkResult walk = root->walk([](Operation *op) -> WalkResult {
    if (!isa<bufferization::ToBufferOp, bufferization::ToTensorOp>(op))
      return WalkResult::advance();
    Type from = op->getOperand(0).getType();
    Type to = op->getResult(0).getType();
    if (succeeded(verifyCompatibleShape(from, to)) &&
        getElementTypeOrSelf(from) == getElementTypeOrSelf(to))
      return WalkResult::advance();
    return op->emitOpError("must stay between ")
           << from << " and " << to
           << ", and needs both to be ShapedType, of one shape and element";
  });
  return walk.wasInterrupted() ? failure() : checkMemRefCasts(root);
}

LogicalResult graft::guardBufferization(Pass &pass, function_ref<void()> run) {
  if (failed(checkTensorBranches(getRunningPassRoot(pass),
                                 bufferizesFunctions(pass))))
    return failure();
  run();
  return checkTensorBorders(getRunningPassRoot(pass));
}

LogicalResult graft::guardCanonicalization(Pass &pass,
                                           function_ref<void()> run) {
  if (failed(checkMemRefCasts(getRunningPassRoot(pass))))
    return failure();
  run();
  return success();
}
