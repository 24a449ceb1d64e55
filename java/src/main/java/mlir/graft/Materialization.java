// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.Optional;

/**
 * Builds a value of {@code type} from {@code input}, where converted and unconverted ops meet, or
 * declines.
 */
@FunctionalInterface
public interface Materialization {
  Optional<Value> materialize(Builder builder, Value input, Type type);
}
