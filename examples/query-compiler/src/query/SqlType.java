// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package query;

/**
 * The type of a column or an expression. Only a decimal has a scale: its digits after the point.
 */
public record SqlType(Kind kind, int scale) {
  /** An integer has 64 bits and a decimal 128. Both wrap around. */
  public enum Kind {
    BOOLEAN,
    INTEGER,
    DECIMAL
  }

  public static final SqlType BOOLEAN = new SqlType(Kind.BOOLEAN, 0);
  public static final SqlType INTEGER = new SqlType(Kind.INTEGER, 0);

  public SqlType {
    if (scale < 0 || (scale > 0 && kind != Kind.DECIMAL)) {
      throw new IllegalArgumentException(kind + " cannot have the scale " + scale);
    }
  }

  public static SqlType decimal(int scale) {
    return new SqlType(Kind.DECIMAL, scale);
  }

  /** The type in which values of both types are added, compared or chosen between. */
  public SqlType common(SqlType other) {
    if (equals(other)) {
      return this;
    }
    requireNumber();
    other.requireNumber();
    return decimal(Math.max(scale, other.scale));
  }

  void requireNumber() {
    if (kind == Kind.BOOLEAN) {
      throw new IllegalArgumentException("expected a number, but got a boolean");
    }
  }

  void requireBoolean() {
    if (kind != Kind.BOOLEAN) {
      throw new IllegalArgumentException("expected a boolean, but got a number");
    }
  }
}
