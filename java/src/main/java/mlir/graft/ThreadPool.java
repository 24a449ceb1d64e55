// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import mlir.graft.internal.*;

/**
 * Workers that contexts share: see {@link Context#with(ThreadPool, Definition...)}. Without one,
 * each context starts a thread for each core.
 *
 * <p>It is for any thread, and needs no closing. Its threads start when there is work for them, and
 * end with the last context that has them.
 */
public final class ThreadPool {
  private final Shared shared;
  private final int size;

  private ThreadPool(int requested) {
    shared = new Shared(() -> create(requested), unused -> {}, Native::graftThreadPoolDestroy);
    try (Owned pool = shared.acquire()) {
      size = (int) graftThreadPoolGetSize(pool.raw());
    }
  }

  /**
   * Makes a pool.
   *
   * @param size the most threads that it will have, up to 4,096, or 0 for one on each core
   * @return a pool that has no thread yet
   * @throws MlirException {@code INVALID_ARGUMENT} for any other size
   */
  public static ThreadPool of(int size) {
    return new ThreadPool(size);
  }

  /** {@return the most threads that it will have} */
  public int size() {
    return size;
  }

  Owned share() {
    return shared.acquire();
  }

  private static long create(int size) {
    long[] pool = new long[1];
    Errors.check(graftThreadPoolCreate(size, pool));
    return pool[0];
  }
}
