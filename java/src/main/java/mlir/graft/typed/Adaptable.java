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
   * @param adaptor what the callback is given
   * @return a view of it, which lasts as long as it does
   * @throws MlirException {@code INVALID_ARGUMENT} if it is that of an op with other parts
   * @throws IllegalStateException if {@code adaptor} has ended
   */
  A adapt(Adaptor adaptor);
}
