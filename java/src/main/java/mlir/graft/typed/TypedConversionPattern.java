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
   * {@code operands} has the op's operands at their converted types, but the old value for one that
   * has become none or several; see {@link TypeConverter#values}.
   */
  void rewrite(T op, A operands, Rewriter rewriter, TypeConverter types);
}
