// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/**
 * Rewrites one op, or declines. It has applied if it has changed, replaced or erased anything that
 * was there before. Otherwise it has declined, and what it built is removed.
 */
@FunctionalInterface
public interface RewritePattern {
  /**
   * Rewrites an op, or declines by changing nothing. If it throws, or leaves an op invalid, all
   * that it did is undone.
   *
   * @param op the op that the pattern is tried on
   * @param rewriter makes every change
   */
  void rewrite(Operation op, Rewriter rewriter);
}
