// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import mlir.graft.MlirException;

/**
 * How deep one module, or the types and attributes of one context, are nested, and the stack for
 * that. MLIR recurses once or more for each level.
 */
public final class Nesting {
  /** MLIR's own threads have room for several times this. */
  public static final int LIMIT = 1024;

  /** Up to here any caller's stack is enough, also with Java callbacks at each level. */
  public static final int SHALLOW = 32;

  /** The depth of bytecode that has not been read. */
  public static final long UNKNOWN = 1 << 20;

  private static final long BYTES_FOR_LEVEL = 12 << 10;

  /** The JVM's guard pages, and the room that it wants before it enters a callback. */
  private static final long BYTES_IN_RESERVE = 192 << 10;

  /** It is only reserved. */
  private static final long STACK_BYTES = 512L << 20;

  /** A thread serves a run of calls, and ends soon after it. */
  private static final Executor LARGE_STACKS =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          200,
          TimeUnit.MILLISECONDS,
          new SynchronousQueue<>(),
          task -> Threads.daemon("mlir-deep", STACK_BYTES, task));

  private volatile long levels;

  public static void check(long depth) {
    if (depth > LIMIT) {
      throw Errors.of(
          MlirException.Code.INVALID_ARGUMENT,
          "the IR is nested more than " + LIMIT + " levels deep");
    }
  }

  public long levels() {
    return levels;
  }

  public void set(long depth) {
    levels = depth;
  }

  public void raise(long depth) {
    if (depth > levels) {
      levels = depth;
    }
  }

  /** Runs native work here if the stack has room for that depth, and elsewhere if not. */
  public static long withRoomFor(long depth, LongSupplier work) {
    return depth <= SHALLOW
            || depth * BYTES_FOR_LEVEL + BYTES_IN_RESERVE <= Native.graftGetRemainingStack()
        ? work.getAsLong()
        : withLargeStack(work);
  }

  /** Runs native work on a thread with room to spare, and waits for it. */
  public static long withLargeStack(LongSupplier work) {
    ClassLoader callers = Thread.currentThread().getContextClassLoader();
    try {
      // The work cannot be stopped, so this waits through interrupts.
      return CompletableFuture.supplyAsync(() -> withLoader(callers, work), LARGE_STACKS).join();
    } catch (CompletionException e) {
      Errors.throwIfPresent(e.getCause());
      throw e;
    }
  }

  private static long withLoader(ClassLoader loader, LongSupplier work) {
    Thread.currentThread().setContextClassLoader(loader);
    try {
      return work.getAsLong();
    } finally {
      Thread.currentThread().setContextClassLoader(null);
    }
  }
}
