// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;

/** The size of one dimension: a constant, an {@code index} value, or unknown. */
public sealed interface Size {
  Size UNKNOWN = new Unknown();

  /** A size that is known now. */
  record Constant(long value) implements Size {}

  /** A size that the program computes. */
  record Dynamic(Value value) implements Size {
    public Dynamic {
      requireNonNull(value);
    }
  }

  /** A size of which nothing can be said. */
  record Unknown() implements Size {}

  static Size of(long constant) {
    return new Constant(constant);
  }

  static Size of(Value value) {
    return new Dynamic(value);
  }
}
