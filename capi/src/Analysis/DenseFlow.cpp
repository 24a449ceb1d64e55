// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A user's analysis of the points between ops, as MLIR's dense analyses.

#include "Analysis/AcrossCalls.h"
#include "Analysis/Facts.h"
#include "Compat/RegionEdges.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace graft;
using namespace mlir::dataflow;

/// MLIR takes an op that declares its control flow to do nothing else, and its
/// regions to run one at a time.
static bool onlyBranches(Operation *op) {
  if (op->hasTrait<OpTrait::HasParallelRegion>())
    return false;
  auto effects = dyn_cast<MemoryEffectOpInterface>(op);
  return effects ? effects.hasNoEffect()
                 : op->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
}

namespace {
/// What both directions share. Facts flow from a `source` to a `target`.
template <typename Base>
class Dense : public WithCalls<Base> {
public:
  template <typename... Args>
  Dense(DataFlowSolver &solver, Facts &facts, Args &...args)
      : WithCalls<Base>(solver, args...), facts(facts) {}

  LogicalResult visitOperation(Operation *op, const DenseFact &source,
                               DenseFact *target) final {
    // A function or a module does not run where it stands.
    if (op->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
        (op->hasTrait<OpTrait::SymbolTable>() || this->graph.findCallable(op)))
      return add(target, source.cell.fact);
    if (source.cell.fact == 0)
      return success();
    Transfer transfer = {{source.cell.fact}, {std::nullopt}};
    if (failed(facts.run(op, transfer)))
      return failure();
    std::optional<intptr_t> fact = transfer.outputs.front();
    return add(target, fact ? *fact : facts.getUnknown(nullptr));
  }

protected:
  DenseFact *getLattice(LatticeAnchor anchor) final {
    return facts.atPoints.get(facts, cast<ProgramPoint *>(anchor));
  }

  const DenseFact *getLatticeFor(ProgramPoint *point,
                                 LatticeAnchor anchor) final {
    DenseFact *lattice = getLattice(anchor);
    this->addDependency(lattice, point);
    return lattice;
  }

  /// `point` is visited again when the fact changes.
  const DenseFact &read(ProgramPoint *source, ProgramPoint *point) {
    return *getLatticeFor(point, source);
  }

  LogicalResult add(DenseFact *target, intptr_t fact) {
    this->propagateIfChanged(target, target->add(fact));
    return failure(facts.hasFailed);
  }

  void addUnknown(DenseFact *target) {
    (void)add(target, facts.getUnknown(nullptr));
  }

  void crossRegions(Operation *op, const DenseFact &source, DenseFact *target) {
    if (source.cell.fact == 0 || onlyBranches(op))
      (void)add(target, source.cell.fact);
    else
      addUnknown(target);
  }

  /// What a call does besides forwarding comes after its callee.
  LogicalResult crossReturn(const CallGraph::Call &call,
                            const DenseFact &source, DenseFact *target) {
    return call.isPlain ? add(target, source.cell.fact)
                        : visitOperation(call.op, source, target);
  }

  /// The callable whose body starts or ends at the lattice, if all its calls
  /// are followed. Otherwise the fact there is unknown.
  const CallGraph::Callable *findClosed(DenseFact *lattice) {
    Block *block = cast<ProgramPoint *>(lattice->getAnchor())->getBlock();
    const CallGraph::Callable *callable =
        block ? this->graph.findOwner(block->getParent()) : nullptr;
    if (callable && callable->isClosed)
      return callable;
    addUnknown(lattice);
    return nullptr;
  }

private:
  Facts &facts;
};

class Forward final : public Dense<DenseForwardDataFlowAnalysis<DenseFact>> {
public:
  using Dense::Dense;

  /// MLIR calls this for each op.
  LogicalResult initialize(Operation *op) override {
    if (auto branch = dyn_cast<RegionBranchOpInterface>(op);
        branch && hasHiddenExit(branch) &&
        isLive(op, getProgramPointAfter(op))) {
      addUnknown(getLattice(getProgramPointAfter(op)));
      for (Region &region : op->getRegions())
        if (!region.empty())
          addUnknown(getLattice(getProgramPointBefore(&region.front())));
    }
    return Dense::initialize(op);
  }

private:
  void setToEntryState(DenseFact *entry) override {
    const CallGraph::Callable *callable = findClosed(entry);
    if (!callable)
      return;
    auto *point = cast<ProgramPoint *>(entry->getAnchor());
    for (const CallGraph::Call *call : callable->callsTo)
      (void)add(entry, read(getProgramPointBefore(call->op), point).cell.fact);
  }

