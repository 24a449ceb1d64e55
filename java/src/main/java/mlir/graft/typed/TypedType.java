// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import static java.util.Objects.requireNonNull;

import mlir.graft.Type;
import org.jspecify.annotations.Nullable;

/** A type with a method for each of its parameters. {@link Type#as} gives one. */
public abstract class TypedType {
  // A method that is added here could clash with a part's in code that was generated earlier.

  private final Type type;

  /**
   * Views a type, and checks nothing.
   *
   * @param type one that {@link KindClass} has found to be of the subclass's kind
   */
  protected TypedType(Type type) {
    this.type = requireNonNull(type);
  }

  /** {@return the type itself} */
  public final Type asType() {
    return type;
  }

  @Override
  @SuppressWarnings("exports")
  public final boolean equals(@Nullable Object other) {
    return other instanceof TypedType view && type.equals(view.type);
  }

  @Override
  public final int hashCode() {
    return type.hashCode();
  }

  @Override
  public final String toString() {
    return type.toString();
  }
}
