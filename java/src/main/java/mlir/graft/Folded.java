// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/** What one result of an op folds to: see {@link Operation#evaluate}. */
public sealed interface Folded {
  /**
   * A constant, which {@link Builder#constantLike} can build.
   *
   * @param value what the result is known to be
   */
  record Constant(Attribute value) implements Folded {}

  /**
   * A value that exists already, such as {@code x} for {@code x + 0}.
   *
   * @param value what stands for the result
   */
  record Forwarded(Value value) implements Folded {}
}
