// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.exec.Compiled.compile;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntUnaryOperator;
import mlir.graft.internal.Native;
import org.junit.jupiter.api.Test;

/** A module holds one model for its host function, so that count tells when it is freed. */
class JitLifetimeTest {
  private static final String SOURCE =
      """
      func.func private @host()
      func.func @next(%x: i32) -> i32 {
        call @host() : () -> ()
        %one = arith.constant 1 : i32
        %y = arith.addi %x, %one : i32
        return %y : i32
      }
      """;

  private static Jit with(Runnable host) {
    return compile(SOURCE, JitOptions.builder().hostFunction("host", Runnable.class, host));
  }

  /** Other tests may have left garbage that holds models. */
  private static long settledModels() throws InterruptedException {
    long before;
    long after = Native.countLiveModels();
    do {
      before = after;
      System.gc();
      Thread.sleep(50);
      after = Native.countLiveModels();
    } while (after != before);
    return after;
  }

  @Test
  void aCallUnderWayOutlastsClosing() throws Exception {
    long models = settledModels();
    Semaphore entered = new Semaphore(0);
    Semaphore closed = new Semaphore(0);
    Jit jit =
        with(
            () -> {
              entered.release();
              closed.acquireUninterruptibly();
            });
    JitFunction next = jit.function("next");
    CompletableFuture<Object> call = CompletableFuture.supplyAsync(() -> next.call(1));
    entered.acquire();
    jit.close();
    jit.close();
    assertFails(IllegalStateException.class, "closed", () -> next.call(1));
    assertFails(IllegalStateException.class, "closed", () -> jit.function("next"));
    assertEquals(models + 1, Native.countLiveModels());
    closed.release();
    assertEquals(2, call.get());
    assertEquals(models, Native.countLiveModels());
  }

  @Test
  void threadsCallUntilOneCloses() throws Exception {
    long models = settledModels();
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      for (int round = 0; round < 5; round++) {
        CountDownLatch calls = new CountDownLatch(2000);
        Jit jit = with(calls::countDown);
        IntUnaryOperator next = jit.function("next").bind(IntUnaryOperator.class);
        List<Future<?>> callers = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
          callers.add(
              threads.submit(
                  () -> assertFails(IllegalStateException.class, "closed", () -> countUp(next))));
        }
        calls.await();
        jit.close();
        for (Future<?> caller : callers) {
          caller.get();
        }
        assertEquals(models, Native.countLiveModels());
      }
    } finally {
      threads.shutdown();
    }
  }

  private static void countUp(IntUnaryOperator next) {
    for (int i = 0; ; i++) {
      assertEquals(i + 1, next.applyAsInt(i));
    }
  }

  @Test
  void codeIsFreedOnceUnreachableEvenIfItsHostRefersToIt() throws Exception {
    long models = settledModels();
    callAfterCollecting(models);
    for (int i = 0; i < 100 && Native.countLiveModels() > models; i++) {
      settledModels();
    }
    assertEquals(models, Native.countLiveModels());
  }

  private static void callAfterCollecting(long models) throws InterruptedException {
    IntUnaryOperator next = selfReferring();
    assertEquals(models + 1, settledModels());
    assertEquals(2, next.applyAsInt(1));
  }

  private static IntUnaryOperator selfReferring() {
    AtomicReference<Jit> self = new AtomicReference<>();
    self.set(with(() -> self.get().function("next")));
    return self.get().function("next").bind(IntUnaryOperator.class);
  }
}
