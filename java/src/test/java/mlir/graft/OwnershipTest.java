// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.isHoisted;
import static mlir.graft.Fixtures.loops;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static mlir.graft.Fixtures.parentName;
import static mlir.graft.Fixtures.unaryOp;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import mlir.graft.internal.Native;
import org.junit.jupiter.api.Test;

/**
 * A model lives exactly as long as a context needs it. Destroying one twice would count below 0.
 */
class OwnershipTest {
  private final long modelsBefore = Native.countLiveModels();

  private long liveModels() {
    return Native.countLiveModels() - modelsBefore;
  }

  @Test
  void aModelIsDestroyedOnceWithItsContext() {
    Dialect dialect = unaryOp(op -> op.speculatableIf(unused -> true));
    assertEquals(0, liveModels());
    Context context = Context.with(dialect);
    assertEquals(2, liveModels(), "the op's model and the diagnostic handler");
    context.close();
    context.close();
    assertEquals(0, liveModels());
  }

  @Test
  void aRefusedDefinitionDestroysItsModels() {
    assertThrows(
        MlirException.class,
        () ->
            oneOp(
                op ->
                    op.speculatableIf(unused -> true)
                        .operand("x", TypeConstraint.predicate("anything", unused -> true))
                        .operand("x", I32)));
    assertEquals(0, liveModels());
  }

  @Test
  void aRefusedExtensionDestroysItsModels() {
    try (Context context = Context.with()) {
      long withContext = liveModels();
      Extension extension =
          Extension.builder().op("arith.addi", op -> op.speculatableIf(unused -> true)).build();
      assertThrows(MlirException.class, () -> context.apply(extension));
      assertEquals(withContext, liveModels());
    }
  }

  @Test
  void aRefusedContextDestroysItsModels() {
    Dialect dialect =
        Dialect.builder("t")
            .dependsOn("absent")
            .op("op", op -> op.speculatableIf(unused -> true))
            .build();
    assertFails(MlirException.class, "absent", () -> Context.with(dialect));
    assertEquals(0, liveModels());
  }

  @Test
  void aContextKeepsItsCallbacksFromTheCollectorUntilItCloses() {
    AtomicReference<WeakReference<Object>> captured = new AtomicReference<>();
    try (Context context = Context.with(capturing(captured));
        Module module = context.parseModule(loops(1))) {
      System.gc();
      assertNotNull(captured.get().get());
      assertTrue(Speculation.isSpeculatable(only(module, "t.op")));
    }
    System.gc();
    assertNull(captured.get().get());
  }

  @Test
  void oneDefinitionServesTwoContextsOnTwoThreads() throws Exception {
    Dialect dialect = unaryOp(op -> op.noMemoryEffect().speculatableIf(unused -> true));
    CyclicBarrier together = new CyclicBarrier(2);
    Callable<Boolean> hoist =
        () -> {
          together.await();
          try (Context context = Context.with(dialect);
              Module module = context.parseModule(loops(1))) {
            module.runPipeline("loop-invariant-code-motion");
            return isHoisted(module);
          }
        };
    ExecutorService threads = Executors.newFixedThreadPool(2);
    try {
      for (Future<Boolean> hoisted : threads.invokeAll(List.of(hoist, hoist))) {
        assertTrue(hoisted.get());
      }
    } finally {
      threads.shutdown();
    }
    assertEquals(0, liveModels());
  }

  @Test
  void contextsComeAndGoUnderConstantCollection() throws InterruptedException {
    AtomicBoolean done = new AtomicBoolean();
    Thread collector =
        new Thread(
            () -> {
              while (!done.get()) {
                System.gc();
                LockSupport.parkNanos(5_000_000);
              }
            });
    collector.start();
    try {
      for (int i = 0; i < 100; i++) {
        try (Context context = Context.with(capturing(new AtomicReference<>()))) {
          Module module = context.parseModule(loops(4));
          Operation kept = all(module, "t.op").get(0);
          module.runPipeline("func.func(loop-invariant-code-motion)");
          assertThrows(IllegalStateException.class, kept::name);
          assertTrue(
              all(module, "t.op").stream().allMatch(op -> parentName(op).equals("func.func")));
        }
      }
    } finally {
      done.set(true);
      collector.join();
    }
    assertEquals(0, liveModels());
    assertTrue(
        Thread.getAllStackTraces().keySet().stream()
            .noneMatch(thread -> thread.getName().equals("mlir-worker")));
  }

  private static Dialect capturing(AtomicReference<WeakReference<Object>> captured) {
    AtomicBoolean answer = new AtomicBoolean(true);
    captured.set(new WeakReference<>(answer));
    return unaryOp(op -> op.noMemoryEffect().speculatableIf(unused -> answer.get()));
  }
}
