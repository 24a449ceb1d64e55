// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_ANALYSIS_CALLGRAPH_H
#define GRAFT_ANALYSIS_CALLGRAPH_H

#include "Analysis/Gaps.h"
#include "Interfaces/Selection.h"
#include "mlir/IR/SymbolTable.h"

#include <deque>

namespace graft {

/// The calls and callables in one op. MLIR's graph sees a call that forwards
/// only some of its values as no call at all.
class CallGraph {
public:
  struct Callable;

  struct Call {
    /// Whether data flow may go through it, to the callee's body and back.
    bool isFollowed() const { return callee && callee->body && mayFollow; }

    Operation *op;
    /// Null unless it is known, and in the root.
    Callable *callee = nullptr;
    /// Those that it forwards.
    Span operands;
    Span results;
    /// Whether it does nothing but forward.
    bool isPlain = true;
    bool mayFollow = true;
  };

  struct Callable {
    Operation *op;
    /// Null for a declaration.
    Region *body = nullptr;
    /// The terminators that leave the body.
    SmallVector<Operation *, 1> exits;
    SmallVector<Call *, 0> callsIn;
    SmallVector<Call *, 0> callsTo;
    bool hasUnknownCallers = false;
    /// Whether data flow follows every call that there may be.
    bool isClosed = false;
    bool isRecursive = false;
  };

  explicit CallGraph(Operation *root);

  /// These give null for an op that is none.
  const Call *findCall(Operation *op) const { return callsByOp.lookup(op); }
  const Callable *findCallable(Operation *op) const {
    return callablesByOp.lookup(op);
  }
  /// Null unless `region` is the body of a callable.
  const Callable *findOwner(Region *region) const;

  /// Groups of callables that call each other, callees first.
  std::vector<SmallVector<Callable *, 1>> groups;
  std::deque<Callable> callables;
  /// They are gathered in the same walk.
  Gaps gaps;
  /// False if a call could not say where its parts are.
  bool isSound = true;

private:
  void addCallable(Operation *op);
  void addCall(Operation *op, SymbolTableCollection &tables);
  void findEscapes(Operation *table, SymbolTableCollection &tables);
  void findGroups();

  Operation *root;
  std::deque<Call> calls;
  DenseMap<Operation *, Call *> callsByOp;
  DenseMap<Operation *, Callable *> callablesByOp;
};

} // namespace graft

#endif // GRAFT_ANALYSIS_CALLGRAPH_H
