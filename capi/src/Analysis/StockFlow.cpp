// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis/StockFlow.h"
#include "Analysis/AcrossCalls.h"
#include "Analysis/Analyses.h"
#include "Interfaces/Ranges.h"
#include "Rewriting/Evaluate.h"
#include "Runtime/Failure.h"
#include "mlir/Analysis/DataFlow/ConstantPropagationAnalysis.h"
#include "mlir/Analysis/DataFlow/IntegerRangeAnalysis.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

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
    const CallGraph::Callable *callable =
        point->isBlockStart() ? nullptr
                              : graph.findCallable(point->getPrevOp());
    if (!callable || !callable->isClosed || !callable->body ||
        callable->op->getNumRegions() != 1)
      return DeadCodeAnalysis::visit(point);
    auto *entry = getOrCreate<Executable>(
        getProgramPointBefore(&callable->body->front()));
    if (!entry->isLive() &&
        llvm::any_of(callable->callsTo, [&](const CallGraph::Call *call) {
          return isLive(call->op, point);
        }))
      propagateIfChanged(entry, entry->setToLive());
    return success();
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

class RangesOfIntegers final
    : public AcrossCalls<IntegerRangeAnalysis, IntegerValueRangeLattice> {
public:
  using AcrossCalls::AcrossCalls;

private:
  LogicalResult
  transfer(Operation *op, ArrayRef<const IntegerValueRangeLattice *> operands,
           ArrayRef<IntegerValueRangeLattice *> results) override {
    return IntegerRangeAnalysis::visitOperation(op, operands, results);
  }

  /// MLIR widens what a loop carries, but would count a recursion's argument up
  /// one by one.
  void visitCallableOperation(CallableOpInterface op,
                              ArrayRef<Abstract *> arguments) override {
    constexpr size_t maxRounds = 16;
    const CallGraph::Callable &callable = *graph.findCallable(op);
    if (++numVisits[op] >
        maxRounds * (callable.callsTo.size() + 1) * arguments.size())
      return pair({}, callable.body->getArguments(), nullptr);
    AcrossCalls::visitCallableOperation(op, arguments);
  }

  /// MLIR reads the bounds of a loop that has none, as `affine.for` may not.
  void
  visitNonControlFlowArguments(Operation *op, const RegionSuccessor &successor,
                               ArrayRef<IntegerValueRangeLattice *> arguments,
                               unsigned firstIndex) override {
    auto loop = dyn_cast<LoopLikeOpInterface>(op);
    if (loop &&
        !(loop.getLoopLowerBounds() && loop.getLoopUpperBounds() &&
          loop.getLoopSteps()) &&
        !isa<InferIntRangeInterface>(op))
      return SparseForwardDataFlowAnalysis::visitNonControlFlowArguments(
          op, successor, arguments, firstIndex);
    IntegerRangeAnalysis::visitNonControlFlowArguments(op, successor, arguments,
                                                       firstIndex);
  }

  DenseMap<Operation *, size_t> numVisits;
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

template <typename... More>
static std::shared_ptr<DataFlowSolver>
solve(Operation *root, const CallGraph &graph,
      std::function<Attribute(Value)> *getConstant) {
  auto solver = std::make_shared<DataFlowSolver>();
  solver->load<Reachability>(graph);
  const Constants *constants = solver->load<Constants>(graph);
  (solver->load<More>(graph), ...);
  if (graph.isSound && failed(solver->initializeAndRun(root)))
    reportInvalid(root);
  if (getConstant)
    *getConstant = [constants](Value value) { return constants->read(value); };
  return solver;
}

ConstantFlow::ConstantFlow(Operation *root, AnalysisManager &manager)
    : graph(manager.getAnalysis<CallAnalysis>().graph),
      solver(solve<>(root, *graph, &getConstant)) {}

RangeFlow::RangeFlow(Operation *root, AnalysisManager &manager)
    : graph(manager.getAnalysis<CallAnalysis>().graph),
      solver(solve<RangesOfIntegers>(root, *graph, nullptr)) {}

template <typename Flow, typename Subject>
static GraftError askFlow(GraftAnalyses analyses, Subject subject,
                          function_ref<void(Flow &)> query) {
  Error error = unwrap(analyses)->prepare();
  if (error || (error = unwrap(analyses)->checkIsolated()))
    return release(std::move(error));
  return ask<Flow>(analyses, query, subject);
}

GraftError graftAnalysesIsReachable(GraftAnalyses analyses, MlirBlock block,
                                    bool *answer) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(block.ptr);
  GRAFT_REQUIRE(answer);
  *answer = true;
  return askFlow<ConstantFlow>(
      analyses, unwrap(block), [&](ConstantFlow &flow) {
        const auto *state = flow.solver->lookupState<Executable>(
            flow.solver->getProgramPointBefore(unwrap(block)));
        *answer = state && state->isLive();
      });
}

GraftError graftAnalysesGetConstant(GraftAnalyses analyses, MlirValue value,
                                    MlirAttribute *constant) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(value.ptr);
  GRAFT_REQUIRE(constant);
  *constant = {nullptr};
  return askFlow<ConstantFlow>(
      analyses, unwrap(value), [&](ConstantFlow &flow) {
        *constant = wrap(flow.getConstant(unwrap(value)));
      });
}

GraftError graftAnalysesGetRange(GraftAnalyses analyses, MlirValue value,
                                 GraftRanges ranges, GraftIntRange *range) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(value.ptr);
  GRAFT_REQUIRE(ranges.ptr);
  GRAFT_REQUIRE(range);
  *range = {nullptr};
  return askFlow<RangeFlow>(analyses, unwrap(value), [&](RangeFlow &flow) {
    const auto *state =
        flow.solver->lookupState<IntegerValueRangeLattice>(unwrap(value));
    if (state && !state->getValue().isUninitialized() &&
        getRangeWidth(unwrap(value)) != 0)
      *range = {const_cast<ConstantIntRanges *>(
          unwrap(ranges)->keep(state->getValue().getValue()))};
  });
}
