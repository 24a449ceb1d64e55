// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;

/**
 * A native definition that all contexts and threads share. It is built for the first user, and
 * destroyed after the last.
 *
 * <p>It cannot be left to a {@code Cleaner}. Its callbacks are roots for the collector, so one that
 * refers to its own dialect would keep that reachable for ever.
 */
public final class Shared {
  private final LongSupplier create;
  private final LongConsumer parts;
  private final LongConsumer destroy;

  private long raw;
  private int users;

  public Shared(LongSupplier create, LongConsumer parts, LongConsumer destroy) {
    this.create = create;
    this.parts = parts;
    this.destroy = destroy;
  }

  /** The definition lasts at least until the result is closed, which must happen once. */
  public synchronized Owned acquire() {
    if (users == 0) {
      raw = create.getAsLong();
      try {
        parts.accept(raw);
      } catch (RuntimeException | Error e) {
        destroy.accept(raw);
        throw e;
      }
    }
    users++;
    return new Owned(raw, unused -> release());
  }

  /** Runs a C function on the definition, and throws its error. */
  public void check(LongUnaryOperator function) {
    try (Owned definition = acquire()) {
      Errors.check(function.applyAsLong(definition.raw()));
    }
  }

  private synchronized void release() {
    if (--users == 0) {
      destroy.accept(raw);
    }
  }
}
