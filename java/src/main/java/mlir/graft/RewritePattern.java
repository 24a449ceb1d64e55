// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/**
 * It has applied if it has changed, replaced or erased anything that was there before. Otherwise it
 * has declined, and what it built is removed.
 */
@FunctionalInterface
public interface RewritePattern {
  void rewrite(Operation op, Rewriter rewriter);
}
