// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import mlir.graft.Rewriter;
import mlir.graft.TypeConverter;

/**
 * A {@link mlir.graft.ConversionPattern} for the ops of one class.
 *
 * @param <T> that class
 * @param <A> the class of its adaptor
 */
@FunctionalInterface
public interface TypedConversionPattern<T extends TypedOp, A extends TypedAdaptor> {
  /**
   * Converts an op, or declines. It has applied if it has replaced, erased or changed its op.
   * Otherwise all that it did is undone.
   *
   * @param op an op of the pattern's class
   * @param operands the op's operands at their converted types, but the old value for one that has
   *     become none or several; see {@link TypeConverter#values}
   * @param rewriter what every change must go through
   * @param types converts types as the conversion does
   */
  void rewrite(T op, A operands, Rewriter rewriter, TypeConverter types);
}
