// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A thread that prints a type or the like of a context, whichever thread holds that. */
public final class Visit {
  private static final ThreadLocal<@Nullable Visit> CURRENT = new ThreadLocal<>();

  private final Custody custody;
  private final long context;
  private final boolean isNested;
  private boolean hasLocked;

  private Visit(Custody custody, long context, boolean isNested) {
    this.custody = custody;
    this.context = context;
    this.isNested = isNested;
  }

  /** Runs a C function that any thread may call, and throws its error. */
  static void run(Custody custody, long context, long depth, LongSupplier work) {
    // The thread at work could be waiting for this one.
    ReentrantLock lock = custody.estate.work;
    boolean isNested =
        lock.isHeldByCurrentThread() || (lock.isLocked() && Threads.countCallbacks() > 0);
    Visit visit = new Visit(custody, context, isNested);
    Errors.check(Nesting.withRoomFor(depth, () -> visit.run(work)));
  }

  /** Whether this thread is visiting the context, whose diagnostics are then not its holder's. */
  public static boolean isOn(long context) {
    Visit visit = CURRENT.get();
    return visit != null && visit.context == context;
  }

  /** A visitor's printer wants to make something in the context: that waits for other work. */
  public static void prepareToCreate(long context) {
    Visit visit = CURRENT.get();
    if (visit != null && visit.context == context) {
      visit.exclude();
    }
  }

  private long run(LongSupplier work) {
    Visit outer = CURRENT.get();
    custody.estate.life.readLock().lock();
    try {
      if (custody.isClosed()) {
        throw custody.refusal();
      }
      CURRENT.set(this);
      return work.getAsLong();
    } finally {
      CURRENT.set(outer);
      if (hasLocked) {
        custody.estate.work.unlock();
      }
      custody.estate.life.readLock().unlock();
    }
  }

  @SuppressWarnings("LockNotBeforeTry") // It is held until the visit ends.
  private void exclude() {
    if (!hasLocked && !custody.estate.work.tryLock()) {
      if (isNested) {
        throw Scope.atWork();
      }
      custody.estate.work.lock();
    }
    hasLocked = true;
  }
}
