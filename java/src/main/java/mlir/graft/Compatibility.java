// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/** Says whether a value may cross between two unequal types. */
@FunctionalInterface
public interface Compatibility {
  /**
   * {@return whether a value may cross between two unequal types}
   *
   * @param op the branch, call or other op that passes the value
   * @param first one type; the method that takes this callback says which
   * @param second the other type
   */
  boolean areCompatible(Operation op, Type first, Type second);
}
