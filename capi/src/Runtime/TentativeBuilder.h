// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_TENTATIVEBUILDER_H
#define GRAFT_RUNTIME_TENTATIVEBUILDER_H

#include "Runtime/CallbackRewriter.h"
#include "Support/Error.h"

namespace graft {

/// Lets a callback build ops that vanish unless its answer is used.
///
/// The real builder's listener hears nothing until `commit`. A greedy driver
/// counts every insertion as a change, and so would never converge on ops that
/// are built and then dropped; yet it must hear of those that stay. A change to
/// older IR cannot be taken back, and so commits.
class TentativeBuilder : private RewriterBase::Listener {
public:
  explicit TentativeBuilder(OpBuilder &real, Operation *root = nullptr);
  TentativeBuilder(const TentativeBuilder &) = delete;
  TentativeBuilder &operator=(const TentativeBuilder &) = delete;

  /// Erases what has not been committed.
  ~TentativeBuilder() override;

  CallbackRewriter &get() { return rewriter; }
  MlirRewriterBase handle() { return rewriter.handle(); }

  ArrayRef<Operation *> getBuilt() const { return built; }
  bool hasChangedOlderIR() const { return hasChanged; }
  void commit();

private:
  /// Notes a change to `op`. Returns the listener if that must hear of it.
  RewriterBase::Listener *touch(Operation *op);

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;
  void notifyBlockInserted(Block *block, Region *previous,
                           Region::iterator position) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationReplaced(Operation *op, ValueRange replacement) override;
  void notifyOperationErased(Operation *op) override;
  void notifyBlockErased(Block *block) override;
  using Listener::notifyOperationReplaced;

  OpBuilder::Listener *realListener;
  CallbackRewriter rewriter;
  SmallVector<Operation *> built;
  bool hasChanged = false;
};

/// The builder for a query on `op`: the caller's, or else one before `op`.
Error getQueryBuilder(Operation *op, MlirRewriterBase given,
                      std::optional<OpBuilder> &builder);

} // namespace graft

#endif // GRAFT_RUNTIME_TENTATIVEBUILDER_H
