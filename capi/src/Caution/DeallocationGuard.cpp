// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The ownership-based deallocation passes a flag along with each buffer. It
// adds operands, results and arguments for these to any op, whether or not they
// fit.

#include "Calls/CallView.h"
#include "Caution/Deallocation.h"
#include "Caution/Guards.h"
#include "Caution/PinnedSymbols.h"
#include "Compat/PassControl.h"
#include "Compat/RegionEdges.h"
#include "Interfaces/BufferDeallocation.h"
#include "Interfaces/Edges.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace graft;

static bool hasMemRef(ValueRange values) {
  return llvm::any_of(values, isMemRef);
}

/// Whether flags for the buffers among `passed` can follow all the op's
/// operands.
static bool hasRoomAfter(Operation *op, OperandRange passed) {
  return !hasMemRef(passed) ||
         (passed.end() == op->operand_end() &&
          canResize(op, GraftPartOperand, {op->getNumOperands() - 1, 1}));
}

/// What keeps the pass from following buffers through the op's regions, if
/// anything does.
static StringRef findRegionObstacle(Operation *op) {
  SmallVector<Operation *> exits;
  for (Region &region : op->getRegions()) {
    llvm::append_range(exits, getExits(region));
    for (Block &block : region)
      if (!block.mightHaveTerminator() &&
          llvm::any_of(block, [](Operation &nested) {
            return hasMemRef(nested.getResults());
          }))
        return "a terminator, before which to free them";
  }
  if (!hasMemRef(getDefinedValues(op)) &&
      llvm::none_of(exits, [](Operation *exit) {
        return hasMemRef(exit->getOperands());
      }))
    return {};

  auto branch = dyn_cast<RegionBranchOpInterface>(op);
  if (!branch || hasUnknownExit(op) || hasMemRef(getOwnValues(op)))
    return "RegionBranch edges that set each buffer, and region terminators";
  constexpr StringLiteral room =
      "to pass buffers in its last operand, result and yielded value, which "
      "must be variadic and have no segment sizes";
  if (hasMemRef(op->getResults()) &&
      (op->hasTrait<OpTrait::AttrSizedResultSegments>() ||
       !canResize(op, GraftPartResult, {op->getNumResults() - 1, 1})))
    return room;
  for (Operation *from : getBranchPoints(branch)) {
    SmallVector<RegionSuccessor> successors = getEdgesFrom(branch, from);
    for (RegionSuccessor successor : successors) {
      OperandRange passed = getPassedAlong(branch, from, successor);
      if (!hasRoomAfter(from, passed) ||
          (from == op && hasMemRef(passed) &&
           op->hasTrait<OpTrait::AttrSizedOperandSegments>()))
        return room;
      // The pass works out one set of flags for all the edges from an op.
      if (passed != getPassedAlong(branch, from, successors.front()) ||
          (from != op && llvm::count_if(passed, isMemRef) !=
                             llvm::count_if(from->getOperands(), isMemRef)))
        return "to pass the same buffers along each edge";
    }
  }
  return {};
}

/// A caller frees what it is returned. The pass makes `func.func` return copies
/// where need be, and no other callable.
static bool returnsOwnedBuffers(CallableOpInterface callee) {
  Region *body = callee ? callee.getCallableRegion() : nullptr;
  if (!body || callee->getName().getStringRef() == "func.func")
    return true;
  return llvm::all_of(getExits(*body), [](Operation *exit) {
    return llvm::all_of(exit->getOperands(), [](Value value) {
      Operation *source = value.getDefiningOp();
      return !isMemRef(value) ||
             (source && hasEffect<MemoryEffects::Allocate>(source, value) &&
              source->getName().getStringRef() != "memref.alloca");
    });
  });
}

static StringRef findCallObstacle(Operation *op, CallKind kind,
                                  SymbolTableCollection &tables) {
  FailureOr<CallView> call = CallView::of(op, kind);
  if (failed(call))
    return "a call model that does not fail";
  if (kind.isCpp && llvm::count_if(call->getResults(), isMemRef) !=
                        llvm::count_if(op->getResults(), isMemRef))
    return "to produce no buffer of its own";
  if (hasMemRef(call->getResults()) &&
      !returnsOwnedBuffers(call->resolve(&tables)))
    return "a callee that is a 'func.func', or returns only new buffers";
  return {};
}

static StringRef findObstacle(Operation *op, SymbolTableCollection &tables) {
  if (auto kind = hasMemRef(op->getResults()) ? findCallKind(op->getName())
                                              : std::nullopt;
      kind && kind->model)
    if (StringRef need = findCallObstacle(op, *kind, tables); !need.empty())
      return need;
  bool isOurs =
      DefinedOp::lookup(op->getName()) || findDeallocationModel(op->getName());
  if (op->getNumRegions() != 0 &&
      (isOurs || hasRegionBranchModel(op->getName())))
    return findRegionObstacle(op);
  if (!isOurs || !op->hasTrait<OpTrait::IsTerminator>())
    return {};
  if (op->getNumSuccessors() == 0)
    return hasMemRef(op->getOperands()) &&
                   !isa<RegionBranchTerminatorOpInterface>(op)
               ? "the trait ReturnLike, or a region terminator model"
               : "";
  DeclaredAnswers declared;
  auto branch = castDeclared<BranchOpInterface>(op);
  for (auto [index, successor] : llvm::enumerate(op->getSuccessors()))
    if (hasMemRef(successor->getArguments().take_front(
            branch
                ? branch.getSuccessorOperands(index).getProducedOperandCount()
                : successor->getNumArguments())))
      return "a Branch model that forwards each buffer";
  return {};
}

