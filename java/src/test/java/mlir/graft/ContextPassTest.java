// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.*;
import static mlir.graft.Waiting.*;
import static org.junit.jupiter.api.Assertions.*;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import mlir.graft.internal.Native;
import org.junit.jupiter.api.Test;

/** Passes belong to the contexts that are given them. */
class ContextPassTest {
  private final List<String> ran = Collections.synchronizedList(new ArrayList<>());

  private Pass noting(String name, String note) {
    return Pass.builder(name, "").build((op, rewriter, options, verdict) -> ran.add(note));
  }

  @Test
  void oneNameMeansEachContextsOwn() {
    try (Context first = Context.with(noting("own-bind", "first"));
        Context second = Context.with(noting("own-bind", "second"));
        Context third = Context.with()) {
      Pipeline pipeline = Pipeline.parse("own-bind");
      pipeline.run(second.newModule());
      pipeline.run(first.newModule());
      assertRefused(
          MlirException.Code.INVALID_ARGUMENT,
          "this context has no pass 'own-bind'",
          () -> pipeline.run(third.newModule()));
      third.load(noting("own-bind", "third"));
      third
          .parseModule("func.func @f() { return }")
          .runPipeline("inline{default-pipeline=own-bind}");
      assertEquals(List.of("second", "first", "third"), ran.stream().distinct().toList());
      assertRefused(
          MlirException.Code.ALREADY_EXISTS,
          "has that name",
          () -> third.load(noting("own-bind", "fourth")));
    }
  }

  @Test
  void aNewNameDoesNotWaitForAnotherContextsPass() {
    Callable<Boolean> newcomer =
        () -> {
          try (Context context = Context.with(noting("own-newcomer", "new"))) {
            context.newModule().runPipeline("cse,own-newcomer");
            return true;
          }
        };
    Pass waiting =
        Pass.builder("own-waiting", "")
            .build(
                (op, rewriter, options, verdict) -> assertDoesNotThrow(() -> elsewhere(newcomer)));
    try (Context context = Context.with(waiting)) {
      context.parseModule("module {} module {}").runPipeline("builtin.module(own-waiting)");
    }
    assertEquals(List.of("new", "new"), ran);
  }

  @Test
  void aClosedContextsPassIsFreed() {
    long models = Native.countLiveModels();
    List<Pass> passes = new ArrayList<>(List.of(noting("own-freed", "")));
    WeakReference<Pass> weak = new WeakReference<>(passes.get(0));
    Context context = Context.with(passes.remove(0));
    System.gc();
    context.newModule().runPipeline("own-freed");
    context.close();
    assertTrue(Native.countLiveModels() <= models);
    collectUntil(() -> weak.get() == null);
    assertFails(IllegalStateException.class, "closed", context::newModule);
  }

  @Test
  @SuppressWarnings("deprecation")
  void theFormerMethodStillFindsAnotherContextsPass() {
    Pass pass = noting("own-former", "given once");
    Context.with(pass).close();
    try (Context plain = Context.with();
        Context own = Context.with(noting("own-former", "own"))) {
      plain.newModule().run("cse,own-former");
      own.newModule().run("own-former");
      assertEquals(List.of("given once", "own"), ran);
    } finally {
      Reference.reachabilityFence(pass);
    }
  }
}
