// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.reflect;

import java.util.List;
import java.util.Optional;

/**
 * A piece of C++ in the files of a dialect from {@link mlir.graft.TableGen}. It is cautious until
 * it is filled.
 */
public final class HoleDescription {
  /** A place that has a hole. */
  public static final class Use {
    private final String owner;
    private final Optional<String> part;

    private Use(Entry entry) {
      owner = entry.string("owner");
      part = entry.findString("part");
    }

    /**
     * {@return the full name of an op, an interface or the dialect, or that of a kind after its
     * {@code !} or {@code #}}
     */
    public String owner() {
      return owner;
    }

    /** {@return the owner's operand, result, attribute or parameter, if the hole is in one} */
    public Optional<String> part() {
      return part;
    }

    @Override
    public String toString() {
      return part.map(name -> "'" + name + "' of " + owner).orElse(owner);
    }
  }

  private final String name;
  private final String sort;
  private final Optional<String> reason;
  private final boolean isFilled;
  private final List<Use> uses;

  HoleDescription(Entry entry) {
    name = entry.string("name");
    sort = entry.string("sort");
    reason = entry.findString("reason");
    isFilled = entry.flag("isFilled");
    uses = entry.list("uses", Use::new);
  }

  /** {@return the name by which it is filled, as in {@code calc.div:folder}} */
  public String name() {
    return name;
  }

  /**
   * {@return what fills it: a {@code predicate}, {@code directive}, {@code typeRule} or {@code
   * default}, or something that is given to its {@code op}, {@code kind}, {@code interface} or
   * {@code dialect}}
   */
  public String sort() {
    return sort;
  }

  /** {@return why it is a hole, where its name does not tell} */
  public Optional<String> reason() {
    return reason;
  }

  /** {@return whether it has been filled or closed} */
  public boolean isFilled() {
    return isFilled;
  }

  /** {@return the places that have it} Only a predicate and a directive can have several. */
  public List<Use> uses() {
    return uses;
  }

  @Override
  public String toString() {
    return name;
  }
}
