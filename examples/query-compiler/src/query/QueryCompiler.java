// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package query;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import mlir.graft.Context;
import mlir.graft.Module;
import mlir.graft.Pipeline;
import mlir.graft.RunOptions;
import mlir.graft.exec.Jit;

/** Turns queries into machine code. It belongs to the thread that made it. */
public final class QueryCompiler implements AutoCloseable {
  private final Context context;
  private final Pipeline pipeline;

  /** Reads the dialect from {@code Sql.td}. */
  public QueryCompiler(Path dialect, boolean removeNullChecks) {
    Pipeline.Builder passes = Pipeline.builder();
    if (removeNullChecks) {
      passes.add(NullChecks.REMOVE);
    }
    pipeline = passes.add(Lowering.PASS).add("canonicalize,cse").build();
    context = Context.with(SqlDialect.read(dialect));
  }

  /** The query in the dialect, before any pass. */
  public String explain(Query query) {
    try (Module module = translate(query)) {
      return module.toString();
    }
  }

  /** The code outlives the compiler. */
  public CompiledQuery compile(Query query) {
    AtomicInteger checks = new AtomicInteger();
    RunOptions counting =
        RunOptions.builder()
            .beforePass(
                (event, root) -> {
                  if (event.pass().equals(Lowering.NAME)) {
                    checks.set(NullChecks.find(root).size());
                  }
                })
            .build();
    try (Module module = translate(query)) {
      pipeline.run(module, counting);
      return new CompiledQuery(Jit.compile(module), query.source(), output(query), checks.get());
    }
  }

  @Override
  public void close() {
    context.close();
  }

  private Module translate(Query query) {
    Module module = context.newModule();
    new QueryTranslator(module).translate(query, output(query));
    return module;
  }

  private static List<Field> output(Query query) {
    return query.types().stream().map(type -> new Field(type, true)).toList();
  }
}
