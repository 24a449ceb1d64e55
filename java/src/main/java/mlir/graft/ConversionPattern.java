// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/**
 * It has applied if it has replaced, erased or changed its op. Otherwise it has declined, and all
 * that it did is undone.
 */
@FunctionalInterface
public interface ConversionPattern {
  /** {@code operands} has the op's operands at their converted types. */
  void rewrite(Operation op, Adaptor operands, Rewriter rewriter, TypeConverter types);
}
