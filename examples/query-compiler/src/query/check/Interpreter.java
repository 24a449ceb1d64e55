// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package query.check;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import query.Aggregate;
import query.Expression;
import query.Query;
import query.SqlType;

/** What a query means, in plain Java. */
final class Interpreter {
  private Interpreter() {}

  static List<List<Object>> run(Query query, List<List<Object>> table) {
    if (!(query instanceof Query.Step step)) {
      return table;
    }
    List<List<Object>> rows = run(step.input(), table);
    if (step instanceof Query.Filter filter) {
      return rows.stream()
          .filter(row -> Objects.equals(evaluate(filter.condition(), row), true))
          .toList();
    } else if (step instanceof Query.Project project) {
      return rows.stream()
          .map(row -> project.columns().stream().map(e -> evaluate(e, row)).toList())
          .toList();
    }
    return List.of(
        ((Query.Summarize) step).columns().stream().map(each -> aggregate(each, rows)).toList());
  }

  private static Object aggregate(Aggregate aggregate, List<List<Object>> rows) {
    List<Object> values =
        rows.stream()
            .map(row -> evaluate(aggregate.input(), row))
            .filter(Objects::nonNull)
            .toList();
    Stream<BigDecimal> numbers = values.stream().map(BigDecimal.class::cast);
    return fit(
        aggregate.type(),
        switch (aggregate.kind()) {
          case COUNT -> BigDecimal.valueOf(values.size());
          case SUM -> numbers.reduce(BigDecimal::add).orElse(null);
          case MIN -> numbers.reduce(BigDecimal::min).orElse(null);
          case MAX -> numbers.reduce(BigDecimal::max).orElse(null);
        });
  }

  private static Object evaluate(Expression expression, List<Object> row) {
    if (expression instanceof Expression.Reference e) {
      return row.get(e.index());
    } else if (expression instanceof Expression.Literal e) {
      return fit(e.type(), e.value());
    } else if (expression instanceof Expression.Arithmetic e) {
      BigDecimal lhs = (BigDecimal) evaluate(e.lhs(), row);
      BigDecimal rhs = (BigDecimal) evaluate(e.rhs(), row);
      if (lhs == null || rhs == null) {
        return null;
      }
      return fit(
          e.type(),
          switch (e.operator()) {
            case ADD -> lhs.add(rhs);
            case SUBTRACT -> lhs.subtract(rhs);
            case MULTIPLY -> lhs.multiply(rhs);
            case LEAST -> wrap(e.type(), lhs).min(wrap(e.type(), rhs));
            case GREATEST -> wrap(e.type(), lhs).max(wrap(e.type(), rhs));
          });
    } else if (expression instanceof Expression.Compare e) {
      SqlType common = e.lhs().type().common(e.rhs().type());
      BigDecimal lhs = (BigDecimal) fit(common, evaluate(e.lhs(), row));
      BigDecimal rhs = (BigDecimal) fit(common, evaluate(e.rhs(), row));
      if (lhs == null || rhs == null) {
        return null;
      }
      return switch (e.relation()) {
        case EQUAL -> lhs.compareTo(rhs) == 0;
        case LESS -> lhs.compareTo(rhs) < 0;
      };
    } else if (expression instanceof Expression.Coalesce e) {
      Object input = evaluate(e.input(), row);
      return fit(e.type(), input != null ? input : evaluate(e.fallback(), row));
    } else if (expression instanceof Expression.IsNull e) {
      return evaluate(e.input(), row) == null;
    } else if (expression instanceof Expression.Not e) {
      return evaluate(e.input(), row) instanceof Boolean input ? !input : null;
    } else if (expression instanceof Expression.And e) {
      return connect(false, evaluate(e.lhs(), row), evaluate(e.rhs(), row));
    }
    Expression.Or e = (Expression.Or) expression;
    return connect(true, evaluate(e.lhs(), row), evaluate(e.rhs(), row));
  }

  /** Three-valued logic: false decides an AND, and true an OR, even beside NULL. */
  private static Object connect(Boolean deciding, Object lhs, Object rhs) {
    if (deciding.equals(lhs) || deciding.equals(rhs)) {
      return deciding;
    }
    return (lhs == null || rhs == null) ? null : !deciding;
  }

  private static Object fit(SqlType type, Object value) {
    return value instanceof BigDecimal number ? wrap(type, number) : value;
  }

  /** Gives a number the type's scale, and wraps it around as two's complement does. */
  private static BigDecimal wrap(SqlType type, BigDecimal number) {
    BigInteger half = BigInteger.ONE.shiftLeft(type.equals(SqlType.INTEGER) ? 63 : 127);
    BigInteger digits = number.setScale(type.scale()).unscaledValue();
    return new BigDecimal(digits.add(half).mod(half.shiftLeft(1)).subtract(half), type.scale());
  }
}
