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
  /**
   * Rewrites an op, or declines. It has applied if it has changed, replaced or erased anything that
   * was there before. Otherwise what it built is removed.
   *
   * @param op an op of the pattern's class
   * @param rewriter what every change must go through
   */
  void rewrite(T op, Rewriter rewriter);
}
