// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import mlir.graft.Rewriter;

/**
 * A {@link mlir.graft.RewritePattern} for the ops of one class.
 *
 * @param <T> that class
 */
@FunctionalInterface
public interface TypedRewritePattern<T extends TypedOp> {
  void rewrite(T op, Rewriter rewriter);
}
