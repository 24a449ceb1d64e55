// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import static java.util.Objects.requireNonNull;

import mlir.graft.Attribute;
import org.jspecify.annotations.Nullable;

/** An attribute with a method for each of its parameters. {@link Attribute#as} gives one. */
public abstract class TypedAttribute {
  // A method that is added here could clash with a part's in code that was generated earlier.

  private final Attribute attribute;

  /**
   * Views an attribute, and checks nothing.
   *
   * @param attribute one that {@link KindClass} has found to be of the subclass's kind
   */
  protected TypedAttribute(Attribute attribute) {
    this.attribute = requireNonNull(attribute);
  }

  /** {@return the attribute itself} */
  public final Attribute asAttribute() {
    return attribute;
  }

  @Override
  @SuppressWarnings("exports")
  public final boolean equals(@Nullable Object other) {
    return other instanceof TypedAttribute view && attribute.equals(view.attribute);
  }

  @Override
  public final int hashCode() {
    return attribute.hashCode();
  }

  @Override
  public final String toString() {
    return attribute.toString();
  }
}
