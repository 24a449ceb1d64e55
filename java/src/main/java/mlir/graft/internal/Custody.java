// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import java.lang.ref.Cleaner;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import mlir.graft.MlirException;
import org.jspecify.annotations.Nullable;

/** Which thread holds one context, and how that changes until it is closed. */
public final class Custody {
  static final String CLOSED = "the context is closed";

  /** How soon it is noticed that a thread has ended with a lease. */
  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  public final Estate estate = new Estate();

  /** Null once it is released or closed. */
  volatile @Nullable Thread holder;

  private final ReentrantLock lock = new ReentrantLock(true);
  private final Condition hasChanged = lock.newCondition();
  private final Cleaner.Cleanable cleanable;

  /** Counts the holders. The maker's is 0. */
  private long tenure;

  private volatile boolean isClosed;
  private volatile @Nullable Stop run;

  /** This thread holds it. The estate is freed once this object is unreachable. */
  public Custody() {
    hand(Thread.currentThread());
    Estate natives = estate;
    cleanable = Cleanup.CLEANER.register(this, () -> Cleanup.retire(natives));
  }

  public boolean isClosed() {
    return isClosed;
  }

  public boolean isHeldHere() {
    return holder == Thread.currentThread();
  }

  /** Why this thread may not use the context. */
  IllegalStateException refusal() {
    Thread other = holder;
    if (isClosed) {
      return new IllegalStateException(CLOSED);
    }
    return new IllegalStateException(
        other == null
            ? "no thread holds the context; take a lease() first"
            : "this belongs to the thread \""
                + other.getName()
                + "\"; another needs a lease() of the context, and a callback may use only what it"
                + " is given");
  }

  /**
   * Waits until this thread, which does not hold the context, does.
   *
   * @return what {@link #isIn} takes, or 0 if the time has run out
   */
  public long take(long nanoseconds) {
    long taken;
    long start = System.nanoTime();
    lock.lock();
    try {
      for (long left = nanoseconds; isTaken(); left = nanoseconds - (System.nanoTime() - start)) {
        if (left <= 0) {
          return 0;
        }
        hasChanged.awaitNanos(Math.min(left, PATIENCE_NANOS));
      }
      hand(Thread.currentThread());
      taken = ++tenure;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Errors.of(MlirException.Code.CANCELLED, "the wait for the context was interrupted");
    } finally {
      lock.unlock();
    }
    return taken;
  }

  /** Whether the thread that {@link #take} has given this number still holds the context. */
  public boolean isIn(long taken) {
    lock.lock();
    try {
      return holder != null && tenure == taken;
    } finally {
      lock.unlock();
    }
  }

  /** For the holder. */
  public void release() {
    lock.lock();
    try {
      if (isHeldHere()) {
        hand(null);
        hasChanged.signalAll();
      }
    } finally {
      lock.unlock();
    }
  }

  /** Names the run of a pipeline that closing is to cancel. */
  public void setRun(@Nullable Stop stop) {
    run = stop;
    if (stop != null && isClosed) {
      stop.cancel();
    }
  }

  /**
   * For any thread. The estate is freed now, or as soon as it is no longer in use.
   *
   * @param last runs after that
   */
  public void close(Runnable last) {
    boolean isBusy = estate.work.isLocked() || estate.life.getReadHoldCount() != 0;
    if (!isClosed
        && isBusy
        && (estate.work.isHeldByCurrentThread() || Threads.countCallbacks() > 0)) {
      throw Scope.atWork();
    }
    lock.lock();
    try {
      if (isClosed) {
        return;
      }
      isClosed = true;
      if (isHeldHere()) {
        estate.setUser(null);
      }
      holder = null;
      hasChanged.signalAll();
    } finally {
      lock.unlock();
    }
    Stop running = run;
    if (running != null) {
      running.cancel();
    }
    estate.setEpilogue(last);
    cleanable.clean();
  }

  private void hand(@Nullable Thread thread) {
    estate.setUser(thread);
    holder = thread;
  }

  private boolean isTaken() {
    if (isClosed) {
      throw new IllegalStateException(CLOSED);
    }
    Thread other = holder;
    if (other == null || !other.isAlive()) {
      return false;
    }
    if (tenure == 0) {
      throw new IllegalStateException(
          "the thread \"" + other.getName() + "\" has made the context, and must release() it");
    }
    return true;
  }
}
