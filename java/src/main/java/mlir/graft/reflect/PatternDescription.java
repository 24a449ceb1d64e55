// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.reflect;

import java.util.Optional;

/** A canonicalization pattern. */
public final class PatternDescription {
  private final Optional<String> name;
  private final Optional<String> root;
  private final long benefit;

  PatternDescription(Entry entry) {
    name = entry.findString("name");
    root = entry.findString("root");
    benefit = entry.number("benefit");
  }

  /** {@return the name that selects it, if it has one} */
  public Optional<String> name() {
    return name;
  }

  /**
   * {@return the full name of the op or the interface that it is tried on, unless it is tried on
   * all ops}
   */
  public Optional<String> root() {
    return root;
  }

  /** {@return its benefit} Patterns of a higher one are tried first. */
  public long benefit() {
    return benefit;
  }

  @Override
  public String toString() {
    return name.orElse("a pattern") + " on " + root.orElse("all ops");
  }
}
