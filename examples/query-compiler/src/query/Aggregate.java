// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package query;

/** One value from all rows. It skips NULLs. Of no values, COUNT is 0 and the others are NULL. */
public record Aggregate(Kind kind, Expression input) {
  public enum Kind {
    COUNT,
    SUM,
    MIN,
    MAX
  }

  public Aggregate {
    if (kind != Kind.COUNT) {
      input.type().requireNumber();
    }
  }

  public SqlType type() {
    return kind == Kind.COUNT ? SqlType.INTEGER : input.type();
  }
}
