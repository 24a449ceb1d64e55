// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import java.lang.ref.Cleaner;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/**
 * Frees what has become unreachable, or has been closed under the thread that holds it.
 *
 * <p>Most calls check a flag and then use a bare address, with no lock and no fence: those would
 * cost as much as the call. So the thread that holds a context may still be in one. No new one can
 * start, and so the context is free once that thread has been seen outside this module.
 */
public final class Cleanup {
  public static final Cleaner CLEANER = Cleaner.create();

  private static final Duration PAUSE = Duration.ofMillis(20);

  private static final Set<Estate> WAITING = ConcurrentHashMap.newKeySet();

  private static boolean isWatching;

  static {
    // What freeing needs. By then the class loader may be closed, and find no more classes.
    Objects.requireNonNull(List.of(Threads.class, Nesting.class, Errors.class, Owned.class));
  }

  private Cleanup() {}

  /** For an estate whose context no call can start on. It does not wait for another thread. */
  static void retire(Estate estate) {
    if (isIdle(estate, Threads::isInLibrary)) {
      estate.free();
    } else {
      WAITING.add(estate);
      startWatching();
    }
  }

  /** Frees what waits for this thread, which may never be seen outside. */
  public static void catchUp() {
    freeIdle(other -> true);
    Native.sweepTableGens();
  }

  private static boolean isIdle(Estate estate, Predicate<Thread> isInLibrary) {
    Thread user = estate.user();
    return (user == null || user == Thread.currentThread() || !isInLibrary.test(user))
        && !estate.work.isLocked()
        && estate.life.getReadLockCount() == 0;
  }

  private static void freeIdle(Predicate<Thread> isInLibrary) {
    // A look at a thread says nothing of what is retired after it.
    for (Estate estate : Set.copyOf(WAITING)) {
      if (isIdle(estate, isInLibrary) && WAITING.remove(estate)) {
        estate.free();
      }
    }
  }

  private static synchronized void startWatching() {
    if (!isWatching) {
      Threads.daemon("mlir-cleanup", 0, Cleanup::watch).start();
      isWatching = true;
    }
  }

  private static synchronized boolean goesOnWatching() {
    isWatching = !WAITING.isEmpty();
    return isWatching;
  }

  private static void watch() {
    do {
      // An interrupt would make each pause end at once.
      Thread.interrupted();
      LockSupport.parkNanos(PAUSE.toNanos());
      Map<Thread, Boolean> seen = new HashMap<>();
      freeIdle(thread -> seen.computeIfAbsent(thread, Threads::isInLibrary));
    } while (goesOnWatching());
  }
}
