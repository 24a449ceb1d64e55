// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.execute;
import static mlir.graft.Fixtures.stockOpt;
import static mlir.graft.MlirException.Code.CANCELLED;
import static mlir.graft.MlirException.Code.INPUT_OUTPUT;
import static mlir.graft.MlirException.Code.TIMED_OUT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunOptionsTest {
  private static final String PROGRAM =
      """
      func.func @f(%x: i32) -> i32 {
        %unused = arith.addi %x, %x : i32
        return %x : i32
      }
      """;

  private static final Pipeline STOCK = Pipeline.parse("cse,canonicalize");

  private final Context context = Context.with();
  private final Module module = context.parseModule(PROGRAM);
  private final List<String> log = new ArrayList<>();

  @TempDir Path folder;

  @AfterEach
  void close() {
    context.close();
  }

  private static Pipeline around(Runnable body) {
    Pass pass = Pass.builder("mine", "").build((op, rewriter, options, verdict) -> body.run());
    return Pipeline.builder().add(pass).add("cse").build();
  }

  private static void spin() {
    while (true) {
      Cancellation.checkInterruption();
      Thread.onSpinWait();
    }
  }

  @Test
  void observersSeeEachPass() {
    List<PassEvent> events = new ArrayList<>();
    STOCK.run(
        module,
        RunOptions.builder()
            .beforePass((event, op) -> log.add(event.pass() + op.findAll("arith.addi").size()))
            .afterPass((event, op) -> events.add(event))
            .build());
    assertEquals(List.of("cse1", "canonicalize0"), log);
    assertEquals(List.of("cse", "canonicalize"), events.stream().map(PassEvent::pass).toList());
    assertFalse(events.get(0).hasFailed() || events.get(0).duration().isZero());
  }

  @Test
  void anObserverStopsTheRunAndKeepsNothing() {
    RuntimeException failure = new IllegalStateException();
    AtomicReference<Operation> kept = new AtomicReference<>();
    RunOptions options =
        RunOptions.builder()
            .beforePass(
                (event, op) -> {
                  kept.set(op);
                  throw failure;
                })
            .build();
    assertSame(failure, assertThrows(RuntimeException.class, () -> STOCK.run(module, options)));
    assertContains("arith.addi", module.print());
    assertFails(IllegalStateException.class, "kept past", kept.get()::name);
  }

  @Test
  void dumpsAndTimingGoToAppendables() throws Exception {
    StringBuilder changes = new StringBuilder();
    StringBuilder before = new StringBuilder();
    StringBuilder failures = new StringBuilder();
    StringBuilder timing = new StringBuilder();
    STOCK.run(
        module,
        RunOptions.builder()
            .dump(DumpTime.AFTER_CHANGE, changes)
            .dump(DumpTime.BEFORE, "cse", before)
            .dump(DumpTime.AFTER_FAILURE, failures)
            .timingReport(timing)
            .build());
    assertContains(stockOpt(folder, PROGRAM, "--cse"), changes.toString());
    assertContains(stockOpt(folder, PROGRAM), before.toString());
    assertFalse((changes + " " + before).contains("canonicalize"));
    assertEquals("", failures.toString());
    assertContains("Canonicalizer", timing.toString());
  }

  @Test
  void aStreamThatFailsStopsTheRun() throws IOException {
    Writer closed = Writer.nullWriter();
    closed.close();
    RunOptions options = RunOptions.builder().dump(DumpTime.BEFORE, closed).build();
    assertThrows(UncheckedIOException.class, () -> STOCK.run(module, options));
    assertContains("arith.addi", module.print());
  }

  @Test
  void mlirOptRunsTheReproducer() throws Exception {
    Path file = folder.resolve("crash.mlir");
    RunOptions options =
        RunOptions.builder()
            .reproducer(file)
            .afterPass((event, op) -> log.add(event.pass() + " " + event.hasFailed()))
            .build();
    Pipeline failing = Pipeline.parse("transform-interpreter");
    Pipeline.parse("cse").run(module, options);
    assertFalse(Files.exists(file));
    assertInvalid("__transform_main", () -> failing.run(module, options));
    assertEquals(List.of("cse false", "transform-interpreter true"), log);

    String tool = System.getProperty("graft.llvm.bin") + "/mlir-opt";
    assertContains(
        "__transform_main", execute(List.of(tool, "--run-reproducer", file.toString())).output());
    assertRefused(INPUT_OUTPUT, "crash.mlir", () -> STOCK.run(module, options));
  }

  @Test
  void aCancelledRunStopsBeforeItsNextPass() {
    Cancellation cancellation = new Cancellation();
    RunOptions options = RunOptions.builder().cancellation(cancellation).build();
    assertFalse(cancellation.isCancelled());
    assertRefused(CANCELLED, "", () -> around(cancellation::cancel).run(module, options));
    assertTrue(cancellation.isCancelled());
    assertContains("arith.addi", module.print());

    Cancellation.checkInterruption();
    STOCK.run(module);
    assertFalse(module.print().contains("arith.addi"));
  }

  @Test
  void anotherThreadCancelsACallback() {
    Cancellation cancellation = new Cancellation();
    Pipeline endless =
        around(
            () -> {
              new Thread(cancellation::cancel).start();
              spin();
            });
    RunOptions options = RunOptions.builder().cancellation(cancellation).build();
    assertEquals(
        Optional.of("mine"),
        assertRefused(CANCELLED, "", () -> endless.run(module, options)).pass());
  }

  @Test
  void aRunTimesOut() {
    RunOptions brief = RunOptions.builder().timeout(Duration.ofMillis(20)).build();
    assertRefused(TIMED_OUT, "", () -> around(RunOptionsTest::spin).run(module, brief));
    RunOptions past = RunOptions.builder().timeout(Duration.ofSeconds(Long.MIN_VALUE)).build();
    assertRefused(TIMED_OUT, "", () -> STOCK.run(module, past));
    assertContains("arith.addi", module.print());

    STOCK.run(module, RunOptions.builder().timeout(Duration.ofSeconds(Long.MAX_VALUE)).build());
    assertFalse(module.print().contains("arith.addi"));
  }
}
