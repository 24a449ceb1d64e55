// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import mlir.graft.Adaptor;
import mlir.graft.MlirException;

/**
 * Ties the class of an op to that of its adaptor. Every generated op implements it.
 *
 * @param <A> the class of the adaptor
 */
public interface Adaptable<A extends TypedAdaptor> {
  /**
   * Views the adaptor that a callback is given along with this op.
   *
   * @throws MlirException if it is that of an op with other parts
   */
  A adapt(Adaptor adaptor);
}
