// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package query;

import java.util.List;

/** A chain of steps, of which each makes rows from those of the step before. */
public sealed interface Query {
  /** The types of the columns that it gives. */
  List<SqlType> types();

  /** Refers to one of its columns, in the next step. */
  default Expression column(int index) {
    return new Expression.Reference(index, types().get(index));
  }

  /** The fields of the table that it reads. */
  List<Field> source();

  /** The rows of a table. */
  record Scan(List<Field> source) implements Query {
    @Override
    public List<SqlType> types() {
      return source.stream().map(Field::type).toList();
    }
  }

  /** Any query but a scan. */
  sealed interface Step extends Query {
    Query input();

    @Override
    default List<Field> source() {
      return input().source();
    }
  }

  /** The rows for which the condition is true, and so neither false nor NULL. */
  record Filter(Query input, Expression condition) implements Step {
    public Filter {
      condition.type().requireBoolean();
    }

    @Override
    public List<SqlType> types() {
      return input.types();
    }
  }

  /** A row of these columns for each row. */
  record Project(Query input, List<Expression> columns) implements Step {
    @Override
    public List<SqlType> types() {
      return columns.stream().map(Expression::type).toList();
    }
  }

  /** Exactly one row. */
  record Summarize(Query input, List<Aggregate> columns) implements Step {
    @Override
    public List<SqlType> types() {
      return columns.stream().map(Aggregate::type).toList();
    }
  }
}
