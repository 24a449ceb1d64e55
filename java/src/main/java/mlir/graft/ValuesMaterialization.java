// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.List;

/**
 * Builds values where converted and unconverted ops meet: several from the one that they stand for,
 * or that one from the several, or from none.
 */
@FunctionalInterface
public interface ValuesMaterialization {
  /** Gives a value of each of {@code types}, or declines with an empty list. */
  List<Value> materialize(Builder builder, List<Value> inputs, List<Type> types);
}