static bool usesBuffers(Region &region) {
  return region
      .walk([](Operation *op) {
        return hasMemRef(op->getOperands()) || hasMemRef(op->getResults())
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

/// Puts a block that only branches on in the place of a successor. There the
/// buffers that this edge does not need are freed, and the flags are added.
static Block *splitEdge(BlockOperand &edge) {
  Block *target = edge.get();
  Location location = edge.getOwner()->getLoc();
  OpBuilder builder(location.getContext());
  Block *between = builder.createBlock(
      target, target->getArgumentTypes(),
      SmallVector<Location>(target->getNumArguments(), location));
  cf::BranchOp::create(builder, location, target, between->getArguments());
  edge.set(between);
  return between;
}

/// The buffers keep their owners, so the arguments that pass them own nothing.
static void removeFlags(Block *block, unsigned numArguments) {
  OpBuilder builder = OpBuilder::atBlockBegin(block);
  for (BlockArgument flag : block->getArguments().drop_front(numArguments))
    flag.replaceAllUsesWith(arith::ConstantOp::create(
        builder, flag.getLoc(), builder.getBoolAttr(false)));
  block->eraseArguments(numArguments, block->getNumArguments() - numArguments);
}

/// The pass makes region branches and calls anew, and goes on reading their old
/// results among the values that are live in other blocks. Those blocks get
/// copies, which are returned.
static SmallVector<Operation *> relayResults(Operation *root) {
  SmallVector<Operation *> relays;
  root->walk([&](Operation *op) {
    if (op == root || op->hasTrait<OpTrait::IsTerminator>() ||
        !isa<RegionBranchOpInterface, CallOpInterface>(op))
      return;
    auto isElsewhere = [&](OpOperand &use) {
      return !op->getBlock()->findAncestorOpInBlock(*use.getOwner());
    };
    OpBuilder builder(op->getContext());
    builder.setInsertionPointAfter(op);
    for (Value result : op->getResults()) {
      if (llvm::none_of(result.getUses(), isElsewhere))
        continue;
      relays.push_back(UnrealizedConversionCastOp::create(
          builder, op->getLoc(), result.getType(), result));
      result.replaceUsesWithIf(relays.back()->getResult(0), isElsewhere);
    }
  });
  return relays;
}

namespace {
/// A result, and the op that takes its place while the pass runs.
struct StandIn {
  Value result;
  Operation *op;
};
} // namespace

/// The pass takes a result that is not allocated to be owned whenever the op's
/// operands are, though it may be any other buffer. A stand-in without operands
/// is owned by nobody, so it is copied where it must be.
static SmallVector<StandIn> disownResults(Operation *root) {
  SmallVector<StandIn> standIns;
  root->walk([&](Operation *op) {
    if (op == root || !hasMemRef(op->getOperands()) ||
        !DefinedOp::lookup(op->getName()) ||
        op->hasTrait<OpTrait::IsTerminator>() ||
        isa<RegionBranchOpInterface, CallOpInterface>(op) ||
        hasCautiousDeallocation(op))
      return;
    auto effects = dyn_cast<MemoryEffectOpInterface>(op);
    OpBuilder builder(op->getContext());
    builder.setInsertionPointAfter(op);
    for (OpResult result : op->getResults()) {
      if (!isMemRef(result) || isView(result) ||
          (effects &&
           effects.getEffectOnValue<MemoryEffects::Allocate>(result)))
        continue;
      Operation *standIn = UnrealizedConversionCastOp::create(
          builder, op->getLoc(), result.getType(), ValueRange());
      result.replaceAllUsesWith(standIn->getResult(0));
      standIns.push_back({result, standIn});
    }
  });
  return standIns;
}

LogicalResult graft::guardDeallocation(Pass &pass, function_ref<void()> run) {
  Operation *root = getRunningPassRoot(pass);
  SymbolTableCollection tables;
  SetVector<Region *> regions;
  WalkResult walk = root->walk([&](Operation *op) -> WalkResult {
    auto function = op->getParentOfType<FunctionOpInterface>();
    if (op == root || !function ||
        function->getName().getStringRef() != "func.func")
      return WalkResult::advance();
    if (StringRef need = findObstacle(op, tables); !need.empty())
      return op->emitOpError("cannot have its buffers deallocated; it needs ")
             << need;
    if (op->getNumSuccessors() != 0 && hasCautiousDeallocation(op))
      regions.insert(op->getParentRegion());
    return WalkResult::advance();
  });
  if (walk.wasInterrupted())
    return failure();

  SmallVector<BlockOperand *> edges;
  for (Region *region : regions) {
    if (!usesBuffers(*region))
      continue;
    for (Block &block : *region)
      for (BlockOperand &edge : block.getUses())
        if (hasCautiousDeallocation(edge.getOwner()) &&
            (!block.hasOneUse() || hasMemRef(block.getArguments())))
          edges.push_back(&edge);
  }
  auto added = llvm::map_to_vector(edges, [](BlockOperand *edge) {
    Block *block = splitEdge(*edge);
    return std::pair(block, block->getNumArguments());
  });

  PinnedSymbols pins;
  pins.pinSignatures(root);
  SmallVector<Operation *> relays = relayResults(root);
  SmallVector<StandIn> standIns = disownResults(root);
  run();
  for (auto [result, standIn] : standIns) {
    standIn->getResult(0).replaceAllUsesWith(result);
    standIn->erase();
  }
  for (Operation *relay : relays) {
    relay->replaceAllUsesWith(relay->getOperands());
    relay->erase();
  }
  for (auto [block, numArguments] : added)
    removeFlags(block, numArguments);
  return success();
}
