// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/** What one result of an op folds to: see {@link Operation#evaluate}. */
public sealed interface Folded {
  /** A constant, which {@link Builder#constantLike} can build. */
  record Constant(Attribute value) implements Folded {}

  /** A value that exists already, such as {@code x} for {@code x + 0}. */
  record Forwarded(Value value) implements Folded {}
}
