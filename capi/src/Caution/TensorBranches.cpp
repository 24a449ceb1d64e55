// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Bufferization follows a block's tensors back along each branch to it, and
// crashes on a branch that does not forward them all.

#include "Caution/Guards.h"
#include "Compat/PassControl.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"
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

LogicalResult graft::checkTensorBranches(Operation *root, bool hasFunctions) {
  WalkResult walk = root->walk([&](Block *block) {
    StringRef parent = block->getParentOp()->getName().getStringRef();
    return WalkResult(parent == "scf.execute_region" ||
                              (parent == "func.func" && hasFunctions)
                          ? checkBranches(*block)
                          : success());
  });
  return failure(walk.wasInterrupted());
}

LogicalResult graft::guardBufferization(Pass &pass, function_ref<void()> run) {
  if (failed(checkTensorBranches(getRunningPassRoot(pass),
                                 bufferizesFunctions(pass))))
    return failure();
  run();
  return success();
}
