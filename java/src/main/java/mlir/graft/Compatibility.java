// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/** Says whether a value may cross between two unequal types. */
@FunctionalInterface
public interface Compatibility {
  boolean areCompatible(Operation op, Type first, Type second);
}
