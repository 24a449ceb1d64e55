// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rewriting/Edit.h"
#include "Definition/Draft.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Reach.h"
#include "Support/Lists.h"
#include "mlir-graft/Rewriter.h"

using namespace graft;

namespace {
struct OwnedRewriter final : CallbackRewriter {
  explicit OwnedRewriter(Operation *root)
      : CallbackRewriter(OpBuilder(root->getContext()), root) {
    leavesDoubts = true;
  }
  bool isOwned() const override { return true; }
};
} // namespace

bool graft::isConverting(RewriterBase &rewriter) {
  const CallbackRewriter *own = CallbackRewriter::from(&rewriter);
  return own && own->isConverting();
}

GraftError graft::edit(MlirRewriterBase handle, Operation *subject,
                       bool takesAway,
                       function_ref<Error(RewriterBase &)> change) {
  RewriterBase &rewriter = *unwrap(handle);
  if (Error error = takesAway ? checkRemoval(rewriter, subject)
                              : checkChange(rewriter, subject))
    return release(std::move(error));
  StringRef name = subject->getName().getStringRef();
  return release(
      Draft::inContext("cannot change '" + name + "'", change(rewriter)));
}

Error graft::checkReplacements(RewriterBase &rewriter, ArrayRef<Value> values,
                               TypeRange types) {
  if (values.size() != types.size())
    return invalidArgument("{0} values cannot replace {1}", values.size(),
                           types.size());
  for (auto [value, type] : llvm::zip(values, types)) {
    if (checkAnswer(value, rewriter.getContext()))
      return invalidArgument("a value is null, or belongs to another context");
    if (value.getType() != type && !isConverting(rewriter))
      return invalidArgument(
          "a value of type '{0}' cannot replace one of type '{1}'",
          value.getType(), type);
  }
  return checkPassReach(values);
}

MlirRewriterBase graftRewriterCreate(MlirOperation root) {
  return root.ptr ? (new OwnedRewriter(unwrap(root)))->handle()
                  : MlirRewriterBase{nullptr};
}

void graftRewriterDestroy(MlirRewriterBase rewriter) {
  delete dynamic_cast<OwnedRewriter *>(unwrap(rewriter));
}

GraftError graftRewriterCheckChange(MlirRewriterBase rewriter,
                                    MlirOperation op) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(op.ptr);
  return release(checkChange(*unwrap(rewriter), unwrap(op)));
}

GraftError graftRewriterCheckRemoval(MlirRewriterBase rewriter,
                                     MlirOperation op) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(op.ptr);
  return release(checkRemoval(*unwrap(rewriter), unwrap(op)));
}
