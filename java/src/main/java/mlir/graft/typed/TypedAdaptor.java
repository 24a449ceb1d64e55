// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import mlir.graft.Adaptor;
import mlir.graft.MlirException;

/**
 * An {@link Adaptor} with a method for each operand and attribute of one op. In a conversion, the
 * operands are the converted ones.
 */
public abstract class TypedAdaptor {
  private final Adaptor adaptor;

  /**
   * Views {@code adaptor} as that of an op of this class.
   *
   * @param opClass what the op's class has registered
   * @param adaptor what a callback is given
   * @throws MlirException {@code INVALID_ARGUMENT} if its op declares other parts
   * @throws IllegalStateException if {@code adaptor} has ended
   */
  protected TypedAdaptor(OpClass<?> opClass, Adaptor adaptor) {
    opClass.check(adaptor);
    this.adaptor = adaptor;
  }

  /** {@return the adaptor, for all that is not an operand or a declared attribute} */
  public final Adaptor adaptor() {
    return adaptor;
  }
}
