// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.server;

import static mlir.graft.TypeConstraint.I64;

import java.nio.file.Path;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import mlir.graft.Cancellation;
import mlir.graft.Context;
import mlir.graft.Dialect;
import mlir.graft.Lease;
import mlir.graft.MlirException;
import mlir.graft.Module;
import mlir.graft.Pass;
import mlir.graft.PatternSet;
import mlir.graft.Pipeline;
import mlir.graft.RunOptions;
import mlir.graft.TableGen;
import mlir.graft.ThreadPool;
import mlir.graft.dialects.Arith;
import mlir.graft.exec.Jit;

/** A web application that compiles and runs requests. It keeps what it can in static fields. */
public final class App implements IntUnaryOperator {
  private static final ThreadLocal<Boolean> IS_IMPATIENT = new ThreadLocal<>();
  private static final TableGen FILES =
      TableGen.read(Path.of(System.getProperty("graft.root"), "examples/tablegen/Bits.td"));
  private static final Dialect DIALECT =
      Dialect.builder("app")
          .dependsOn("arith")
          .op("twice", op -> op.operand("x", I64).result("y", I64).pure())
          .build();
  private static final PatternSet PATTERNS =
      PatternSet.builder()
          .add(
              "app.twice",
              (op, rewriter) ->
                  rewriter.replace(
                      op,
                      Arith.addi(rewriter.before(op), op.operand("x"), op.operand("x")).result()))
          .build();
  private static final Pass LOWER =
      Pass.builder("app-lower", "")
          .build((op, rewriter, options, verdict) -> PATTERNS.applyGreedily(op, rewriter));
  private static final Pass GIVE_UP =
      Pass.builder("app-give-up", "")
          .build(
              (op, rewriter, options, verdict) -> {
                if (IS_IMPATIENT.get()) {
                  Thread.currentThread().interrupt();
                }
              });
  private static final ThreadPool WORKERS = ThreadPool.of(2);
  private static final RunOptions OPTIONS =
      RunOptions.builder().cancellation(new Cancellation()).build();

  private final BlockingQueue<Context> idle = new ArrayBlockingQueue<>(4);

  /** Serves that many requests, stops, and says how many were cancelled. */
  @Override
  public int applyAsInt(int requests) {
    while (idle.remainingCapacity() > 0) {
      idle.add(Context.with(WORKERS, FILES, DIALECT, LOWER, GIVE_UP).release());
    }
    // Left to the collector.
    Context.with(DIALECT, LOWER).parseModule("module {".repeat(500) + "}".repeat(500));
    ExecutorService threads = newThreads();
    try {
      int cancelled = 0;
      for (Future<Boolean> served :
          threads.invokeAll(
              IntStream.range(0, requests)
                  .<Callable<Boolean>>mapToObj(number -> () -> serve(number))
                  .toList())) {
        cancelled += served.get() ? 0 : 1;
      }
      return cancelled;
    } catch (InterruptedException | ExecutionException e) {
      throw new AssertionError(e);
    } finally {
      threads.shutdown();
      idle.forEach(Context::close);
    }
  }

  /** Virtual ones, where the JDK has them. */
  private static ExecutorService newThreads() {
    try {
      return (ExecutorService)
          Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    } catch (ReflectiveOperationException e) {
      return Executors.newFixedThreadPool(8);
    }
  }

  private boolean serve(int number) throws InterruptedException {
    IS_IMPATIENT.set(number % 10 == 9);
    Context context = idle.take();
    try (Lease lease = context.lease();
        Module module = lease.context().parseModule(program(number))) {
      Pipeline.parse("app-give-up,func.func(app-lower,cse)").run(module, OPTIONS);
      try (Jit jit = Jit.compile(module)) {
        long result = jit.function("f").bind(LongBinaryOperator.class).applyAsLong(20, 2);
        if (result != 42 + number) {
          throw new AssertionError("request " + number + " gave " + result);
        }
      }
      return true;
    } catch (MlirException e) {
      if (e.code() != MlirException.Code.CANCELLED || !Thread.interrupted()) {
        throw e;
      }
      return false;
    } finally {
      idle.add(context);
    }
  }

  private static String program(int number) {
    return """
        func.func private @unused() { return }
        func.func @f(%%a: i64, %%b: i64) -> i64 {
          %%number = arith.constant %d : i64
          %%twice = "app.twice"(%%a) : (i64) -> i64
          %%sum = arith.addi %%twice, %%b : i64
          %%result = arith.addi %%sum, %%number : i64
          return %%result : i64
        }
        """
        .formatted(number);
  }
}
