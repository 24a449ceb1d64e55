// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_TENTATIVEBUILDER_H
#define GRAFT_SUPPORT_TENTATIVEBUILDER_H

#include "Support/Error.h"

#include "mlir/IR/PatternMatch.h"

namespace graft {

/// Lets a callback build ops that vanish unless its answer is used.
///
/// The real builder's listener hears nothing until `commit`. A greedy driver
/// counts every insertion as a change, and so would never converge on ops that
/// are built and then dropped; yet it must hear of those that stay.
class TentativeBuilder : private RewriterBase::Listener {
public:
  explicit TentativeBuilder(OpBuilder &real);
  TentativeBuilder(const TentativeBuilder &) = delete;
  TentativeBuilder &operator=(const TentativeBuilder &) = delete;
  /// Erases what has not been committed.
  ~TentativeBuilder() override;

  RewriterBase &get() { return rewriter; }
  MlirRewriterBase handle() { return wrap(&get()); }
  ArrayRef<Operation *> getBuilt() const { return built; }

  void commit();

private:
  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;
  void notifyOperationErased(Operation *op) override;

  OpBuilder::Listener *realListener;
  IRRewriter rewriter;
  SmallVector<Operation *> built;
};

/// The builder for a query on `op`: the caller's, or else one before `op`.
Error getQueryBuilder(Operation *op, MlirRewriterBase given,
                      std::optional<OpBuilder> &builder);

} // namespace graft

#endif // GRAFT_SUPPORT_TENTATIVEBUILDER_H
