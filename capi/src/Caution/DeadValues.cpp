// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// `remove-dead-values` erases whatever is dead, also where an op that it keeps
// still has it for an operand, and judges a block's argument by one branch to
// it.

#include "Caution/Guards.h"
#include "Caution/PinnedSymbols.h"
#include "Compat/PassControl.h"
#include "Compat/RegionEdges.h"
#include "Compat/StockFaults.h"
#include "Runtime/OwnOps.h"
#include "Runtime/Poison.h"

#include "Compat/SharedLiveness.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/AnalysisManager.h"

using namespace graft;

namespace {
constexpr StringLiteral standInName = "graft.stand_in";

/// Gives poison to the operands that the pass would leave null, or remove where
/// it must not. They are dead, so any value will do.
class Repair {
public:
  explicit Repair(SharedLiveness &liveness) : liveness(liveness) {}

  void visit(Operation *op);
  void visit(Block *block);

private:
  bool isDead(Value value) {
    const dataflow::Liveness *state = liveness.getLiveness(value);
    return state && !state->isLive;
  }

  void replaceIfDead(OpOperand &operand);
  bool willBeErased(BranchOpInterface branch);

  SharedLiveness &liveness;
  /// The operands on the edges of the region branches that have been visited.
  Forwarding forwarded;
};
} // namespace

void Repair::replaceIfDead(OpOperand &operand) {
  if (!isDead(operand.get()))
    return;
  OpBuilder builder(operand.getOwner());
  operand.set(
      buildPoison(builder, operand.get().getLoc(), operand.get().getType()));
  operand.get().getDefiningOp()->setAttr(standInName, builder.getUnitAttr());
}

void Repair::visit(Operation *op) {
  if (auto branch = dyn_cast<RegionBranchOpInterface>(op))
    forwarded.insert_range(getForwarding(branch));
  else if (isa<BranchOpInterface>(op) ||
           !(op->hasTrait<OpTrait::IsTerminator>() || isa<CallOpInterface>(op)))
    return;
  for (OpOperand &operand : op->getOpOperands()) {
    // The pass does the same on an edge, but only after it has erased the
    // arguments of functions and of later blocks.
    auto argument = dyn_cast<BlockArgument>(operand.get());
    bool goesFirst =
        argument &&
        (!argument.getOwner()->isEntryBlock() ||
         isa<FunctionOpInterface>(argument.getOwner()->getParentOp()));
    if (goesFirst || !forwarded.contains(&operand))
      replaceIfDead(operand);
  }
}

/// As a branch is if an operand that it uses itself is dead.
bool Repair::willBeErased(BranchOpInterface branch) {
  return llvm::any_of(branch->getOpOperands(), [&](OpOperand &operand) {
    return isDead(operand.get()) &&
           !branch.getSuccessorBlockArgument(operand.getOperandNumber());
  });
}

void Repair::visit(Block *block) {
  if (block->getNumArguments() == 0)
    return;
  SmallVector<SuccessorOperands> edges;
  BitVector stays(block->getNumArguments());
  for (BlockOperand &edge : block->getUses()) {
    auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
    if (!branch)
      stays.set();
    else if (!willBeErased(branch))
      edges.push_back(branch.getSuccessorOperands(edge.getOperandNumber()));
  }
  for (const SuccessorOperands &edge : edges)
    for (unsigned index : llvm::seq(edge.size()))
      if (edge.isOperandProduced(index) || !isDead(edge[index]))
        stays.set(index);
  for (const SuccessorOperands &edge : edges)
    for (unsigned index : stays.set_bits())
      if (!edge.isOperandProduced(index))
        replaceIfDead(edge.slice(index, 1)[0]);
}

static bool hasPlainEndInRegionBranch(Operation *root) {
  auto visit = [](Block *block) {
    Operation *holder = block->getParentOp();
    Operation *end = block->empty() ? nullptr : &block->back();
    bool isPlain = end && isa<RegionBranchOpInterface>(holder) &&
                   !isa<RegionBranchTerminatorOpInterface>(end) &&
                   !(isCppOp(holder->getName()) && isCppOp(end->getName()));
    return isPlain ? WalkResult::interrupt() : WalkResult::advance();
  };
  return root->walk(visit).wasInterrupted();
}

LogicalResult graft::guardDeadValues(Pass &pass, function_ref<void()> run) {
  Operation *root = getRunningPassRoot(pass);
  if (hasOldDeadValues && hasPlainEndInRegionBranch(root))
    return success();
  PinnedSymbols pins;
  pins.pinSignatures(root);
  forgetAnalyses(pass);

  Repair repair(getAnalyses(pass).getAnalysis<SharedLiveness>());
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op != root)
      repair.visit(op);
  });
  root->walk([&](Block *block) { repair.visit(block); });
  run();
  root->walk([](Operation *op) {
    if (op->hasTrait<OpTrait::ConstantLike>() &&
        op->removeDiscardableAttr(standInName) && op->use_empty())
      op->erase();
  });
  return success();
}
