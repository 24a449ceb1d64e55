// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.reflect;

/** Something that a dialect declares under a name, and may document. */
public abstract class Documented {
  private final String name;
  private final String summary;
  private final String description;

  Documented(Entry entry) {
    name = entry.string("name");
    summary = entry.string("summary");
    description = entry.string("description");
  }

  /** {@return its name} That of an op, a kind or an interface starts with its dialect's. */
  public final String name() {
    return name;
  }

  /** {@return its summary, which is one line of plain text and may be empty} */
  public final String summary() {
    return summary;
  }

  /** {@return its description, which is Markdown and may be empty} */
  public final String description() {
    return description;
  }

  @Override
  public final String toString() {
    return name;
  }
}
