// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.List;

/**
 * Builds values where converted and unconverted ops meet: several from the one that they stand for,
 * or that one from the several, or from none.
 */
@FunctionalInterface
public interface ValuesMaterialization {
  /**
   * Builds values of some types from values of others.
   *
   * @param builder points where the values are needed
   * @param inputs what to build them from, which may be nothing
   * @param types the types that are needed
   * @return a value of each of {@code types}, or an empty list to decline
   */
  List<Value> materialize(Builder builder, List<Value> inputs, List<Type> types);
}
