// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.*;
import static mlir.graft.Waiting.*;
import static org.junit.jupiter.api.Assertions.*;

import java.lang.ref.WeakReference;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import mlir.graft.analysis.Analyses;
import mlir.graft.analysis.DataFlow;
import mlir.graft.analysis.Lattice;
import mlir.graft.internal.Native;
import org.junit.jupiter.api.Test;

/** Any thread can close a context, and so does the collector. */
class ClosingTest {
  /** Set when a context's callback is no longer held. */
  private WeakReference<Object> captured = new WeakReference<>(null);

  private final Set<Thread> workers = ConcurrentHashMap.newKeySet();

  /** A context whose workers have run, with all that can refer back to it. */
  private Context used() {
    AtomicReference<Context> self = new AtomicReference<>();
    captured = new WeakReference<>(self);
    Context context =
        Context.with(
            unaryOp(op -> op.pure().verifier((each, verdict) -> assertNotNull(self.get()))),
            Pass.builder("closing-note", "")
                .build(
                    (op, rewriter, options, verdict) -> {
                      assertNotNull(self.get());
                      workers.add(Thread.currentThread());
                    }));
    self.set(context);
    context.onDiagnostic(diagnostic -> self.get());
    Module module = context.parseModule(loops(8));
    module.runPipeline("func.func(closing-note)");
    DataFlow.denseForward(
        Analyses.of(module.operation()),
        Lattice.of(false, Boolean::logicalOr),
        (op, fact) -> self.get() != null);
    workers.remove(Thread.currentThread());
    return context;
  }

  private void awaitFreed(long models) {
    collectUntil(
        () ->
            captured.get() == null
                && Native.countLiveModels() <= models
                && workers.stream().noneMatch(Thread::isAlive));
  }

  @Test
  void oneWhoseMakerHasEndedIsFreedAtOnce() throws Exception {
    long models = Native.countLiveModels();
    Context context = elsewhere(this::used);
    context.close();
    assertTrue(Native.countLiveModels() <= models);
    awaitFreed(models);
    assertFails(IllegalStateException.class, "closed", context::lease);
  }

  @Test
  void oneThatAnIdleThreadHoldsIsFreedAtOnce() throws Exception {
    long models = Native.countLiveModels();
    Context context = used();
    Module module = context.newModule();
    elsewhere(Executors.callable(context::close));
    assertTrue(Native.countLiveModels() <= models);
    assertFails(IllegalStateException.class, "the context is closed", module::verify);
    module.close();
    context.close();
    awaitFreed(models);
  }

  @Test
  void oneThatIsUnreachableIsFreedThoughItsCallbacksReferToIt() throws Exception {
    long models = Native.countLiveModels();
    used();
    awaitFreed(models);
    elsewhere(this::used);
    awaitFreed(models);
  }

  @Test
  void aViewKeepsItsContextAndTheCallbacks() {
    Operation op = only(used().parseModule(loops(1)), "t.op");
    System.gc();
    assertNotNull(captured.get());
    op.verify();
    op.context().close();
  }

  @Test
  void closingCancelsThePipelineAndFreesAfterIt() throws Exception {
    long models = Native.countLiveModels();
    CountDownLatch entered = new CountDownLatch(1);
    CountDownLatch closed = new CountDownLatch(1);
    AtomicReference<String> seen = new AtomicReference<>();
    Context context =
        Context.with(
                Pass.builder("closing-wait", "")
                    .build(
                        (op, rewriter, options, verdict) -> {
                          entered.countDown();
                          await(closed);
                          seen.set(op.name());
                        }))
            .release();
    Future<?> request =
        start(
            () -> {
              try (Lease lease = context.lease();
                  Module module = lease.context().newModule()) {
                return assertRefused(
                    MlirException.Code.CANCELLED, "", () -> module.runPipeline("closing-wait,cse"));
              }
            });
    await(entered);
    context.close();
    closed.countDown();
    request.get();
    assertEquals("builtin.module", seen.get());
    await(() -> Native.countLiveModels() <= models);
  }

  @Test
  void aThreadInTheMiddleOfAnyCallOnlyGetsAnException() throws Exception {
    long models = Native.countLiveModels();
    for (int round = 0; round < 40; round++) {
      CompletableFuture<Context> made = new CompletableFuture<>();
      Future<?> reader =
          start(
              () -> {
                Context context = Context.with(unaryOp(OpDefinition::pure));
                Module module = context.parseModule(loops(4));
                made.complete(context);
                return assertFails(
                    IllegalStateException.class,
                    "the context is closed",
                    () -> {
                      for (int i = 0; i < Integer.MAX_VALUE; i++) {
                        module.walk(
                            op -> op.operands().forEach(value -> assertNotNull(value.users())));
                        module.copy().close();
                      }
                    });
              });
      Context context = made.get();
      LockSupport.parkNanos(round * 50_000L);
      context.close();
      reader.get();
    }
    await(() -> Native.countLiveModels() <= models);
  }
}
