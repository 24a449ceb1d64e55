// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.reflect;

import java.util.Optional;
import java.util.OptionalLong;

/** An operand, a result, a region or a successor that an op declares. */
public final class PartDescription {
  private final String name;
  private final boolean isOptional;
  private final boolean isVariadic;
  private final Optional<ConstraintDescription> constraint;
  private final Optional<String> groupSizes;
  private final boolean isGraph;
  private final long minBlocks;
  private final OptionalLong maxBlocks;

  PartDescription(Entry entry) {
    name = entry.string("name");
    isOptional = entry.string("arity").equals("optional");
    isVariadic = entry.string("arity").equals("variadic");
    constraint = entry.find("constraint").map(ConstraintDescription::new);
    groupSizes = entry.findString("groupSizes");
    isGraph = entry.flag("isGraph");
    minBlocks = entry.number("minBlocks");
    maxBlocks = entry.findNumber("maxBlocks");
  }

  /** {@return its name in the op} */
  public String name() {
    return name;
  }

  /** {@return whether it stands for at most one} */
  public boolean isOptional() {
    return isOptional;
  }

  /** {@return whether it stands for any number} */
  public boolean isVariadic() {
    return isVariadic;
  }

  /** {@return the constraint on the type of an operand or a result} */
  public Optional<ConstraintDescription> constraint() {
    return constraint;
  }

  /** {@return the attribute that divides a variadic of variadics into groups} */
  public Optional<String> groupSizes() {
    return groupSizes;
  }

  /** {@return whether it is a graph region} */
  public boolean isGraph() {
    return isGraph;
  }

  /** {@return the fewest blocks that a region may have} */
  public long minBlocks() {
    return minBlocks;
  }

  /** {@return the most blocks that a region may have, if there is a limit} */
  public OptionalLong maxBlocks() {
    return maxBlocks;
  }

  @Override
  public String toString() {
    return name;
  }
}
