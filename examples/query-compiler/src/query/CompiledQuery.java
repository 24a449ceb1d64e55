// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package query;

import java.util.ArrayList;
import java.util.List;
import mlir.graft.exec.Jit;
import mlir.graft.exec.JitFunction;

/** A query as machine code, which any number of threads may run. */
public final class CompiledQuery implements AutoCloseable {
  private final Jit jit;
  private final JitFunction function;
  private final List<Field> source;
  private final List<Field> output;
  private final int nullChecks;

  CompiledQuery(Jit jit, List<Field> source, List<Field> output, int nullChecks) {
    this.jit = jit;
    this.function = jit.function("query");
    this.source = List.copyOf(source);
    this.output = output;
    this.nullChecks = nullChecks;
  }

  /** The number of {@code sql.is_null} and {@code sql.coalesce} ops that reached the lowering. */
  public int nullChecks() {
    return nullChecks;
  }

  /**
   * Throws {@link IllegalArgumentException} for a table with other fields than the query's scan.
   */
  public List<List<Object>> run(Table table) {
    if (!table.fields().equals(source)) {
      throw new IllegalArgumentException("the query reads " + source + ", not " + table.fields());
    }
    // Aggregates make a row even from none.
    Table result = new Table(output, Math.max(1, table.size()));
    List<Object> arguments = new ArrayList<>(List.of((long) table.size()));
    table.columns().forEach(column -> arguments.addAll(column.buffers()));
    result.columns().forEach(column -> arguments.addAll(column.buffers()));
    return result.rows(Math.toIntExact((Long) function.call(arguments.toArray())));
  }

  @Override
  public void close() {
    jit.close();
  }
}
