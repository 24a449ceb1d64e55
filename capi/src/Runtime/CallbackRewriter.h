// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_CALLBACKREWRITER_H
#define GRAFT_RUNTIME_CALLBACKREWRITER_H

#include "Support/Handles.h"
#include "mlir/IR/PatternMatch.h"

namespace graft {

/// The rewriter that a callback is given.
class CallbackRewriter : public RewriterBase {
public:
  explicit CallbackRewriter(const OpBuilder &builder, Operation *root = nullptr)
      : RewriterBase(builder), root(root) {}

  /// Null for a rewriter that the caller has made.
  static CallbackRewriter *from(RewriterBase *rewriter) {
    return dynamic_cast<CallbackRewriter *>(rewriter);
  }

  MlirRewriterBase handle() { return wrap(static_cast<RewriterBase *>(this)); }

  /// In a conversion types may change, and ops are erased only at the end.
  virtual bool isConverting() const { return false; }

  /// If it is set, only what is nested in it may be erased or moved.
  Operation *const root;
  /// If it is set, neither it nor what holds it may be erased or moved.
  Operation *pinned = nullptr;
};

} // namespace graft

#endif // GRAFT_RUNTIME_CALLBACKREWRITER_H
