// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.reflect;

import java.util.Optional;

/** An op's inherent attribute, or a kind's parameter. */
public final class AttributeDescription {
  private final String name;
  private final boolean isOptional;
  private final ConstraintDescription constraint;
  private final Optional<String> defaultText;

  AttributeDescription(Entry entry) {
    name = entry.string("name");
    isOptional = entry.flag("isOptional");
    constraint = new ConstraintDescription(entry.get("constraint"));
    defaultText = entry.findString("default");
  }

  /** {@return its name in the op or the kind} */
  public String name() {
    return name;
  }

  /** {@return whether it may be absent} */
  public boolean isOptional() {
    return isOptional;
  }

  /** {@return the constraint on its value} */
  public ConstraintDescription constraint() {
    return constraint;
  }

  /** {@return its default value as text, if it has one} */
  public Optional<String> defaultText() {
    return defaultText;
  }

  @Override
  public String toString() {
    return name;
  }
}
