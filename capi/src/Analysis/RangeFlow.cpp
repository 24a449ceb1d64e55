// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// MLIR's ranges of integers, mended where they are wrong or do not end.

#include "Analysis/AcrossCalls.h"
#include "Analysis/Analyses.h"
#include "Analysis/StockFlow.h"
#include "Interfaces/Ranges.h"
#include "Runtime/Failure.h"
#include "mlir/Analysis/DataFlow/IntegerRangeAnalysis.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace graft;
using namespace mlir::dataflow;

namespace {
struct RangeLattice final : IntegerValueRangeLattice {
  using IntegerValueRangeLattice::IntegerValueRangeLattice;

  /// MLIR widens only what a terminator passes on, and would count the argument
  /// of an inner loop, or of a recursion, up one by one.
  ChangeResult join(const AbstractSparseLattice &other) override {
    constexpr unsigned maxChanges = 16;
    if (numChanges >= maxChanges ||
        other.getAnchor().getType() != getAnchor().getType())
      return Lattice::join(IntegerValueRange::getMaxRange(getAnchor()));
    ChangeResult result = Lattice::join(other);
    numChanges += result == ChangeResult::Change;
    return result;
  }

  /// MLIR's would also make a constant of it, and abort for most types.
  void onUpdate(DataFlowSolver *solver) const override {
    // NOLINTNEXTLINE(bugprone-parent-virtual-call)
    AbstractSparseLattice::onUpdate(solver);
  }

  unsigned numChanges = 0;
};

class RangeAnalysis final
    : public AcrossCalls<IntegerRangeAnalysis, IntegerValueRangeLattice> {
public:
  using AcrossCalls::AcrossCalls;

  LogicalResult initialize(Operation *top) override {
    for (Value value : unreached)
      setToEntryState(getLatticeElement(value));
    return AcrossCalls::initialize(top);
  }

  RangeLattice *getLatticeElement(Value value) override {
    RangeLattice *&lattice = lattices[value];
    if (!lattice)
      lattice = new (memory.Allocate()) RangeLattice(value);
    return lattice;
  }

  /// They start at the full range.
  SmallVector<Value> unreached;

private:
  LogicalResult
  transfer(Operation *op, ArrayRef<const IntegerValueRangeLattice *> operands,
           ArrayRef<IntegerValueRangeLattice *> results) override {
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): the override calls this.
    return IntegerRangeAnalysis::visitOperation(op, operands, results);
  }

  /// MLIR reads the bounds of a loop that has none, as `affine.for` may not,
  /// and takes unsigned ones for signed.
  void
  visitNonControlFlowArguments(Operation *op, const RegionSuccessor &successor,
                               ArrayRef<IntegerValueRangeLattice *> arguments,
                               unsigned firstIndex) override {
    auto loop = dyn_cast<LoopLikeOpInterface>(op);
    if (!loop || isa<InferIntRangeInterface>(op) ||
        (loop.getLoopLowerBounds() && loop.getLoopUpperBounds() &&
         loop.getLoopSteps() && !op->hasAttr("unsignedCmp")))
      return IntegerRangeAnalysis::visitNonControlFlowArguments(
          op, successor, arguments, firstIndex);
    // NOLINTNEXTLINE(bugprone-parent-virtual-call)
    SparseForwardDataFlowAnalysis::visitNonControlFlowArguments(
        op, successor, arguments, firstIndex);
  }

  llvm::SpecificBumpPtrAllocator<RangeLattice> memory;
  DenseMap<Value, RangeLattice *> lattices;
};
} // namespace

static bool hasRange(Value value) {
  Type type = value.getType();
  return (isa<VectorType, TensorType>(type) ? getElementTypeOrSelf(type) : type)
             .isIntOrIndex() &&
         getRangeWidth(value) != 0;
}

RangeFlow::RangeFlow(Operation *root, AnalysisManager &manager) {
  const ConstantFlow &constants = manager.getAnalysis<ConstantFlow>();
  SmallVector<Value> values;
  root->walk([&](Block *block) {
    if (!constants.isReachable(block))
      return;
    llvm::append_range(values, block->getArguments());
    for (Operation &op : *block)
      llvm::append_range(values, op.getResults());
  });
  DataFlowSolver solver;
  loadReachability(solver, constants);
  auto *analysis = solver.load<RangeAnalysis>(*constants.graph);
  auto read = [&](Value value) {
    return analysis->getLatticeElement(value)->getValue();
  };
  // MLIR leaves some values without a range, such as the results of
  // `scf.parallel`, and a join would then pass them over.
  do {
    if (!constants.graph->isSound || failed(solver.initializeAndRun(root))) {
      (void)reportFailure(root->getLoc(), describeInvalid(root), root);
      return;
    }
    analysis->unreached = llvm::filter_to_vector<6>(
        values, [&](Value value) { return read(value).isUninitialized(); });
  } while (!analysis->unreached.empty());
  for (Value value : llvm::make_filter_range(values, hasRange))
    ranges.try_emplace(value, read(value).getValue());
}

GraftError graftAnalysesGetRange(GraftAnalyses analyses, MlirValue value,
                                 GraftRanges ranges, GraftIntRange *range) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(value.ptr);
  GRAFT_REQUIRE(ranges.ptr);
  GRAFT_REQUIRE(range);
  *range = {nullptr};
  return askFlow<RangeFlow>(
      analyses,
      [&](RangeFlow &flow) {
        if (auto found = flow.ranges.find(unwrap(value));
            found != flow.ranges.end())
          *range = {const_cast<ConstantIntRanges *>(
              unwrap(ranges)->keep(found->second))};
      },
      unwrap(value));
}
