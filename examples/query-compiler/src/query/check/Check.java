// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package query.check;

import static query.Aggregate.Kind.COUNT;
import static query.Aggregate.Kind.SUM;

import generated.Sql;
import java.nio.file.Path;
import java.util.List;
import query.Aggregate;
import query.CompiledQuery;
import query.Expression;
import query.Expression.Coalesce;
import query.Expression.IsNull;
import query.Query;
import query.QueryCompiler;
import query.Table;

/** Compares compiled queries with the interpreter, with and without the analysis. */
public final class Check {
  /** The null checks of a query without the analysis, and with it. */
  private record Checks(int built, int kept) {}

  private final QueryCompiler plain;
  private final QueryCompiler analysing;

  private Check(QueryCompiler plain, QueryCompiler analysing) {
    this.plain = plain;
    this.analysing = analysing;
  }

  /** Throws an {@link AssertionError} for the first difference. */
  public static void run(Path dialect, int queries) {
    try (QueryCompiler plain = new QueryCompiler(dialect, /* removeNullChecks= */ false);
        QueryCompiler analysing = new QueryCompiler(dialect, /* removeNullChecks= */ true)) {
      Check check = new Check(plain, analysing);
      check.knownCounts();
      check.randomQueries(queries);
    }
  }

  private void knownCounts() {
    Query scan = new Query.Scan(RandomQueries.FIELDS);
    Expression never = scan.column(4);
    Expression maybe = scan.column(5);

    // The argument of a call.
    expect(1, 0, project(scan, new IsNull(never)));
    expect(1, 1, project(scan, new IsNull(maybe)));
    // The result of a call.
    expect(1, 0, isNull(project(scan, new Expression.Arithmetic(Sql.Operator.ADD, never, never))));
    expect(1, 1, isNull(project(scan, new Expression.Arithmetic(Sql.Operator.ADD, never, maybe))));
    // COALESCE is a check itself, and is never NULL if one of its operands is not.
    expect(2, 0, isNull(project(scan, new Coalesce(never, maybe))));
    expect(2, 1, isNull(project(scan, new Coalesce(maybe, never))));
    expect(2, 2, isNull(project(scan, new Coalesce(maybe, maybe))));
    // A filter checks its condition.
    expect(1, 0, new Query.Filter(scan, scan.column(0)));
    expect(1, 1, new Query.Filter(scan, scan.column(1)));
    // Through the loop: a count is never NULL, but it must check what it counts.
    expect(2, 1, isNull(new Query.Summarize(scan, List.of(new Aggregate(COUNT, maybe)))));
    // A sum need not check these values, but it is NULL until the first row.
    expect(3, 2, isNull(new Query.Summarize(scan, List.of(new Aggregate(SUM, never)))));
  }

  private void randomQueries(int count) {
    int built = 0;
    int kept = 0;
    for (int seed = 0; seed < count; seed++) {
      RandomQueries random = new RandomQueries(seed);
      Checks checks = compare(random.query(), random, "seed " + seed);
      built += checks.built();
      kept += checks.kept();
    }
    System.out.printf(
        "%d random queries agree; the analysis removed %d of %d null checks%n",
        count, built - kept, built);
  }

  private void expect(int built, int kept, Query query) {
    require(
        new Checks(built, kept),
        compare(query, new RandomQueries(0), "known counts"),
        query.toString());
  }

  private Checks compare(Query query, RandomQueries random, String name) {
    try (CompiledQuery checked = plain.compile(query);
        CompiledQuery optimised = analysing.compile(query)) {
      for (int size : new int[] {0, 1, 3, 100}) {
        Table table = random.table(size);
        List<List<Object>> expected = Interpreter.run(query, table.rows(size));
        String where = name + ", " + size + " rows: " + query;
        require(expected, checked.run(table), "without the analysis, " + where);
        require(expected, optimised.run(table), "with the analysis, " + where);
      }
      return new Checks(checked.nullChecks(), optimised.nullChecks());
    }
  }

  private static Query project(Query input, Expression column) {
    return new Query.Project(input, List.of(column));
  }

  private static Query isNull(Query input) {
    return project(input, new IsNull(input.column(0)));
  }

  private static void require(Object expected, Object actual, String where) {
    if (!expected.equals(actual)) {
      throw new AssertionError(where + "\nexpected " + expected + "\n but got " + actual);
    }
  }
}
