// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Caution/Deallocation.h"
#include "Compat/LaterInterfaces.h"

#include "Calls/CallView.h"
#include "Interfaces/BufferDeallocation.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/BufferDeallocationOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace graft;
using namespace mlir::bufferization;

bool graft::isView(OpResult result) {
  auto view = dyn_cast<ViewLikeOpInterface>(result.getOwner());
  return view && getViewDest(view) == result;
}

/// The buffers that a callee returns, and those that the op allocates on the
/// heap, are the caller's to free.
static LogicalResult takeResults(Operation *op, DeallocationState &state) {
  Span returned;
  if (std::optional<CallKind> kind = findCallKind(op->getName())) {
    FailureOr<CallView> call = CallView::of(op, *kind);
    if (failed(call))
      return failure();
    returned = call->results;
  }
  auto effects = dyn_cast<MemoryEffectOpInterface>(op);
  bool isTerminator = op->hasTrait<OpTrait::IsTerminator>();
  auto buildFlag = [op](bool isOwned) {
    OpBuilder builder(op);
    return Ownership(arith::ConstantOp::create(builder, op->getLoc(),
                                               builder.getBoolAttr(isOwned)));
  };
  for (OpResult result : llvm::make_filter_range(op->getResults(), isMemRef)) {
    if (!state.getOwnership(result, op->getBlock()).isUninitialized())
      continue;
    auto allocation =
        effects ? effects.getEffectOnValue<MemoryEffects::Allocate>(result)
                : std::nullopt;
    if (!returned.contains(result.getResultNumber()) &&
        (!allocation || isa<SideEffects::AutomaticAllocationScopeResource>(
                            allocation->getResource()))) {
      // The pass would take it to be owned whenever the operands are. A
      // successor needs a flag.
      if (!isView(result))
        state.updateOwnership(result, isTerminator ? buildFlag(false)
                                                   : Ownership::getUnknown());
      continue;
    }
    state.updateOwnership(result, buildFlag(true));
    // The result of a terminator passes to the successors that use it.
    if (!isTerminator)
      state.addMemrefToDeallocate(result, op->getBlock());
  }
  return success();
}

/// Frees what no successor needs, and leaves the rest to whichever is taken.
static LogicalResult handOver(Operation *op, DeallocationState &state) {
  Block *block = op->getBlock();
  OpBuilder builder(op);
  SmallVector<Value> owned;
  SmallVector<Value> conditions;
  if (failed(state.getMemrefsAndConditionsToDeallocate(
          builder, op->getLoc(), block, owned, conditions)))
    return failure();

  SetVector<Value> kept;
  for (Block *successor : op->getSuccessors()) {
    SmallVector<Value> needed;
    state.getMemrefsToRetain(block, successor, op->getOperands(), needed);
    kept.insert_range(needed);
  }
  kept.remove_if([&](Value value) { return value.getDefiningOp() == op; });
  if (owned.empty() && kept.empty())
    return success();

  auto dealloc = DeallocOp::create(builder, op->getLoc(), owned, conditions,
                                   kept.getArrayRef());
  state.resetOwnerships(kept.getArrayRef(), block);
  for (auto [buffer, isOwned] : llvm::zip(kept, dealloc.getResults()))
    state.updateOwnership(buffer, isOwned, block);

  for (Block *successor : op->getSuccessors()) {
    // The pass itself gives a block the buffers that it uses.
    SmallVector<Value> used;
    state.getLiveMemrefsIn(successor, used);
    for (auto [buffer, isOwned] : llvm::zip(kept, dealloc.getResults())) {
      if (llvm::is_contained(used, buffer))
        continue;
      if (!successor->getSinglePredecessor())
        return op->emitOpError("cannot hand its buffers to a successor that "
                               "has other predecessors");
      state.updateOwnership(buffer, isOwned, successor);
      state.addMemrefToDeallocate(buffer, successor);
    }
  }
  return success();
}

namespace {
struct DeallocationModel
    : BufferDeallocationOpInterface::ExternalModel<
          DeallocationModel, BufferDeallocationOpInterface> {
  FailureOr<Operation *> process(Operation *op, DeallocationState &state,
                                 const DeallocationOptions &) const {
    if (hasEffect<MemoryEffects::Free>(op) &&
        llvm::any_of(op->getOperands(), isMemRef))
      return op->emitError(
          "memory free side-effect on MemRef value not supported!");
    if (const auto *model = findDeallocationModel(op->getName());
        model && failed(askOwnerships(*model, op, state)))
      return failure();
    if (op->getNumSuccessors() == 0 && op->hasTrait<OpTrait::IsTerminator>()) {
      if (llvm::any_of(op->getOperands(), isMemRef))
        return op->emitOpError("may return a buffer; give it the trait "
                               "ReturnLike if it does");
      SmallVector<Value> unused;
      return deallocation_impl::insertDeallocOpForReturnLike(state, op, {},
                                                             unused);
    }
    if ((op->getNumSuccessors() != 0 && failed(handOver(op, state))) ||
        failed(takeResults(op, state)))
      return failure();
    return op;
  }

  std::pair<Value, Value>
  materializeUniqueOwnershipForMemref(Operation *op, DeallocationState &state,
                                      const DeallocationOptions &,
                                      OpBuilder &builder, Value buffer) const {
    const auto *model = findDeallocationModel(op->getName());
    auto result = dyn_cast<OpResult>(buffer);
    if (Value ownership = model && result
                              ? buildOwnership(*model, result, state, builder)
                              : nullptr)
      return {buffer, ownership};
    return state.getMemrefWithUniqueOwnership(builder, buffer,
                                              buffer.getParentBlock());
  }
};
} // namespace

void graft::addCautiousDeallocation(Installer &installer) {
  OperationName name = installer.name;
  std::optional<CallKind> call = findCallKind(name);
  bool isTerminator = name.hasTrait<OpTrait::IsTerminator>();
  bool isUnderstood = name.hasInterface<RegionBranchTerminatorOpInterface>() ||
                      (name.hasInterface<BranchOpInterface>() &&
                       name.hasInterface<MemoryEffectOpInterface>() &&
                       name.hasTrait<OpTrait::OneSuccessor>() &&
                       name.hasTrait<OpTrait::ZeroResults>() && !call);
  // A model takes the place of all that the pass would do for the op.
  bool isAsked = findDeallocationModel(name) && !call &&
                 !name.hasInterface<RegionBranchOpInterface>();
  if (isTerminator ? isUnderstood : !isAsked && !(call && call->needsSplit()))
    return;
  // For the blocks that the guard puts on the op's edges.
  if (isTerminator && !name.hasTrait<OpTrait::ZeroSuccessors>())
    name.getContext()->loadDialect<cf::ControlFlowDialect>();
  installer.addFallback<DeallocationModel>();
}

bool graft::hasCautiousDeallocation(Operation *op) {
  if (!isa<BufferDeallocationOpInterface>(op))
    return false;
  std::optional<CallKind> call = findCallKind(op->getName());
  return DefinedOp::lookup(op->getName()) || (call && !call->isCpp) ||
         findDeallocationModel(op->getName());
}
