// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.Optional;

/**
 * Builds a value of {@code type} from {@code input}, where converted and unconverted ops meet, or
 * declines.
 */
@FunctionalInterface
public interface Materialization {
  /**
   * Builds a value of another type from {@code input}, or declines.
   *
   * @param builder builds where the value is needed
   * @param input the value that is at hand
   * @param type the type that is needed
   * @return a value of {@code type}, or empty to decline
   */
  Optional<Value> materialize(Builder builder, Value input, Type type);
}
