// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_EDIT_H
#define GRAFT_REWRITING_EDIT_H

#include "Support/Error.h"
#include "mlir/IR/PatternMatch.h"

namespace graft {

bool isConverting(RewriterBase &rewriter);

/// Runs `change` if `subject` is within the rewriter's reach. With `takesAway`,
/// the op leaves its place.
GraftError edit(MlirRewriterBase handle, Operation *subject, bool takesAway,
                function_ref<Error(RewriterBase &)> change);

/// Checks values that are to stand for others of `types`.
Error checkReplacements(RewriterBase &rewriter, ArrayRef<Value> values,
                        TypeRange types);

} // namespace graft

#endif // GRAFT_REWRITING_EDIT_H
