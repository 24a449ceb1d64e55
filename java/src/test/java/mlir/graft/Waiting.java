// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** For tests with several threads. A wait that fails does so after a minute. */
public final class Waiting {
  private Waiting() {}

  /** Starts a thread of its own for the task. */
  static <T> FutureTask<T> start(Callable<T> task) {
    FutureTask<T> future = new FutureTask<>(task);
    new Thread(future).start();
    return future;
  }

  /** Runs the task on a thread that has ended when this returns. */
  static <T> T elsewhere(Callable<T> task) throws Exception {
    FutureTask<T> future = new FutureTask<>(task);
    Thread thread = new Thread(future);
    thread.start();
    thread.join(60_000);
    return future.get(0, SECONDS);
  }

  static void await(CountDownLatch latch) {
    await(() -> latch.getCount() == 0);
  }

  /** It waits through interrupts. */
  static void await(BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > SECONDS.toNanos(60)) {
        throw new AssertionError("it has not happened within a minute");
      }
      LockSupport.parkNanos(2_000_000);
    }
  }

  /** Collects garbage until the condition holds. */
  public static void collectUntil(BooleanSupplier condition) {
    await(
        () -> {
          System.gc();
          return condition.getAsBoolean();
        });
  }

  /** A number of this process's from the kernel: {@code Threads}, or {@code VmRSS} in KiB. */
  public static long status(String field) {
    try (Stream<String> lines = Files.lines(Path.of("/proc/self/status"))) {
      return lines
          .filter(line -> line.startsWith(field + ":"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
