// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis/StockFlow.h"
#include "Analysis/AcrossCalls.h"
#include "Analysis/Analyses.h"
#include "Rewriting/Evaluate.h"
#include "Runtime/Failure.h"
#include "mlir/Analysis/DataFlow/ConstantPropagationAnalysis.h"

using namespace graft;
using namespace mlir::dataflow;

namespace {
/// MLIR never enters a callable that is no symbol, misses symbols that escape
/// in nested modules, and always enters one that has a forwarded call.
class Reachability final : public WithCalls<DeadCodeAnalysis> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Reachability)
  using WithCalls::WithCalls;

  LogicalResult initialize(Operation *top) override {
    for (const CallGraph::Callable &callable : graph.callables)
      if (!callable.isClosed)
        (void)getOrCreate<PredecessorState>(getProgramPointAfter(callable.op))
            ->setHasUnknownPredecessors();
    return DeadCodeAnalysis::initialize(top);
  }

  LogicalResult visit(ProgramPoint *point) override {
    if (auto branch = dyn_cast_if_present<RegionBranchOpInterface>(
            point->isBlockStart() ? nullptr : point->getPrevOp());
        branch && hasHiddenExit(branch) && isLive(branch, point))
      for (Region &region : branch->getRegions())
        if (!region.empty())
          enter(region);
    const CallGraph::Callable *callable =
        point->isBlockStart() ? nullptr
                              : graph.findCallable(point->getPrevOp());
    if (!callable || !callable->isClosed || !callable->body ||
        callable->op->getNumRegions() != 1)
      return DeadCodeAnalysis::visit(point);
    if (!getEntry(*callable->body)->isLive() &&
        llvm::any_of(callable->callsTo, [&](const CallGraph::Call *call) {
          return isLive(call->op, point);
        }))
      enter(*callable->body);
    return success();
  }

private:
  Executable *getEntry(Region &region) {
    return getOrCreate<Executable>(getProgramPointBefore(&region.front()));
  }

  void enter(Region &region) {
    Executable *entry = getEntry(region);
    propagateIfChanged(entry, entry->setToLive());
  }
};

using ConstantLattice = Lattice<ConstantValue>;

/// Where an op folds to a value that is no operand, as `(a + b) - b` does,
/// MLIR's analysis keeps the first constant that this value has had.
class Constants final
    : public AcrossCalls<SparseConstantPropagation, ConstantLattice> {
public:
  using AcrossCalls::AcrossCalls;

  Attribute read(Value value) const {
    const ConstantLattice *lattice = lattices.lookup(value);
    return lattice && !lattice->getValue().isUninitialized()
               ? lattice->getValue().getConstantValue()
               : Attribute();
  }

private:
  /// The solver makes a map for each lattice, so it keeps only those that
  /// reachability may read.
  ConstantLattice *getLatticeElement(Value value) override {
    ConstantLattice *&lattice = lattices[value];
    if (lattice)
      return lattice;
    bool mayDecide = llvm::any_of(value.getUsers(), [](Operation *user) {
      return user->getNumRegions() != 0 || !user->getNextNode();
    });
    return lattice = mayDecide ? getOrCreate<ConstantLattice>(value)
                               : new (memory.Allocate()) ConstantLattice(value);
  }

  LogicalResult transfer(Operation *op,
                         ArrayRef<const ConstantLattice *> operands,
                         ArrayRef<ConstantLattice *> results) override {
    SmallVector<Attribute> constants;
    for (const ConstantLattice *operand : operands) {
      if (operand->getValue().isUninitialized())
        return success();
      constants.push_back(operand->getValue().getConstantValue());
    }
    SmallVector<OpFoldResult> folded;
    if (graph.findCall(op) || failed(evaluate(op, constants, folded))) {
      setAllToEntryStates(results);
      return success();
    }
    for (auto [lattice, result] : llvm::zip(results, folded)) {
      if (auto constant = dyn_cast<Attribute>(result))
        propagateIfChanged(
            lattice, lattice->join(ConstantValue(constant, op->getDialect())));
      else
        pair(cast<Value>(result), lattice->getAnchor(),
             getProgramPointAfter(op));
    }
    return success();
  }

  llvm::SpecificBumpPtrAllocator<ConstantLattice> memory;
  DenseMap<Value, ConstantLattice *> lattices;
};

