// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_TENTATIVEBUILDER_H
#define GRAFT_RUNTIME_TENTATIVEBUILDER_H

#include "Compat/Backports.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Failure.h"
#include "Runtime/UndoLog.h"

namespace graft {

/// Lets a callback build ops that vanish unless its answer is used.
///
/// The real builder's listener hears nothing until `commit`, or until older IR
/// changes. A greedy driver counts every insertion as a change, and so would
/// never converge on ops that are built and then dropped; yet it must hear of
/// those that stay.
class TentativeBuilder final : public CallbackRewriter,
                               private RewriterBase::Listener {
public:
  explicit TentativeBuilder(OpBuilder &real, Operation *root = nullptr);

  /// Erases what has not been committed. A change to older IR commits.
  ~TentativeBuilder() override;

  SmallVector<Operation *> getBuilt() const { return log.getBuilt(); }
  bool hasChangedOlderIR() const { return hasChanged; }
  void commit();

  /// Takes back all since the last commit, in older IR too. The real listener
  /// must be one that can hear of erasures, as a conversion's cannot. It fails
  /// if another rewriter has freed something meanwhile.
  LogicalResult undo();

  /// Reports an invalid op among those built as a failure of `callback`.
  LogicalResult checkBuilt(const CallbackSite &site, StringRef callback) {
    return check(site, callback, verifyChangedOps());
  }

  void eraseOp(Operation *op) override;
  void eraseBlock(Block *block) override;
  void setType(Value value, Type type) override { log.setType(value, type); }
  void startOpModification(Operation *op) override { log.noteToChange(op); }
  using RewriterBase::replaceAllUsesWith;
  void replaceAllUsesWith(Value from, Value to) GRAFT_OVERRIDE_SINCE_22;

private:
  bool keepsErased() const override { return !isFinal; }

  /// Notes a change to `op`. Returns the listener if that must hear of it.
  RewriterBase::Listener *touch(Operation *op);
  void announceBuilt();

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;
  void notifyBlockInserted(Block *block, Region *previous,
                           Region::iterator position) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationReplaced(Operation *op, ValueRange replacement) override;
  void notifyOperationErased(Operation *op) override;
  void notifyBlockErased(Block *block) override;
  using RewriterBase::Listener::notifyOperationReplaced;

  OpBuilder::Listener *realListener;
  UndoLog log;
  bool hasChanged = false;
  /// Set once another rewriter, which shares our listener, has freed something.
  bool isFinal = false;
};

/// The builder for a query on `op`: the caller's, or else one before `op`.
Error getQueryBuilder(Operation *op, MlirRewriterBase given,
                      std::optional<OpBuilder> &builder);

} // namespace graft

#endif // GRAFT_RUNTIME_TENTATIVEBUILDER_H
