// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_CALLBACKREWRITER_H
#define GRAFT_RUNTIME_CALLBACKREWRITER_H

#include "Compat/ClassSet.h"
#include "Runtime/Suspects.h"
#include "Support/Error.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/MapVector.h"

namespace graft {

/// The rewriter that a callback is given. It knows its reach, and which ops it
/// has put in doubt.
class CallbackRewriter : public RewriterBase {
public:
  explicit CallbackRewriter(const OpBuilder &builder, Operation *root = nullptr)
      : RewriterBase(builder), root(root) {
    classes.add(this);
  }

  /// Drops the doubts that are left. What MLIR does next with half-rewritten IR
  /// is no change of ours, and must not fail a query.
  ~CallbackRewriter() override;

  /// Null for a rewriter that MLIR has made.
  static CallbackRewriter *from(RewriterBase *rewriter) {
    return rewriter && classes.has(rewriter)
               ? static_cast<CallbackRewriter *>(rewriter)
               : nullptr;
  }

  MlirRewriterBase handle() { return wrap(static_cast<RewriterBase *>(this)); }

  /// In a conversion types may change, and ops are erased only at the end.
  virtual bool isConverting() const { return false; }
  /// Whether it is from `graftRewriterCreate`, and so no callback's.
  virtual bool isOwned() const { return false; }

  void eraseOp(Operation *op) override;
  virtual void setType(Value value, Type type) { value.setType(type); }

  void doubt(Operation *op, Doubts doubts);
  /// For a block whose end has changed, or that has come or gone.
  void doubtEnd(Block *block);

  /// For a branch that is about to go or to change. A new one between the same
  /// blocks leaves dominance as it is.
  void noteEdges(Operation *branch);

  /// Checks only the parts of the ops in doubt, for IR that is half rewritten.
  Error screenChanges();
  /// Verifies the ops in doubt, which stand in IR that may be unfinished.
  Error verifyChangedOps();
  /// Verifies those, and the blocks whose ends have changed.
  Error verifyChanges();

  /// Keeps the op that an interface was asked about, and confines the rewriter
  /// to the isolated op around that.
  void pin(Operation *op);

  /// If it is set, only it and what is nested in it may be changed.
  Operation *root;
  /// If it is set, neither it nor what holds it may be erased or moved.
  Operation *pinned = nullptr;
  /// Set where someone will look for suspects in all of the root.
  bool leavesDoubts = false;
  /// Set in an interface's callback, where older blocks are MLIR's to finish.
  bool isInUnfinishedIR = true;

protected:
  /// The constructor of each subclass adds that.
  static inline ClassSet<RewriterBase> classes;

  /// Whether erased blocks are freed only after this rewriter's work.
  virtual bool keepsErased() const { return false; }

private:
  Error verifyDominance();

  // Erasing acquits, so those of these ops that are still marked still exist.
  // Each has the doubts that this rewriter has added.
  llvm::SmallMapVector<Operation *, Doubts, 4> doubted;
  llvm::SmallDenseSet<std::pair<Block *, Block *>, 2> oldEdges;
  SmallVector<std::pair<Operation *, Block *>, 2> ends;
};

/// Calls `drop` with each use within `op` of a value of its regions.
/// MLIR frees those in an order that only suits valid IR.
void forEachInnerUse(Operation *op, function_ref<void(OpOperand &)> drop);

/// Drops those uses, and the branches from one of its regions to another.
void dropInnerUses(Operation *op);

} // namespace graft

#endif // GRAFT_RUNTIME_CALLBACKREWRITER_H
