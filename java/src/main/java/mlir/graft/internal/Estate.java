// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/**
 * The native objects of one context, and the locks on them. The cleaner holds it, so nothing in it
 * may refer to the context, to a view or to a callback.
 */
public final class Estate {
  /** Held while MLIR does more for the context than a short call. */
  final ReentrantLock work = new ReentrantLock();

  /** Each {@link Visit} holds it to read, and freeing to write. */
  final ReentrantReadWriteLock life = new ReentrantReadWriteLock();

  private final Set<Runnable> disposals = new LinkedHashSet<>();

  private volatile WeakReference<@Nullable Thread> user = new WeakReference<>(null);

  /** Has {@code disposal} run before those that were added earlier. */
  public synchronized void add(Runnable disposal) {
    disposals.add(disposal);
  }

  /** Runs one disposal now. */
  public void dispose(Runnable disposal) {
    if (remove(disposal)) {
      disposal.run();
    }
  }

  /** Has {@code last} run after all disposals. It may refer to a context that is closed. */
  synchronized void setEpilogue(Runnable last) {
    List<Runnable> earlier = List.copyOf(disposals);
    disposals.clear();
    disposals.add(last);
    disposals.addAll(earlier);
  }

  /** The thread that may be in a short call, which takes no lock. */
  @Nullable Thread user() {
    return user.get();
  }

  void setUser(@Nullable Thread thread) {
    user = new WeakReference<>(thread);
  }

  /** Runs {@code action} while there is no {@link Visit}. */
  public void withoutVisitors(Runnable action) {
    life.writeLock().lock();
    try {
      action.run();
    } finally {
      life.writeLock().unlock();
    }
  }

  /** No thread but a visitor may be using anything. It does nothing the second time. */
  void free() {
    withoutVisitors(() -> takeAll().forEach(Runnable::run));
  }

  private synchronized boolean remove(Runnable disposal) {
    return disposals.remove(disposal);
  }

  private synchronized List<Runnable> takeAll() {
    List<Runnable> all = new ArrayList<>(disposals);
    disposals.clear();
    Collections.reverse(all);
    return all;
  }
}
