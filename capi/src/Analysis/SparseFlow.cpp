// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A user's analysis of values, as MLIR's sparse analyses.

#include "Analysis/AcrossCalls.h"
#include "Analysis/Analyses.h"
#include "Analysis/Facts.h"

using namespace graft;
using namespace mlir::dataflow;

namespace {
/// What both directions share.
template <typename Base>
class Sparse : public Base {
public:
  template <typename... Args>
  Sparse(DataFlowSolver &solver, Facts &facts, Args &...args)
      : Base(solver, args...), facts(facts) {}

  LogicalResult initialize(Operation *top) override {
    root = top;
    return Base::initialize(top);
  }

protected:
  SparseFact *getLatticeElement(Value value) final {
    return facts.ofValues.get(facts, value);
  }

  /// `point` is visited again when the fact changes.
  intptr_t read(Value value, ProgramPoint *point) {
    SparseFact *lattice = getLatticeElement(value);
    this->addDependency(lattice, point);
    return lattice->cell.fact;
  }

  void add(SparseFact *lattice, intptr_t fact) {
    this->propagateIfChanged(lattice, lattice->add(fact));
  }

  void addUnknown(SparseFact *lattice) {
    add(lattice, facts.getUnknown(lattice->getAnchor()));
  }

  LogicalResult askUser(Operation *op, ArrayRef<const SparseFact *> inputs,
                        ArrayRef<SparseFact *> outputs) {
    Transfer transfer;
    for (const SparseFact *input : inputs)
      transfer.inputs.push_back(input->cell.fact);
    transfer.outputs.resize(outputs.size());
    auto getFact = [&](Value value) -> intptr_t {
      transfer.mistake.record(Analyses::checkWithin(root, value));
      return transfer.mistake.error
                 ? 0
                 : read(value, this->getProgramPointAfter(op));
    };
    transfer.getFact = getFact;
    if (failed(facts.run(op, transfer)))
      return failure();
    for (auto [lattice, fact] : llvm::zip(outputs, transfer.outputs)) {
      if (fact)
        add(lattice, *fact);
      else
        addUnknown(lattice);
    }
    return success();
  }

private:
  Facts &facts;
  Operation *root = nullptr;
};

class Forward final
    : public Sparse<
          AcrossCalls<SparseForwardDataFlowAnalysis<SparseFact>, SparseFact>> {
public:
  using Sparse::Sparse;

private:
  void setToEntryState(SparseFact *lattice) override { addUnknown(lattice); }

  LogicalResult transfer(Operation *op, ArrayRef<const SparseFact *> operands,
                         ArrayRef<SparseFact *> results) override {
    bool isReady = llvm::all_of(operands, [](const SparseFact *operand) {
      return operand->cell.fact != 0;
    });
    return isReady ? askUser(op, operands, results) : success();
  }
};

/// The solver is not interprocedural, so that each call comes here.
class Backward final
    : public Sparse<WithCalls<SparseBackwardDataFlowAnalysis<SparseFact>>> {
public:
  using Sparse::Sparse;

  LogicalResult initialize(Operation *top) override {
    for (Value value : graph.gaps.sources)
      addUnknown(getLatticeElement(value));
    return Sparse::initialize(top);
  }

private:
  void setToExitState(SparseFact *lattice) override { addUnknown(lattice); }
  void visitBranchOperand(OpOperand &operand) override {
    addUnknown(getLatticeElement(operand.get()));
  }
  void visitCallOperand(OpOperand &operand) override {
    visitBranchOperand(operand);
  }
  void visitNonControlFlowArguments(RegionSuccessor &, ArrayRef<BlockArgument>)
      GRAFT_OVERRIDE_SINCE_22 {}

  /// Anything may be wanted of a source without a target of its type.
  void pair(ValueRange sources, ValueRange targets, ProgramPoint *point) {
    for (auto [index, source] : llvm::enumerate(sources)) {
      if (index < targets.size() &&
          targets[index].getType() == source.getType())
        add(getLatticeElement(source), read(targets[index], point));
      else
        addUnknown(getLatticeElement(source));
    }
  }

  LogicalResult visitOperation(Operation *op, ArrayRef<SparseFact *> operands,
                               ArrayRef<const SparseFact *> results) override {
    const CallGraph::Call *call = graph.findCall(op);
    if (operands.empty() || !call || !call->isFollowed())
      return operands.empty() ? success() : askUser(op, results, operands);
    for (auto [index, operand] : llvm::enumerate(operands))
      if (!call->operands.contains(index))
        addUnknown(operand);
    pair(call->operands.of(op->getOperands()),
         call->callee->body->getArguments(), getProgramPointAfter(op));
    return success();
  }

  void visitExternalCall(CallOpInterface call, ArrayRef<SparseFact *> operands,
                         ArrayRef<const SparseFact *> results) override {
    // `Facts` remembers a failure.
    (void)visitOperation(call, operands, results);
  }

  LogicalResult
  visitCallableOperation(Operation *exit, CallableOpInterface,
                         ArrayRef<AbstractSparseLattice *>) override {
    const CallGraph::Callable *callable =
        graph.findOwner(exit->getParentRegion());
    ProgramPoint *point = getProgramPointAfter(exit);
    if (!callable || !callable->isClosed) {
      pair(exit->getOperands(), {}, point);
      return success();
    }
    for (const CallGraph::Call *call : callable->callsTo)
      if (isLive(call->op, point))
        pair(exit->getOperands(), call->results.of(call->op->getResults()),
             point);
    return success();
  }
};
} // namespace

void graft::solveSparseFlow(DataFlowSolver &solver, Operation *root,
                            bool isForward, Facts &facts,
                            const CallGraph &graph) {
  SymbolTableCollection tables;
  if (isForward)
    solver.load<Forward>(facts, graph);
  else
    solver.load<Backward>(facts, graph, tables);
  // It fails only where a callback has.
  (void)solver.initializeAndRun(root);
}