class CopiedReachability final : public DataFlowAnalysis {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CopiedReachability)

  CopiedReachability(DataFlowSolver &solver, const ConstantFlow &solved)
      : DataFlowAnalysis(solver), graph(*solved.graph), from(*solved.solver) {
    registerAnchorKind<CFGEdge>();
  }

  LogicalResult initialize(Operation *top) override {
    // Our analyses then do the work on calls, where MLIR's would give up.
    for (const CallGraph::Callable &callable : graph.callables)
      (void)getOrCreate<PredecessorState>(getProgramPointAfter(callable.op))
          ->setHasUnknownPredecessors();
    top->walk([&](Block *block) { copy(block); });
    top->walk([&](RegionBranchOpInterface op) {
      copyPredecessors(from.getProgramPointAfter(op), getProgramPointAfter(op));
    });
    return success();
  }

  LogicalResult visit(ProgramPoint *) override { return success(); }

private:
  template <typename Anchor>
  void copyLiveness(Anchor source, Anchor target) {
    if (const auto *state = from.lookupState<Executable>(source);
        state && state->isLive())
      (void)getOrCreate<Executable>(target)->setToLive();
  }

  void copyPredecessors(ProgramPoint *source, ProgramPoint *target) {
    const auto *state = from.lookupState<PredecessorState>(source);
    if (!state)
      return;
    auto *copy = getOrCreate<PredecessorState>(target);
    for (Operation *op : state->getKnownPredecessors())
      (void)copy->join(op, state->getSuccessorInputs(op));
  }

  void copy(Block *block) {
    ProgramPoint *source = from.getProgramPointBefore(block);
    copyLiveness(source, getProgramPointBefore(block));
    if (block->isEntryBlock())
      copyPredecessors(source, getProgramPointBefore(block));
    for (Block *successor : block->getSuccessors())
      copyLiveness(from.getLatticeAnchor<CFGEdge>(block, successor),
                   getLatticeAnchor<CFGEdge>(block, successor));
  }

  const CallGraph &graph;
  DataFlowSolver &from;
};
} // namespace

void graft::loadReachability(DataFlowSolver &solver,
                             const ConstantFlow &solved) {
  solver.load<CopiedReachability>(solved);
}

static void reportInvalid(Operation *root) {
  (void)reportFailure(root->getLoc(), describeInvalid(root), root);
}

CallAnalysis::CallAnalysis(Operation *root)
    : graph(std::make_shared<CallGraph>(root)) {
  if (!graph->isSound)
    reportInvalid(root);
}

ConstantFlow::ConstantFlow(Operation *root, AnalysisManager &manager)
    : graph(manager.getAnalysis<CallAnalysis>().graph),
      solver(std::make_shared<DataFlowSolver>()) {
  solver->load<Reachability>(*graph);
  getConstant = [constants = solver->load<Constants>(*graph)](Value value) {
    return constants->read(value);
  };
  if (graph->isSound && failed(solver->initializeAndRun(root)))
    reportInvalid(root);
}

bool ConstantFlow::isReachable(Block *block) const {
  const auto *state =
      solver->lookupState<Executable>(solver->getProgramPointBefore(block));
  return state && state->isLive();
}

GraftError graftAnalysesIsReachable(GraftAnalyses analyses, MlirBlock block,
                                    bool *answer) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(block.ptr);
  GRAFT_REQUIRE(answer);
  *answer = true;
  return askFlow<ConstantFlow>(
      analyses,
      [&](ConstantFlow &flow) { *answer = flow.isReachable(unwrap(block)); },
      unwrap(block));
}

GraftError graftAnalysesGetConstant(GraftAnalyses analyses, MlirValue value,
                                    MlirAttribute *constant) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(value.ptr);
  GRAFT_REQUIRE(constant);
  *constant = {nullptr};
  return askFlow<ConstantFlow>(
      analyses,
      [&](ConstantFlow &flow) {
        *constant = wrap(flow.getConstant(unwrap(value)));
      },
      unwrap(value));
}