  void visitRegionBranchControlFlowTransfer(RegionBranchOpInterface op,
                                            std::optional<unsigned>,
                                            std::optional<unsigned>,
                                            const DenseFact &before,
                                            DenseFact *after) override {
    crossRegions(op, before, after);
  }

  LogicalResult processOperation(Operation *op) override {
    const CallGraph::Call *call = graph.findCall(op);
    if (!call || isa<RegionBranchOpInterface>(op))
      return Dense::processOperation(op);
    ProgramPoint *point = getProgramPointAfter(op);
    if (!isLive(op, point))
      return success();
    if (!call->isFollowed())
      return visitOperation(op, read(getProgramPointBefore(op), point),
                            getLattice(point));
    for (Operation *exit : call->callee->exits)
      if (failed(crossReturn(*call, read(getProgramPointAfter(exit), point),
                             getLattice(point))))
        return failure();
    return success();
  }
};

class Backward final : public Dense<DenseBackwardDataFlowAnalysis<DenseFact>> {
public:
  using Dense::Dense;

  LogicalResult initialize(Operation *op) override {
    for (ProgramPoint *point : std::exchange(endless, {}))
      addUnknown(getLattice(point));
    return Dense::initialize(op);
  }

  /// No fact comes back from a loop or a call that never ends, though it runs.
  /// Returns whether there is one, which the next round then starts from.
  bool findEndless(Operation *root) {
    root->walk([&](Block *block) {
      if (!getOrCreate<Executable>(getProgramPointBefore(block))->isLive())
        return;
      auto note = [&](ProgramPoint *point) {
        bool hasNone = getLattice(point)->cell.fact == 0;
        if (hasNone)
          endless.push_back(point);
        return hasNone;
      };
      if (note(getProgramPointAfter(block)))
        return;
      for (Operation &op : llvm::reverse(*block))
        if ((graph.findCall(&op) || isa<RegionBranchOpInterface>(op)) &&
            note(getProgramPointBefore(&op)))
          return;
    });
    return !endless.empty();
  }

private:
  SmallVector<ProgramPoint *> endless;

  void setToExitState(DenseFact *exit) override {
    const CallGraph::Callable *callable = findClosed(exit);
    if (!callable)
      return;
    auto *point = cast<ProgramPoint *>(exit->getAnchor());
    for (const CallGraph::Call *call : callable->callsTo)
      (void)crossReturn(*call, read(getProgramPointAfter(call->op), point),
                        exit);
  }

  void visitRegionBranchControlFlowTransfer(RegionBranchOpInterface op,
                                            RegionBranchPoint, RegionTarget,
                                            const DenseFact &after,
                                            DenseFact *before) override {
    crossRegions(op, after, before);
  }

  LogicalResult processOperation(Operation *op) override {
    ProgramPoint *point = getProgramPointBefore(op);
    const CallGraph::Call *call = graph.findCall(op);
    // MLIR finds nothing after a terminator that it does not know.
    if (op->getBlock() && !op->getNextNode() && op->getNumSuccessors() == 0 &&
        !isa<RegionBranchTerminatorOpInterface>(op) && isLive(op, point))
      addUnknown(getLattice(getProgramPointAfter(op)));
    if (!call || isa<RegionBranchOpInterface>(op))
      return Dense::processOperation(op);
    if (!isLive(op, point))
      return success();
    if (!call->isFollowed())
      return visitOperation(op, read(getProgramPointAfter(op), point),
                            getLattice(point));
    Block *entry = &call->callee->body->front();
    return add(getLattice(point),
               read(getProgramPointBefore(entry), point).cell.fact);
  }
};
} // namespace

void graft::solveDenseFlow(DataFlowSolver &solver, Operation *root,
                           bool isForward, Facts &facts,
                           const CallGraph &graph) {
  SymbolTableCollection tables;
  Backward *backward = nullptr;
  if (isForward)
    solver.load<Forward>(facts, graph);
  else
    backward = solver.load<Backward>(facts, graph, tables);
  while (succeeded(solver.initializeAndRun(root)) && !facts.hasFailed &&
         backward && backward->findEndless(root))
    ;
}
