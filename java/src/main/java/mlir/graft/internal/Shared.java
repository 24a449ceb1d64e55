// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A native definition that all contexts and threads share. It is built for the first user, and
 * destroyed after the last.
 *
 * <p>C holds its callbacks weakly, or one that refers to its own context would keep that reachable
 * for ever. This object holds them, so a user must hold this object while they may be called.
 */
public final class Shared {
  /** All that a share refers to. */
  private static final class Count {
    final LongConsumer destroy;
    long raw;
    int users;

    Count(LongConsumer destroy) {
      this.destroy = destroy;
    }

    synchronized void release(long unused) {
      if (--users == 0) {
        destroy.accept(raw);
      }
    }
  }

  private static final ThreadLocal<@Nullable Shared> BUILDING = new ThreadLocal<>();

  private final LongSupplier create;
  private final LongConsumer parts;
  private final Count count;
  private final List<Object> callbacks = new ArrayList<>();

  public Shared(LongSupplier create, LongConsumer parts, LongConsumer destroy) {
    this.create = create;
    this.parts = parts;
    this.count = new Count(destroy);
  }

  /** Whether a definition that this thread is building has taken on to hold {@code callback}. */
  public static boolean keeps(Object callback) {
    Shared building = BUILDING.get();
    return building != null && building.callbacks.add(callback);
  }

  /** The definition lasts at least until the result is closed, which must happen once. */
  public Owned acquire() {
    synchronized (count) {
      if (count.users == 0) {
        count.raw = build();
      }
      count.users++;
      return new Owned(count.raw, count::release);
    }
  }

  /** Runs a C function on the definition, and throws its error. */
  public void check(LongUnaryOperator function) {
    try (Owned definition = acquire()) {
      Errors.check(function.applyAsLong(definition.raw()));
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  private long build() {
    callbacks.clear();
    Shared outer = BUILDING.get();
    BUILDING.set(this);
    try {
      return new Owned(create.getAsLong(), count.destroy).filledBy(parts).raw();
    } finally {
      BUILDING.set(outer);
    }
  }
}
