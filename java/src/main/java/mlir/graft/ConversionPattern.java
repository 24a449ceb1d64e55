// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/**
 * Converts one op in a {@link Conversion}. It has applied if it has replaced, erased or changed its
 * op. Otherwise it has declined, and all that it did is undone.
 */
@FunctionalInterface
public interface ConversionPattern {
  /**
   * Replaces, erases or changes the op, or else declines.
   *
   * @param op the op to convert
   * @param operands has the op's operands at their converted types, but the old value for one that
   *     has become none or several; see {@link TypeConverter#values}
   * @param rewriter makes every change
   * @param types converts types, regions and blocks
   */
  void rewrite(Operation op, Adaptor operands, Rewriter rewriter, TypeConverter types);
}
