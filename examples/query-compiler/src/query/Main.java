// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package query;

import generated.Sql;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import query.check.Check;

/** Shows one query, or with {@code --check} tests the compiler. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    if (arguments.length == 1) {
      show(Path.of(arguments[0]));
    } else if (arguments.length == 3 && arguments[1].equals("--check")) {
      Check.run(Path.of(arguments[0]), Integer.parseInt(arguments[2]));
    } else {
      System.err.println("Usage: query-compiler Sql.td [--check QUERIES]");
      System.exit(2);
    }
  }

  private static void show(Path dialect) {
    // orders (price DECIMAL(38, 2), quantity INTEGER NOT NULL)
    Table orders =
        new Table(
            List.of(new Field(SqlType.decimal(2), true), new Field(SqlType.INTEGER, false)), 3);
    BigDecimal[] prices = {new BigDecimal("19.99"), null, new BigDecimal("0.50")};
    for (int row = 0; row < prices.length; row++) {
      orders.columns().get(0).set(row, prices[row]);
      orders.columns().get(1).set(row, BigDecimal.valueOf(row + 2));
    }

    // SELECT SUM(price * quantity) FROM orders WHERE 0 < quantity
    Query scan = new Query.Scan(orders.fields());
    Expression zero = new Expression.Literal(BigDecimal.ZERO, SqlType.INTEGER);
    Query sold =
        new Query.Filter(scan, new Expression.Compare(Sql.Relation.LESS, zero, scan.column(1)));
    Expression amount =
        new Expression.Arithmetic(Sql.Operator.MULTIPLY, sold.column(0), sold.column(1));
    Query revenue = new Query.Summarize(sold, List.of(new Aggregate(Aggregate.Kind.SUM, amount)));

    try (QueryCompiler compiler = new QueryCompiler(dialect, /* removeNullChecks= */ true);
        CompiledQuery code = compiler.compile(revenue)) {
      System.out.print(compiler.explain(revenue));
      System.out.println("null checks left: " + code.nullChecks());
      System.out.println("result: " + code.run(orders));
    }
  }
}
