// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import static mlir.graft.internal.Native.*;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicIntegerArray;
import mlir.graft.internal.*;

/**
 * Keeps a compiled module alive while it is in use. It is freed once it is closed and the last call
 * has left, or once nothing refers to it.
 *
 * <p>A call counts itself in and then reads the flag, and closing sets the flag and then reads the
 * counts, so at least one sees the other. Threads count in different cache lines.
 */
final class Code {
  private static final int STRIPES = 32;
  private static final int STRIDE = 64 / Integer.BYTES;

  /** It must not refer to the {@code Code}. */
  private record Natives(long jit, Map<String, Long> functions) implements Runnable {
    @Override
    public void run() {
      functions.values().forEach(Native::graftJitFunctionDestroy);
      graftJitDestroy(jit);
    }
  }

  private final Natives natives;
  private final Cleaner.Cleanable cleanable;
  private final AtomicIntegerArray calls = new AtomicIntegerArray(STRIPES * STRIDE);
  private volatile boolean closed;

  /** C holds them weakly, so that one that refers to its own module does not keep that for ever. */
  private final List<HostFunction> hostFunctions;

  Code(long jit, List<HostFunction> hostFunctions) {
    this.natives = new Natives(jit, new ConcurrentHashMap<>());
    this.hostFunctions = hostFunctions;
    this.cleanable = Cleanup.CLEANER.register(this, natives);
  }

  /** Returns what {@link #leave} must then be given. */
  int enter() {
    int stripe = ((int) Thread.currentThread().getId() & (STRIPES - 1)) * STRIDE;
    calls.getAndIncrement(stripe);
    if (closed) {
      leave(stripe);
      throw new IllegalStateException("the Jit is closed");
    }
    return stripe;
  }

  void leave(int stripe) {
    try {
      calls.getAndDecrement(stripe);
      if (closed) {
        freeIfIdle();
      }
    } finally {
      Reference.reachabilityFence(hostFunctions);
      Reference.reachabilityFence(this);
    }
  }

  /** For a caller that has entered. The handle lasts as long as the module. */
  long function(String name) {
    return natives
        .functions()
        .computeIfAbsent(
            name,
            unused -> {
              long[] function = new long[1];
              Errors.check(graftJitGetFunction(natives.jit(), name, function));
              return function[0];
            });
  }

  void close() {
    closed = true;
    freeIfIdle();
  }

  private void freeIfIdle() {
    for (int stripe = 0; stripe < calls.length(); stripe += STRIDE) {
      if (calls.get(stripe) != 0) {
        return;
      }
    }
    cleanable.clean();
  }
}
