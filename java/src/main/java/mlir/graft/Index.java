// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;

/** An integer that is a constant or a value, such as a size, an offset or a loop's bound. */
public sealed interface Index extends Size {
  /** One that is known now. */
  record Constant(long value) implements Index {}

  /** One that the program computes. */
  record Dynamic(Value value) implements Index {
    public Dynamic {
      requireNonNull(value);
    }
  }

  static Index of(long constant) {
    return new Constant(constant);
  }

  static Index of(Value value) {
    return new Dynamic(value);
  }
}
