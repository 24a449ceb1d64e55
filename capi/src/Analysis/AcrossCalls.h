// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_ANALYSIS_ACROSSCALLS_H
#define GRAFT_ANALYSIS_ACROSSCALLS_H

#include "Analysis/CallGraph.h"
#include "Compat/Backports.h"
#include "mlir/Analysis/DataFlow/DeadCodeAnalysis.h"
#include "mlir/Analysis/DataFlow/SparseAnalysis.h"

namespace graft {

/// Gives one of MLIR's analyses our call graph, and what it needs to follow it.
template <typename Base>
class WithCalls : public Base {
public:
  template <typename... Args>
  WithCalls(DataFlowSolver &solver, const CallGraph &graph, Args &...args)
      : Base(solver, args...), graph(graph) {}

protected:
  /// Whether `op` may run. `point` is visited again when it comes to.
  bool isLive(Operation *op, ProgramPoint *point) {
    return op->getBlock() &&
           this->template getOrCreateFor<dataflow::Executable>(
                   point, this->getProgramPointBefore(op->getBlock()))
               ->isLive();
  }

  const CallGraph &graph;
};

/// A sparse forward analysis that pairs a call's values with its callee's by
/// our call graph. MLIR would pair them all, or none.
template <typename Base, typename Lattice>
class AcrossCalls : public WithCalls<Base> {
public:
  using WithCalls<Base>::WithCalls;

  LogicalResult initialize(Operation *top) override {
    for (Value value : this->graph.gaps.targets)
      this->setToEntryState(this->getLatticeElement(value));
    return Base::initialize(top);
  }

  LogicalResult visitOperation(Operation *op,
                               ArrayRef<const Lattice *> operands,
                               ArrayRef<Lattice *> results) final {
    const CallGraph::Call *call = this->graph.findCall(op);
    if (!call || !call->isFollowed())
      return transfer(op, operands, results);
    for (auto [index, result] : llvm::enumerate(results))
      if (!call->results.contains(index))
        this->setToEntryState(result);
    ProgramPoint *point = this->getProgramPointAfter(op);
    for (Operation *exit : call->callee->exits)
      if (this->isLive(exit, point))
        pair(exit->hasTrait<OpTrait::ReturnLike>()
                 ? ValueRange(exit->getOperands())
                 : ValueRange(),
             call->results.of(op->getResults()), point);
    return success();
  }

protected:
  using Abstract = dataflow::AbstractSparseLattice;

  /// For any op but a call that is followed.
  virtual LogicalResult transfer(Operation *op,
                                 ArrayRef<const Lattice *> operands,
                                 ArrayRef<Lattice *> results) = 0;

  LogicalResult visitCallOperation(CallOpInterface call,
                                   ArrayRef<const Abstract *> operands,
                                   ArrayRef<Abstract *> results) final {
    return visitOperation(
        call,
        llvm::map_to_vector(operands, llvm::StaticCastTo<const Lattice *>),
        llvm::map_to_vector(results, llvm::StaticCastTo<Lattice *>));
  }

  void visitCallableOperation(CallableOpInterface op,
                              ArrayRef<Abstract *> arguments) override {
    const CallGraph::Callable &callable = *this->graph.findCallable(op);
    Block *entry = &callable.body->front();
    ProgramPoint *point = this->getProgramPointBefore(entry);
    if (!callable.isClosed)
      return pair({}, entry->getArguments(), point);
    for (const CallGraph::Call *call : callable.callsTo)
      if (this->isLive(call->op, point))
        pair(call->operands.of(call->op->getOperands()), entry->getArguments(),
             point);
  }

  /// Nothing is known of a target without a source of its type.
  void pair(ValueRange sources, ValueRange targets, ProgramPoint *point) {
    for (auto [index, target] : llvm::enumerate(targets)) {
      Lattice *lattice = this->getLatticeElement(target);
      if (index < sources.size() &&
          sources[index].getType() == target.getType())
        this->join(lattice, *this->getLatticeElementFor(point, sources[index]));
      else
        this->setToEntryState(lattice);
    }
  }
};

} // namespace graft

#endif // GRAFT_ANALYSIS_ACROSSCALLS_H
