// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/**
 * It has applied if it has replaced, erased or changed its op. Otherwise it has declined, and all
 * that it did is undone.
 */
@FunctionalInterface
public interface ConversionPattern {
  /**
   * {@code operands} has the op's operands at their converted types, but the old value for one that
   * has become none or several; see {@link TypeConverter#values}.
   */
  void rewrite(Operation op, Adaptor operands, Rewriter rewriter, TypeConverter types);
}
