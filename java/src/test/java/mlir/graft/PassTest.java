// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.loops;
import static mlir.graft.Fixtures.unaryOp;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** A pass's name is taken for good, so each test has its own. */
class PassTest {
  private static final Dialect DIALECT = unaryOp(op -> {});

  @Test
  void aPipelineNamesAPassWithOptions() {
    Pass pass =
        Pass.builder("t-tag", "Tags functions")
            .anchor("func.func")
            .dependsOn("ub")
            .option("tag", "The name of the tag", "t.plain")
            .build(
                (function, rewriter, options, verdict) -> {
                  rewriter.setAttribute(
                      function, options.get("tag"), Attribute.unit(function.context()));
                  rewriter
                      .atStart(function.region(0).entryBlock())
                      .op("ub.poison")
                      .results(Type.index(function.context()))
                      .build();
                });
    try (Context context = Context.with(DIALECT, pass);
        Context again = Context.with(pass);
        Module module = context.parseModule(loops(4))) {
      module.runPipeline("func.func(t-tag,t-tag{tag=t.chosen})");
      assertTrue(
          all(module, "func.func").stream()
              .allMatch(op -> op.hasAttribute("t.plain") && op.hasAttribute("t.chosen")));
      assertEquals(8, all(module, "ub.poison").size());
      assertRefused(
          MlirException.Code.INVALID_ARGUMENT,
          "t-tag",
          () -> again.newModule().runPipeline("func.func(t-tag{absent=1})"));
    }
  }

  @Test
  void aPassAppliesPatternsAndKeepsItsOp() {
    PatternSet bypass =
        PatternSet.builder()
            .add("t.op", (op, rewriter) -> rewriter.replace(op, op.operands()))
            .build();
    Pass pass =
        Pass.builder("t-bypass", "")
            .build(
                (op, rewriter, options, verdict) -> {
                  Operation before = op.findAll("t.op").get(0);
                  bypass.applyGreedily(op, rewriter);
                  assertFails(IllegalStateException.class, "patterns have run", before::name);
                  assertEquals(List.of(), op.findAll("t.op"));
                  assertFails(
                      IllegalArgumentException.class, "must stay", () -> rewriter.erase(op));
                });
    try (Context context = Context.with(DIALECT, pass);
        Module module = context.parseModule(loops(4))) {
      module.runPipeline("func.func(t-bypass)");
      assertEquals(List.of(), all(module, "t.op"));
    }
  }

  @Test
  void aPassRejectsOrThrows() {
    RuntimeException boom = new ArithmeticException();
    PatternSet throwing =
        PatternSet.builder()
            .add(
                "t.op",
                (op, rewriter) -> {
                  throw boom;
                })
            .build();
    Pass rejects =
        Pass.builder("t-reject", "")
            .build((op, rewriter, options, verdict) -> verdict.reject("is not wanted"));
    Pass fails =
        Pass.builder("t-throw", "")
            .build((op, rewriter, options, verdict) -> throwing.applyGreedily(op, rewriter));
    try (Context context = Context.with(DIALECT, rejects, fails);
        Module module = context.parseModule(loops(4))) {
      assertInvalid(
          "'func.func' op is not wanted", () -> module.runPipeline("func.func(t-reject)"));
      assertSame(
          boom,
          assertThrows(ArithmeticException.class, () -> module.runPipeline("func.func(t-throw)")));
    }
  }

  @Test
  void aTakenNameIsRefused() {
    assertRefused(
        MlirException.Code.ALREADY_EXISTS,
        "cse",
        () -> Context.with(Pass.builder("cse", "").build((op, rewriter, options, verdict) -> {})));
  }

  @Test
  void aPassNamedLikeAFlagOfTheToolIsRefused() {
    for (String flag : List.of("split-input-file", "mlir-timing", "help")) {
      assertRefused(
          MlirException.Code.ALREADY_EXISTS,
          flag,
          () -> Context.with(Pass.builder(flag, "").build((op, rewriter, options, verdict) -> {})));
    }
  }

