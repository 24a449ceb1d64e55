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

/// Whether a conversion would make `op` depend on itself through `values`.
/// Elsewhere a cycle may be mended before anything runs on it.
bool wouldFeedInConversion(RewriterBase &rewriter, Operation *op,
                           ValueRange values);

/// Checks values that `op` is to use.
Error checkOperands(RewriterBase &rewriter, Operation *op, ValueRange operands);

/// Changes `op` in place, and puts it in doubt.
void modify(RewriterBase &rewriter, Operation *op, function_ref<void()> change);

/// After the rewriter has inserted a copy of something.
void noteCopy(RewriterBase &rewriter, Operation *copy);

/// Whether the block, or a value of its own, has a user that is not inside.
bool isUsedOutside(Block &block, function_ref<bool(Operation *)> isInside);

/// Erasing an op frees what is nested in it, which IR elsewhere may still use.
Error checkErasure(RewriterBase &rewriter, Operation *op);

/// Checks that, and makes the rewriter ready to erase `op`.
Error prepareErasure(RewriterBase &rewriter, Operation *op);

} // namespace graft

#endif // GRAFT_REWRITING_EDIT_H
