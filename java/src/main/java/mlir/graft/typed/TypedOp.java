// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import static java.util.Objects.requireNonNull;

import mlir.graft.Operation;
import org.jspecify.annotations.Nullable;

/**
 * An op with a method for each of its parts. {@link Operation#as} gives one, and it lasts as long
 * as that {@link Operation}. Reading a part that does not fit its declaration throws an {@link
 * mlir.graft.MlirException}.
 */
public abstract class TypedOp {
  // A method that is added here could clash with a part's in code that was generated earlier.

  private final Operation operation;

  /** No op can change it, so it is read once, when the op is matched. */
  int resultCount;

  /**
   * Views an op, and checks nothing.
   *
   * @param operation one that {@link OpClass} has found to be of the subclass
   */
  protected TypedOp(Operation operation) {
    this.operation = requireNonNull(operation);
  }

  /** {@return the op, for all that is not one of its parts} */
  public final Operation operation() {
    return operation;
  }

  @Override
  @SuppressWarnings("exports")
  public final boolean equals(@Nullable Object other) {
    return other instanceof TypedOp view && operation.equals(view.operation);
  }

  @Override
  public final int hashCode() {
    return operation.hashCode();
  }

  /**
   * {@return the op as text}
   *
   * @throws IllegalStateException if the view has ended
   */
  @Override
  public final String toString() {
    return operation.toString();
  }
}
