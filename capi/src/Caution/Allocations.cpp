// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The passes that move an allocation, or move or drop its deallocation.

#include "Caution/Guards.h"
#include "Compat/PassControl.h"
#include "Interfaces/RegionExecution.h"
#include "Registration/DefinedOp.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/RegionUtils.h"

#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace graft;

namespace {
/// Claims to free its operand. Passes leave an allocation alone if they find a
/// deallocation where they expect none, or two where they expect one.
class HoldOp : public Op<HoldOp, OpTrait::OneOperand, OpTrait::ZeroResults,
                         MemoryEffectOpInterface::Trait> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(HoldOp)
  using Op::Op;
  static StringRef getOperationName() { return "graft.hold"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
    effects.emplace_back(MemoryEffects::Free::get(), &(*this)->getOpOperand(0));
  }

  LogicalResult verify() {
    return emitOpError(
        "is internal to mlir-graft, and exists only while a pass runs");
  }
};
} // namespace

void graft::registerHoldOp(ContextState &state) {
  RegisteredOperationName::insert<HoldOp>(state);
}

static SmallVector<Value> findAllocations(Operation *root) {
  SmallVector<Value> allocations;
  root->walk([&](MemoryEffectOpInterface op) {
    for (Value result : op->getResults())
      if (op != root && op.getEffectOnValue<MemoryEffects::Allocate>(result))
        allocations.push_back(result);
  });
  return allocations;
}

/// The innermost region around `op`, within `root`, for which `matches` holds.
static Region *findRegion(Operation *op, Operation *root,
                          function_ref<bool(Region &)> matches) {
  for (; op->getParentOp() != root; op = op->getParentOp())
    if (matches(*op->getParentRegion()))
      return op->getParentRegion();
  return nullptr;
}

/// MLIR sees a loop only by its back edge, which a region branch may not show.
static bool mayRepeat(Region &region) {
  return isa<RegionBranchOpInterface>(region.getParentOp()) &&
         getExecution(region) != GraftRegionRunsOnce;
}

static bool isIsolated(Region &region) {
  return region.getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>();
}

/// The hoisting passes crash on an allocation in a block that nothing reaches.
static void eraseUnreachableAllocations(Pass &pass) {
  Operation *root = getRunningPassRoot(pass);
  DominanceInfo dominance;
  SetVector<Region *> regions;
  for (Value allocation : findAllocations(root)) {
    // An inner region would go with an outer one.
    Region *outermost = nullptr;
    for (Operation *op = allocation.getDefiningOp(); op != root;
         op = op->getParentOp())
      if (!dominance.isReachableFromEntry(op->getBlock()))
        outermost = op->getParentRegion();
    if (outermost)
      regions.insert(outermost);
  }
  IRRewriter rewriter(root->getContext());
  for (Region *region : regions)
    (void)eraseUnreachableBlocks(rewriter, *region);
  if (!regions.empty())
    forgetAnalyses(pass);
}

/// Puts back each allocation that the pass moves out of a fenced region.
static LogicalResult runFenced(Pass &pass, function_ref<void()> run,
                               function_ref<bool(Region &)> isFenced) {
  struct Place {
    Operation *allocation;
    Region *fence;
    Block *block;
    Block::iterator before;
  };
  eraseUnreachableAllocations(pass);
  Operation *root = getRunningPassRoot(pass);
  SetVector<Operation *> allocations;
  for (Value allocation : findAllocations(root))
    allocations.insert(allocation.getDefiningOp());

  SmallVector<Place> places;
  for (Operation *op : allocations) {
    Region *fence = findRegion(op, root, isFenced);
    if (!fence)
      continue;
    Block *block = op->getBlock();
    auto before =
        std::find_if(op->getIterator(), block->end(), [&](Operation &next) {
          return !allocations.contains(&next);
        });
    places.push_back({op, fence, block, before});
  }
  run();
  for (const Place &place : places)
    if (!place.fence->isAncestor(place.allocation->getParentRegion()))
      place.allocation->moveBefore(place.block, place.before);
  return success();
}

LogicalResult graft::guardHoisting(Pass &pass, function_ref<void()> run) {
  return runFenced(pass, run, [](Region &region) {
    return isIsolated(region) || mayRepeat(region);
  });
}

LogicalResult graft::guardLoopHoisting(Pass &pass, function_ref<void()> run) {
  return runFenced(pass, run, isIsolated);
}

/// Keeps the pass off each allocation for which `mustHold` says so. That is
/// also given the users of the allocation and of its aliases. With `erases`, so
/// it does for one that is among the aliases of another: the pass would go on
/// reading it there.
static LogicalResult
runHolding(Pass &pass, function_ref<void()> run, bool erases,
           function_ref<bool(Value, ArrayRef<Operation *>)> mustHold) {
  Operation *root = getRunningPassRoot(pass);
  SmallVector<Value> held = findAllocations(root);
  if (!held.empty()) {
    BufferViewFlowAnalysis aliases(root);
    DenseSet<Value> needed;
    for (Value allocation : held) {
      SmallVector<Operation *> users;
      for (Value alias : aliases.resolve(allocation)) {
        llvm::append_range(users, alias.getUsers());
        if (erases && alias != allocation)
          needed.insert(alias);
      }
      if (mustHold(allocation, users))
        needed.insert(allocation);
    }
    llvm::erase_if(held, [&](Value each) { return !needed.contains(each); });
  }

  SmallVector<OwningOpRef<Operation *>> holds;
  OpBuilder builder(root->getContext());
  for (Value allocation : held) {
    builder.setInsertionPointAfterValue(allocation);
    holds.emplace_back(builder.create(
        allocation.getLoc(), builder.getStringAttr(HoldOp::getOperationName()),
        allocation));
  }
  run();
  return success();
}

LogicalResult graft::guardStackPromotion(Pass &pass, function_ref<void()> run) {
  // The pass sees a buffer leave its scope only through a region terminator.
  auto mayReturn = [](Operation *user) {
    return user->mightHaveTrait<OpTrait::IsTerminator>() &&
           user->getNumSuccessors() == 0 &&
           !isa<RegionBranchTerminatorOpInterface>(user);
  };
  auto mayRepeatUnseen = [](Region &region) {
    return DefinedOp::lookup(region.getParentOp()->getName()) &&
           mayRepeat(region);
  };
  return runHolding(pass, run, /*erases=*/true,
                    [&](Value allocation, ArrayRef<Operation *> users) {
                      return llvm::any_of(users, mayReturn) ||
                             findRegion(allocation.getDefiningOp(),
                                        getRunningPassRoot(pass),
                                        mayRepeatUnseen);
                    });
}

LogicalResult graft::guardAllocationLiveness(Pass &pass,
                                             function_ref<void()> run) {
  return runHolding(
      pass, run, /*erases=*/false,
      [](Value allocation, ArrayRef<Operation *> users) {
        auto direct = allocation.getUsers();
        auto found = llvm::find_if(direct, [](Operation *user) {
          return hasEffect<MemoryEffects::Free>(user);
        });
        if (found == direct.end())
          return false;
        // The pass moves that op whatever else it does, and to just after the
        // last user of an alias, even one that comes later or lies elsewhere.
        Operation *free = *found;
        return free->getNumOperands() != 1 || free->getNumResults() != 0 ||
               free->hasTrait<OpTrait::IsTerminator>() ||
               !hasSingleEffect<MemoryEffects::Free>(free) ||
               llvm::any_of(users, [&](Operation *user) {
                 Operation *top =
                     free->getBlock()->findAncestorOpInBlock(*user);
                 return !top || free->isBeforeInBlock(top);
               });
      });
}
