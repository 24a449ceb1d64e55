// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package query.check;

import generated.Sql;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import query.Aggregate;
import query.Column;
import query.Expression;
import query.Field;
import query.Query;
import query.SqlType;
import query.Table;

/** Makes queries and tables from a seed. */
final class RandomQueries {
  /** Each type, nullable and not. */
  static final List<Field> FIELDS =
      Stream.of(SqlType.BOOLEAN, SqlType.INTEGER, SqlType.decimal(2), SqlType.decimal(5))
          .flatMap(type -> Stream.of(new Field(type, false), new Field(type, true)))
          .toList();

  private final Random random;

  RandomQueries(long seed) {
    // Random's first numbers are alike for seeds that are.
    random = new Random(new SplittableRandom(seed).nextLong());
  }

  Table table(int size) {
    Table table = new Table(FIELDS, size);
    for (int i = 0; i < FIELDS.size(); i++) {
      Field field = FIELDS.get(i);
      Column column = table.columns().get(i);
      for (int row = 0; row < size; row++) {
        // A NULL keeps this value under its flag, where it must not matter.
        column.set(row, value(field.type(), field.type().equals(SqlType.INTEGER) ? 63 : 127));
        if (field.nullable() && random.nextInt(3) == 0) {
          column.set(row, null);
        }
      }
    }
    return table;
  }

  Query query() {
    Query query = new Query.Scan(FIELDS);
    for (int steps = 1 + random.nextInt(4); steps > 0; steps--) {
      Query input = query;
      query =
          switch (random.nextInt(5)) {
            case 0 -> new Query.Filter(input, condition(input, 2));
            case 1 -> new Query.Summarize(input, several(() -> aggregate(input)));
            default -> new Query.Project(input, several(() -> any(input, random.nextInt(4))));
          };
    }
    return query;
  }

  private Aggregate aggregate(Query input) {
    Aggregate.Kind kind = pick(List.of(Aggregate.Kind.values()));
    return new Aggregate(kind, kind == Aggregate.Kind.COUNT ? any(input, 1) : number(input, 1));
  }

  private Expression any(Query input, int depth) {
    return random.nextBoolean() ? condition(input, depth) : number(input, depth);
  }

  private Expression number(Query input, int depth) {
    if (depth == 0) {
      return leaf(
          input, random.nextBoolean() ? SqlType.INTEGER : SqlType.decimal(random.nextInt(4)));
    }
    Expression lhs = number(input, depth - 1);
    Expression rhs = number(input, random.nextInt(depth));
    return random.nextInt(4) == 0
        ? new Expression.Coalesce(lhs, rhs)
        : new Expression.Arithmetic(pick(List.of(Sql.Operator.values())), lhs, rhs);
  }

  private Expression condition(Query input, int depth) {
    if (depth == 0) {
      return leaf(input, SqlType.BOOLEAN);
    }
    int less = depth - 1;
    return switch (random.nextInt(7)) {
      case 0 -> new Expression.And(condition(input, less), condition(input, less));
      case 1 -> new Expression.Or(condition(input, less), condition(input, less));
      case 2 -> new Expression.Not(condition(input, less));
      case 3 -> new Expression.Coalesce(condition(input, less), condition(input, less));
      case 4 -> new Expression.IsNull(any(input, less));
      default ->
          new Expression.Compare(
              pick(List.of(Sql.Relation.values())), number(input, less), number(input, less));
    };
  }

  /** A literal of the type, or a column that is a number if the type is. */
  private Expression leaf(Query input, SqlType type) {
    List<Expression> columns =
        IntStream.range(0, input.types().size())
            .mapToObj(input::column)
            .filter(column -> column.type().equals(SqlType.BOOLEAN) == type.equals(SqlType.BOOLEAN))
            .toList();
    if (!columns.isEmpty() && random.nextInt(5) > 0) {
      return pick(columns);
    }
    return new Expression.Literal(random.nextInt(6) == 0 ? null : value(type, 59), type);
  }

  /** Small numbers are often equal, and large ones carry between words and overflow. */
  private Object value(SqlType type, int maxBits) {
    if (type.equals(SqlType.BOOLEAN)) {
      return random.nextBoolean();
    } else if (random.nextBoolean()) {
      return BigDecimal.valueOf(random.nextInt(5) - 2).setScale(type.scale());
    }
    BigInteger digits = new BigInteger(1 + random.nextInt(maxBits), random);
    return new BigDecimal(random.nextBoolean() ? digits : digits.not(), type.scale());
  }

  private <T> List<T> several(Supplier<T> make) {
    return Stream.generate(make).limit(2 + random.nextInt(4)).toList();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
