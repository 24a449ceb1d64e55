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
   * @throws MlirException if its op declares other parts
   */
  protected TypedAdaptor(OpClass<?> opClass, Adaptor adaptor) {
    opClass.check(adaptor);
    this.adaptor = adaptor;
  }

  /** The adaptor, for all that is not an operand or a declared attribute. */
  public final Adaptor adaptor() {
    return adaptor;
  }
}
