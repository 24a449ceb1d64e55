// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.*;
import static mlir.graft.Waiting.*;
import static org.junit.jupiter.api.Assertions.*;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A context moves between threads, and is held by one at a time. */
class LeaseTest {
  private final Context context = Context.with(unaryOp(OpDefinition::pure));
  private final Module module = context.parseModule(loops(1));

  @AfterEach
  void close() {
    context.close();
  }

  @Test
  void viewsMoveWithTheirContext() throws Exception {
    Operation op = only(module, "t.op");
    context.release();
    assertFails(IllegalStateException.class, "take a lease()", op::name);
    assertTrue(
        elsewhere(
            () -> {
              try (Lease lease = context.lease()) {
                assertSame(lease.context(), op.context());
                module.runPipeline("loop-invariant-code-motion");
                return isHoisted(module);
              }
            }));
    try (Lease lease = context.lease()) {
      assertSame(context, lease.context());
      assertFails(IllegalStateException.class, "passes have run", op::name);
      assertTrue(isHoisted(module));
    }
    assertFails(IllegalStateException.class, "take a lease()", module::verify);
  }

  @Test
  void aMakerThatHasNotReleasedIsNotWaitedFor() throws Exception {
    context.lease().close();
    module.verify();
    elsewhere(() -> assertFails(IllegalStateException.class, "must release()", context::lease));
  }

  @Test
  void aThreadThatHasEndedHoldsNothing() throws Exception {
    try (Context orphan = elsewhere(Context::with)) {
      assertNotNull(elsewhere(orphan::lease));
      try (Lease lease = orphan.lease()) {
        assertEquals(32, lease.context().parseType("i32").width());
      }
    }
  }

  @Test
  void onlyTheOutermostLeaseGivesItBackAndOnlyOnce() throws Exception {
    Lease outer = context.release().lease();
    context.lease().close();
    module.verify();
    elsewhere(
        () -> assertFails(IllegalStateException.class, "belongs to the thread", outer::close));
    outer.close();
    try (Lease next = context.lease()) {
      outer.close();
      next.context().newModule().verify();
    }
  }

  @Test
  void aWaitEndsWithTheTimeAnInterruptOrTheContext() throws Exception {
    try (Lease lease = context.release().lease()) {
      assertEquals(Optional.empty(), elsewhere(() -> context.tryLease(Duration.ofMillis(5))));
      assertTrue(
          elsewhere(
              () -> {
                Thread.currentThread().interrupt();
                assertRefused(MlirException.Code.CANCELLED, "interrupted", context::lease);
                return Thread.interrupted();
              }));
      Future<?> waiter =
          start(() -> assertFails(IllegalStateException.class, "closed", context::lease));
      lease.context().close();
      waiter.get();
    }
  }

  @Test
  void manyThreadsTakeTurns() throws Exception {
    Module shared = context.newModule();
    Type i32 = Type.integer(context, 32);
    context.release();
    List<Future<?>> threads = new ArrayList<>();
    for (int thread = 0; thread < 8; thread++) {
      threads.add(
          start(
              () -> {
                for (int i = 0; i < 100; i++) {
                  try (Lease lease = context.lease()) {
                    assertSame(context, lease.context());
                    shared
                        .rewriter()
                        .atEnd(shared.body())
                        .constant(i32, shared.body().operations().size());
                  }
                }
                return null;
              }));
    }
    for (Future<?> thread : threads) {
      thread.get();
    }
    context.lease();
    assertEquals(
        IntStream.range(0, 800).boxed().toList(),
        shared.body().operations().stream()
            .map(op -> (int) op.result().constantInt().getAsLong())
            .toList());
  }

  @Test
  void aCallbackCannotPassItsContextOn() {
    AtomicReference<Consumer<Operation>> misuse = new AtomicReference<>();
    context.load(
        Pass.builder("lease-misuse", "")
            .build((op, rewriter, options, verdict) -> misuse.get().accept(op)));
    misuse.set(op -> context.release());
    assertFails(IllegalStateException.class, "at work", () -> module.runPipeline("lease-misuse"));
    misuse.set(op -> op.context().lease());
    assertFails(
        IllegalStateException.class, "only borrows", () -> module.runPipeline("lease-misuse"));
  }

  @Test
  void contextsShareAPoolThatEndsWithTheLastOfThem() {
    Set<Thread> seen = ConcurrentHashMap.newKeySet();
    Pass pass =
        Pass.builder("note-thread", "")
            .build((op, rewriter, options, verdict) -> seen.add(Thread.currentThread()));
    ThreadPool workers = ThreadPool.of(3);
    assertEquals(3, workers.size());
    List<Context> contexts =
        Stream.generate(() -> Context.with(workers, unaryOp(OpDefinition::pure), pass))
            .limit(10)
            .toList();
    contexts.forEach(each -> each.parseModule(loops(8)).runPipeline("func.func(note-thread)"));
    assertTrue(seen.size() <= 3 && !seen.contains(Thread.currentThread()), seen::toString);
    contexts.forEach(Context::close);
    await(() -> seen.stream().noneMatch(Thread::isAlive));
    assertRefused(MlirException.Code.INVALID_ARGUMENT, "got -1", () -> ThreadPool.of(-1));
  }
}
