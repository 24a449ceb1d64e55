// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_ANALYSIS_FACTS_H
#define GRAFT_ANALYSIS_FACTS_H

#include "Support/Model.h"
#include "mlir-graft/DataFlow.h"
#include "mlir/Analysis/DataFlow/DenseAnalysis.h"
#include "mlir/Analysis/DataFlow/SparseAnalysis.h"

namespace graft {

class CallGraph;
class Facts;

/// The fact at one place.
struct Cell {
  intptr_t fact = 0;
  size_t numChanges = 0;
};

/// A lattice of MLIR's that holds a user's fact. Backward analyses call joining
/// `meet`.
template <typename Abstract>
struct FactLattice : Abstract {
  using Abstract::Abstract;

  ChangeResult add(intptr_t fact);
  ChangeResult join(const Abstract &other) override {
    return add(static_cast<const FactLattice &>(other).cell.fact);
  }
  ChangeResult meet(const Abstract &other) override { return join(other); }
  void print(raw_ostream &out) const override { out << cell.fact; }

  Facts *facts = nullptr;
  Cell cell;
};

using SparseFact = FactLattice<dataflow::AbstractSparseLattice>;
using DenseFact = FactLattice<dataflow::AbstractDenseLattice>;

/// The lattices of one analysis. MLIR's solver would make a map for each.
template <typename Anchor, typename Lattice>
class Lattices {
public:
  Lattice *get(Facts &facts, Anchor anchor) {
    Lattice *&lattice = byAnchor[anchor];
    if (!lattice) {
      lattice = new (memory.Allocate()) Lattice(anchor);
      lattice->facts = &facts;
    }
    return lattice;
  }

  intptr_t read(Anchor anchor) const {
    const Lattice *lattice = byAnchor.lookup(anchor);
    return lattice ? lattice->cell.fact : 0;
  }

private:
  llvm::SpecificBumpPtrAllocator<Lattice> memory;
  DenseMap<Anchor, Lattice *> byAnchor;
};

/// What a `GraftTransfer` points to.
struct Transfer {
  SmallVector<intptr_t, 4> inputs;
  SmallVector<std::optional<intptr_t>, 4> outputs;
  /// Null in a dense analysis.
  function_ref<intptr_t(Value)> getFact;
  FirstError mistake;
};

/// A user's lattice and transfer function. After a failure it changes nothing
/// more, so that the solver comes to an end.
class Facts {
public:
  Facts(Model<GraftDataFlowModel> model, size_t maxChanges, Operation *root)
      : model(std::move(model)), maxChanges(maxChanges), root(root) {}

  ChangeResult join(Cell &cell, intptr_t added, LatticeAnchor place) {
    return added == 0 || added == cell.fact || hasFailed
               ? ChangeResult::NoChange
               : joinOther(cell, added, place);
  }

  /// `value` is null in a dense analysis.
  intptr_t getUnknown(Value value);

  /// Has the outputs filled in.
  LogicalResult run(Operation *op, Transfer &transfer);

  Lattices<Value, SparseFact> ofValues;
  Lattices<ProgramPoint *, DenseFact> atPoints;
  bool hasFailed = false;

private:
  ChangeResult joinOther(Cell &cell, intptr_t added, LatticeAnchor place);
  bool fails(Location location, StringRef callback, Error error);

  Model<GraftDataFlowModel> model;
  size_t maxChanges;
  Operation *root;
};

template <typename Abstract>
ChangeResult FactLattice<Abstract>::add(intptr_t fact) {
  return facts->join(cell, fact, this->anchor);
}

/// These load an analysis into the solver, and run it to its fixed point.
void solveSparseFlow(DataFlowSolver &solver, Operation *root, bool isForward,
                     Facts &facts, const CallGraph &graph);
void solveDenseFlow(DataFlowSolver &solver, Operation *root, bool isForward,
                    Facts &facts, const CallGraph &graph);

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftTransfer, graft::Transfer)

#endif // GRAFT_ANALYSIS_FACTS_H
