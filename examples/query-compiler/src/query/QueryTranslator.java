// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package query;

import generated.Sql;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import mlir.graft.Builder;
import mlir.graft.Context;
import mlir.graft.FunctionType;
import mlir.graft.Module;
import mlir.graft.Type;
import mlir.graft.Value;
import mlir.graft.dialects.Arith;
import mlir.graft.dialects.Func;
import mlir.graft.dialects.Scf;

/**
 * Builds a query as one loop, in which each step hands its row to the next. The function {@code
 * query} takes the number of rows, the input's columns and the output's, and returns the number of
 * rows that it has written.
 */
final class QueryTranslator {
  /** Builds what happens to a row. The state is what lasts from one row to the next. */
  private interface Consumer {
    List<Value> consume(Builder builder, List<Value> row, List<Value> state);
  }

  private final Context context;
  private final Module module;
  private final Type index;
  private int projections;

  QueryTranslator(Module module) {
    this.context = module.context();
    this.module = module;
    this.index = Type.index(context);
  }

  void translate(Query query, List<Field> output) {
    List<Type> parameters = new ArrayList<>(List.of(index));
    query.source().forEach(field -> parameters.add(SqlDialect.column(context, field)));
    int firstOutput = parameters.size();
    output.forEach(field -> parameters.add(SqlDialect.column(context, field)));
    define(
        "query",
        "public",
        parameters,
        List.of(index),
        (builder, arguments) ->
            produce(
                query,
                builder,
                arguments,
                List.of(builder.constant(index, 0)),
                (b, row, state) -> {
                  Value written = state.get(0);
                  for (int i = 0; i < row.size(); i++) {
                    Sql.store(b, row.get(i), arguments.get(firstOutput + i), written);
                  }
                  return List.of(Arith.addi(b, written, b.constant(index, 1)).result());
                }));
  }

  /** Gives each row of the query to {@code next}, and returns the state after the last. */
  private List<Value> produce(
      Query query, Builder builder, List<Value> table, List<Value> start, Consumer next) {
    if (query instanceof Query.Filter filter) {
      return produce(
          filter.input(),
          builder,
          table,
          start,
          (b, row, state) -> {
            Expression isTrue =
                new Expression.Coalesce(
                    filter.condition(), new Expression.Literal(false, SqlType.BOOLEAN));
            Value passes = Sql.unwrap(b, over(b, row).translate(isTrue)).result();
            return choose(b, passes, then -> next.consume(then, row, state), state);
          });
    } else if (query instanceof Query.Project project) {
      return produce(
          project.input(),
          builder,
          table,
          start,
          (b, row, state) -> next.consume(b, project(project, b, row), state));
    } else if (query instanceof Query.Summarize summarize) {
      List<Aggregate> aggregates = summarize.columns();
      List<Value> empty = aggregates.stream().map(each -> initial(each, builder)).toList();
      List<Value> totals =
          produce(
              summarize.input(),
              builder,
              table,
              empty,
              (b, row, state) -> {
                List<Value> updated = new ArrayList<>();
                for (int i = 0; i < state.size(); i++) {
                  updated.add(update(aggregates.get(i), b, row, state.get(i)));
                }
                return updated;
              });
      return next.consume(builder, totals, start);
    }
    return scan(query.source(), builder, table, start, next);
  }

  private List<Value> scan(
      List<Field> fields, Builder builder, List<Value> table, List<Value> start, Consumer next) {
    List<Type> parameters = new ArrayList<>(List.of(index));
    parameters.addAll(typesOf(start));
    Value zero = builder.constant(index, 0);
    Value one = builder.constant(index, 1);
    return Scf.for_(
            builder,
            typesOf(start),
            zero,
            table.get(0),
            one,
            start,
            loop ->
                loop.region(
                    parameters,
                    (b, body) -> {
                      List<Value> row = new ArrayList<>();
                      for (int i = 0; i < fields.size(); i++) {
                        Value cell = Sql.load(b, table.get(1 + i), body.argument(0)).result();
                        row.add(fields.get(i).nullable() ? cell : over(b, row).wrap(cell));
                      }
                      Scf.yield(
                          b, next.consume(b, row, body.arguments().subList(1, parameters.size())));
                    }))
        .results();
  }

  /** A projection is a function of its own, which LLVM inlines in the end. */
  private List<Value> project(Query.Project project, Builder builder, List<Value> row) {
    String name = "project" + projections++;
    List<Type> results =
        project.types().stream().map(type -> SqlDialect.nullable(context, type)).toList();
    define(
        name,
        "private",
        typesOf(row),
        results,
        (b, arguments) -> project.columns().stream().map(over(b, arguments)::translate).toList());
    return Func.call(builder, results, name, row).results();
  }

  private static Value initial(Aggregate aggregate, Builder builder) {
    Object value = aggregate.kind() == Aggregate.Kind.COUNT ? BigDecimal.ZERO : null;
    return over(builder, List.of()).literal(value, aggregate.type());
  }

  private static Value update(Aggregate aggregate, Builder builder, List<Value> row, Value total) {
    Value value = over(builder, row).translate(aggregate.input());
    return switch (aggregate.kind()) {
      case COUNT -> {
        Value one = over(builder, row).literal(BigDecimal.ONE, SqlType.INTEGER);
        Value more = Sql.arithmetic(builder, total.type(), Sql.Operator.ADD, total, one).result();
        Value skip = Sql.isNull(builder, value).result();
        yield choose(builder, skip, then -> List.of(total), List.of(more)).get(0);
      }
      case SUM -> combine(builder, Sql.Operator.ADD, total, value);
      case MIN -> combine(builder, Sql.Operator.LEAST, total, value);
      case MAX -> combine(builder, Sql.Operator.GREATEST, total, value);
    };
  }

  /** Applies the operator to both, or takes the one that is not NULL. */
  private static Value combine(Builder builder, Sql.Operator operator, Value total, Value value) {
    Value both = Sql.arithmetic(builder, total.type(), operator, total, value).result();
    return Sql.coalesce(builder, both, Sql.coalesce(builder, value, total).result()).result();
  }

  private static List<Value> choose(
      Builder builder,
      Value condition,
      Function<Builder, List<Value>> then,
      List<Value> otherwise) {
    return Scf.if_(
            builder,
            typesOf(otherwise),
            condition,
            op ->
                op.thenRegion(List.of(), (b, block) -> Scf.yield(b, then.apply(b)))
                    .elseRegion(List.of(), (b, block) -> Scf.yield(b, otherwise)))
        .results();
  }

  private void define(
      String name,
      String visibility,
      List<Type> parameters,
      List<Type> results,
      BiFunction<Builder, List<Value>, List<Value>> body) {
    Func.func(
        module.rewriter().atStart(module.body()),
        name,
        FunctionType.of(context, parameters, results),
        op ->
            op.symVisibility(visibility)
                .body(parameters, (b, entry) -> Func.return_(b, body.apply(b, entry.arguments()))));
  }

  private static ExpressionTranslator over(Builder builder, List<Value> row) {
    return new ExpressionTranslator(builder, row);
  }

  private static List<Type> typesOf(List<Value> values) {
    return values.stream().map(Value::type).toList();
  }
}
