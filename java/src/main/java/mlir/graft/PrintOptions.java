// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * How IR is printed. It is immutable, and belongs to no context or thread.
 *
 * <pre>{@code
 * PrintOptions forLogs = PrintOptions.builder().elideElementsLargerThan(16).locations().build();
 * op.print(System.out, forLogs);
 * }</pre>
 *
 * <p>MLIR's option to assume that the IR is valid is left out, as its printers crash if it is not.
 */
public final class PrintOptions {
  private static final long NO_LIMIT = -1;

  /** Collects options. Each step has the effect of the flag of {@code mlir-opt} that it names. */
  public static final class Builder {
    private final Set<PrintOption> choices = EnumSet.noneOf(PrintOption.class);
    private boolean prettyLocations;
    private boolean nameLocationsAsPrefixes;
    private long elementLimit = NO_LIMIT;
    private long resourceLimit = NO_LIMIT;

    private Builder() {}

    /**
     * Prints the generic form, which every tool can read: {@code --mlir-print-op-generic}.
     *
     * @return this builder
     */
    public Builder generic() {
      return with(PrintOption.GENERIC);
    }

    /**
     * Prints each op's location: {@code --mlir-print-debuginfo}.
     *
     * @return this builder
     */
    public Builder locations() {
      return with(PrintOption.LOCATIONS);
    }

    /**
     * Prints each op's location in a form that is for people, and does not parse: {@code
     * --mlir-print-debuginfo --mlir-pretty-debuginfo}.
     *
     * @return this builder
     */
    public Builder prettyLocations() {
      prettyLocations = true;
      return locations();
    }

    /**
     * Names a value after its {@linkplain Location#named named location}, if it has one: {@code
     * --mlir-use-nameloc-as-prefix}.
     *
     * @return this builder
     */
    public Builder nameLocationsAsPrefixes() {
      nameLocationsAsPrefixes = true;
      return this;
    }

    /**
     * Prints no aliases, and numbers values from the op itself: {@code --mlir-print-local-scope}.
     *
     * @return this builder
     */
    public Builder localScope() {
      return with(PrintOption.LOCAL_SCOPE);
    }

    /**
     * Leaves out the contents of regions: {@code --mlir-print-skip-regions}.
     *
     * @return this builder
     */
    public Builder skipRegions() {
      return with(PrintOption.SKIP_REGIONS);
    }

    /**
     * Prints {@code dense_resource<__elided__>} for a large attribute of elements that is no splat:
     * {@code --mlir-elide-elementsattrs-if-larger}. The text parses, but has lost those elements.
     *
     * @param count the most elements that are still printed
     * @return this builder
     * @throws IllegalArgumentException if {@code count} is negative
     */
    public Builder elideElementsLargerThan(long count) {
      elementLimit = checked(count);
      return this;
    }

    /**
     * Leaves a large resource out of the section after the module: {@code
     * --mlir-elide-resource-strings-if-larger}.
     *
     * @param characters the longest text of a resource that is still printed, at two for a byte
     * @return this builder
     * @throws IllegalArgumentException if {@code characters} is negative
     */
    public Builder elideResourcesLargerThan(long characters) {
      resourceLimit = checked(characters);
      return this;
    }

    /** {@return the options so far, which later steps do not change} */
    public PrintOptions build() {
      return new PrintOptions(this);
    }

    private Builder with(PrintOption choice) {
      choices.add(choice);
      return this;
    }

    private static long checked(long limit) {
      if (limit < 0) {
        throw new IllegalArgumentException("a limit cannot be " + limit);
      }
      return limit;
    }
  }

  private final Set<PrintOption> choices;
  private final boolean prettyLocations;
  private final boolean nameLocationsAsPrefixes;
  private final long elementLimit;
  private final long resourceLimit;

  private PrintOptions(Builder builder) {
    choices = EnumSet.copyOf(builder.choices);
    prettyLocations = builder.prettyLocations;
    nameLocationsAsPrefixes = builder.nameLocationsAsPrefixes;
    elementLimit = builder.elementLimit;
    resourceLimit = builder.resourceLimit;
  }

  /** {@return a builder that starts from MLIR's defaults} */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * {@return MLIR's defaults, but for some choices}
   *
   * @param choices none for the defaults themselves
   */
  public static PrintOptions of(PrintOption... choices) {
    Builder builder = new Builder();
    builder.choices.addAll(List.of(choices));
    return builder.build();
  }

  /** {@return a builder that starts from these options} */
  public Builder toBuilder() {
    Builder builder = new Builder();
    builder.choices.addAll(choices);
    builder.prettyLocations = prettyLocations;
    builder.nameLocationsAsPrefixes = nameLocationsAsPrefixes;
    builder.elementLimit = elementLimit;
    builder.resourceLimit = resourceLimit;
    return builder;
  }

  void applyTo(long flags) {
    choices.forEach(choice -> choice.applyTo(flags));
    if (prettyLocations) {
      mlirOpPrintingFlagsEnableDebugInfo(flags, true, true);
    }
    if (nameLocationsAsPrefixes) {
      mlirOpPrintingFlagsPrintNameLocAsPrefix(flags);
    }
    if (elementLimit != NO_LIMIT) {
      mlirOpPrintingFlagsElideLargeElementsAttrs(flags, elementLimit);
    }
    if (resourceLimit != NO_LIMIT) {
      mlirOpPrintingFlagsElideLargeResourceString(flags, resourceLimit);
    }
  }
}