  @Test
  void aPassOnOneFunctionCannotTouchAnother() {
    AtomicInteger runs = new AtomicInteger();
    Pass pass =
        Pass.builder("t-meddle", "")
            .build(
                (function, rewriter, options, verdict) -> {
                  Operation sibling =
                      function.block().orElseThrow().operations().stream()
                          .filter(op -> !op.equals(function))
                          .findAny()
                          .orElseThrow();
                  Operation theirs = sibling.findAll("t.op").get(0);
                  Operation ours = function.findAll("t.op").get(0);
                  List<Executable> changes =
                      List.of(
                          () ->
                              rewriter.setAttribute(
                                  sibling, "t.seen", Attribute.unit(function.context())),
                          () ->
                              Symbols.setVisibility(sibling, rewriter, Symbols.Visibility.PRIVATE),
                          () -> rewriter.erase(sibling),
                          () -> rewriter.before(theirs),
                          () -> rewriter.moveOp(theirs, rewriter.before(ours)),
                          () -> rewriter.moveRegion(sibling.region(0), function.region(0)),
                          () -> rewriter.replaceAllUses(theirs.result(), ours.result()),
                          () -> PatternSet.builder().build().applyGreedily(sibling, rewriter));
                  changes.forEach(
                      change -> assertFails(IllegalArgumentException.class, "outside", change));
                  // A use is a change to the value that is used.
                  assertFails(
                      MlirException.class,
                      "outside",
                      () -> rewriter.setOperand(ours, 0, theirs.result()));
                  assertFails(
                      MlirException.class,
                      "outside",
                      () -> rewriter.before(ours).op("t.op").operands(theirs.result()).build());
                  runs.incrementAndGet();
                });
    try (Context context = Context.with(DIALECT, pass);
        Module module = context.parseModule(loops(2))) {
      String before = module.toString();
      module.runPipeline("func.func(t-meddle)");
      assertEquals(2, runs.get());
      assertEquals(before, module.toString());
    }
  }

  @Test
  void aFailureOnOneThreadFailsNoRunOnAnother() {
    RuntimeException boom = new ArithmeticException();
    CompletableFuture<Boolean> started = new CompletableFuture<>();
    CompletableFuture<Boolean> failed = new CompletableFuture<>();
    Pass pass =
        Pass.builder("t-overlap", "")
            .option("role", "", "waits")
            .build(
                (op, rewriter, options, verdict) -> {
                  if (options.get("role").equals("throws")) {
                    throw boom;
                  }
                  started.complete(true);
                  failed.orTimeout(1, TimeUnit.MINUTES).join();
                });
    CompletableFuture<Void> other =
        CompletableFuture.runAsync(
            () -> {
              try (Context context = Context.with(DIALECT, pass)) {
                context.parseModule(loops(2)).runPipeline("t-overlap,cse");
              }
            },
            task -> new Thread(task).start());
    try (Context context = Context.with(DIALECT, pass);
        Module module = context.parseModule(loops(4))) {
      started.orTimeout(1, TimeUnit.MINUTES).join();
      assertSame(
          boom,
          assertThrows(
              ArithmeticException.class,
              () -> module.runPipeline("func.func(t-overlap{role=throws})")));
      failed.complete(true);
      other.join();
      // Nor do the workers' failures wait for the next run in their own context.
      module.runPipeline("func.func(t-overlap)");
    }
  }

  @Test
  void passesAreRegisteredWhileOtherThreadsRunPipelines() {
    AtomicInteger runs = new AtomicInteger();
    IntFunction<Runnable> work =
        thread ->
            () -> {
              for (int i = 0; i < 25; i++) {
                String name = "t-race-" + thread + "-" + i;
                Pass pass =
                    Pass.builder(name, "")
                        .build((op, rewriter, options, verdict) -> runs.incrementAndGet());
                try (Context context = Context.with(pass)) {
                  context.newModule().runPipeline("cse," + name);
                }
              }
            };
    IntStream.range(0, 4)
        .mapToObj(
            thread ->
                CompletableFuture.runAsync(work.apply(thread), task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
    assertEquals(100, runs.get());
  }
}
