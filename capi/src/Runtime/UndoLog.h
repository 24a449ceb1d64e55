// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_UNDOLOG_H
#define GRAFT_RUNTIME_UNDOLOG_H

#include "Support/Handles.h"
#include "llvm/ADT/DenseSet.h"
#include <variant>

namespace graft {

/// A record of changes to IR, from which they can be taken back. It keeps what
/// is erased, unlinked, until it is cleared.
class UndoLog {
public:
  UndoLog() = default;
  UndoLog(const UndoLog &) = delete;
  UndoLog &operator=(const UndoLog &) = delete;
  ~UndoLog() { clear(); }

  /// These are told of a change. `next` is what followed it, or null.
  void noteBuilt(Operation *op);
  void noteBuilt(Block *block);
  void noteMoved(Operation *op, Block *from, Operation *next);
  void noteMoved(Block *block, Region *from, Block *next);
  void noteToChange(Operation *op);

  /// These make the change.
  void setOperand(OpOperand &operand, Value value);
  void setType(Value value, Type type);
  void dropReferences(Operation *op);
  void bury(Operation *op);
  void bury(Block *block);

  bool hasBuilt(Operation *op) const { return built.contains(op); }
  /// Whether `op`, or an op around it, was built.
  bool isBuilt(Operation *op) const;
  /// The ops that were built and not erased, in order.
  SmallVector<Operation *> getBuilt() const;
  /// For an op that is buried, or that is in one.
  void forget(Operation *op) { built.erase(op); }

  /// Takes all back. `removing` is told of each built op before it goes.
  void undo(function_ref<void(Operation *)> removing);

  /// Makes the changes final.
  void clear();

private:
  struct MovedOp {
    Operation *op;
    Block *from;
    Operation *next;
  };
  struct MovedBlock {
    Block *block;
    Region *from;
    Block *next;
  };
  struct OldOperand {
    Operation *op;
    unsigned index;
    Value value;
  };
  struct OldSuccessor {
    Operation *op;
    unsigned index;
    Block *block;
  };
  struct OldType {
    Value value;
    Type type;
  };
  struct OldOp {
    Operation *op;
    /// Has its location, attributes and properties.
    OwningOpRef<Operation *> holder;
    SmallVector<Value, 0> operands;
  };
  using Change = std::variant<MovedOp, MovedBlock, OldOperand, OldSuccessor,
                              OldType, OldOp>;

  static void revert(MovedOp &change);
  static void revert(MovedBlock &change);
  static void revert(OldOperand &change);
  static void revert(OldSuccessor &change);
  static void revert(OldType &change);
  static void revert(OldOp &change);
  void removeBuilt(function_ref<void(Operation *)> removing);

  SmallVector<Change, 8> changes;
  SmallVector<Operation *, 4> builtInOrder;
  llvm::SmallDenseSet<Operation *, 8> built;
  SmallVector<Block *, 1> builtBlocks;
  llvm::SmallDenseSet<Operation *, 4> saved;
  SmallVector<Operation *, 2> buriedOps;
  SmallVector<Block *, 1> buriedBlocks;
};

} // namespace graft

#endif // GRAFT_RUNTIME_UNDOLOG_H
