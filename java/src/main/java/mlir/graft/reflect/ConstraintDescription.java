// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.reflect;

import java.util.List;
import java.util.Optional;

/**
 * A constraint on a type or an attribute, as a tree. Its {@link #form} says which other members it
 * has.
 */
public final class ConstraintDescription {
  private final String form;
  private final String summary;
  private final Optional<String> name;
  private final Optional<String> text;
  private final List<Long> bounds;
  private final List<ConstraintDescription> children;

  ConstraintDescription(Entry entry) {
    form = entry.string("form");
    summary = entry.string("summary");
    name = entry.findString("name");
    text = entry.findString("text");
    bounds = entry.numbers("bounds");
    children = entry.list("of", ConstraintDescription::new);
  }

  /**
   * {@return what sort it is, as in {@code builtin}, {@code integer}, {@code container}, {@code
   * anyOf}, {@code enum} or {@code predicate}} Treat one that you do not know as a predicate, which
   * is opaque.
   */
  public String form() {
    return form;
  }

  /** {@return what it accepts, in the words of its error messages} */
  public String summary() {
    return summary;
  }

  /** {@return the builtin, container, confinement, kind, enum or interface that it names} */
  public Optional<String> name() {
    return name;
  }

  /** {@return the type or attribute that it spells, as in {@code i32}} */
  public Optional<String> text() {
    return text;
  }

  /** {@return the least rank and, if there is one, the greatest; or the bound of a confinement} */
  public List<Long> bounds() {
    return bounds;
  }

  /** {@return the constraints that it combines or refines} */
  public List<ConstraintDescription> children() {
    return children;
  }

  @Override
  public String toString() {
    return summary;
  }
}
