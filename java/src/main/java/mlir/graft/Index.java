// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;

/** An integer that is a constant or a value, such as a size, an offset or a loop's bound. */
public sealed interface Index extends Size {
  /**
   * An integer that is known now.
   *
   * @param value the number
   */
  record Constant(long value) implements Index {}

  /**
   * An integer that the program computes.
   *
   * @param value what holds it at run time
   */
  record Dynamic(Value value) implements Index {
    /**
     * Wraps a value.
     *
     * @param value what holds the integer at run time
     */
    public Dynamic {
      requireNonNull(value);
    }
  }

  /**
   * {@return an integer that is known now}
   *
   * @param constant the number
   */
  static Index of(long constant) {
    return new Constant(constant);
  }

  /**
   * {@return an integer that the program computes}
   *
   * @param value what holds it at run time
   */
  static Index of(Value value) {
    return new Dynamic(value);
  }
}
