// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package query;

import generated.Sql.Operator;
import generated.Sql.Relation;
import java.math.BigDecimal;

/**
 * A value that is computed from one row. In Java a value is a {@link Boolean}, a {@link BigDecimal}
 * or null. A constructor throws {@link IllegalArgumentException} for operands of the wrong types.
 */
public sealed interface Expression {
  SqlType type();

  /** An expression that is true, false or NULL. */
  sealed interface Condition extends Expression {
    @Override
    default SqlType type() {
      return SqlType.BOOLEAN;
    }
  }

  /** A column of the input, as {@link Query#column} gives it. */
  record Reference(int index, SqlType type) implements Expression {}

  /** A constant of at most 18 digits, or NULL. */
  record Literal(Object value, SqlType type) implements Expression {}

  /** NULL if an operand is, also for {@code LEAST} and {@code GREATEST}. */
  record Arithmetic(Operator operator, Expression lhs, Expression rhs) implements Expression {
    public Arithmetic {
      lhs.type().common(rhs.type()).requireNumber();
    }

    @Override
    public SqlType type() {
      SqlType common = lhs.type().common(rhs.type());
      return operator == Operator.MULTIPLY
          ? new SqlType(common.kind(), lhs.type().scale() + rhs.type().scale())
          : common;
    }
  }

  record Coalesce(Expression input, Expression fallback) implements Expression {
    public Coalesce {
      if (input.type().equals(SqlType.BOOLEAN)) {
        fallback.type().requireBoolean();
      } else {
        fallback.type().requireNumber();
      }
    }

    @Override
    public SqlType type() {
      return input.type().common(fallback.type());
    }
  }

  record Compare(Relation relation, Expression lhs, Expression rhs) implements Condition {
    public Compare {
      lhs.type().common(rhs.type()).requireNumber();
    }
  }

  record IsNull(Expression input) implements Condition {}

  record Not(Expression input) implements Condition {
    public Not {
      input.type().requireBoolean();
    }
  }

  record And(Expression lhs, Expression rhs) implements Condition {
    public And {
      lhs.type().common(rhs.type()).requireBoolean();
    }
  }

  record Or(Expression lhs, Expression rhs) implements Condition {
    public Or {
      lhs.type().common(rhs.type()).requireBoolean();
    }
  }
}
