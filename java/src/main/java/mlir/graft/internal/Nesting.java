// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.LongSupplier;
import mlir.graft.MlirException;

/**
 * How deep IR may be nested in Java, and the stack for it. MLIR recurses once or more for each
 * level, and a Java thread has room for about 300.
 */
public final class Nesting {
  /** MLIR's own threads have room for several times this. */
  public static final int LIMIT = 1024;

  /** Up to here the caller's stack is enough, also with Java callbacks at each level. */
  public static final int SHALLOW = 32;

  /** It is only reserved, and bytecode is read before its depth is known. */
  private static final long STACK_BYTES = 512L << 20;

  private Nesting() {}

  public static void check(long depth) {
    if (depth > LIMIT) {
      throw Errors.of(
          MlirException.Code.INVALID_ARGUMENT,
          "the IR is nested more than " + LIMIT + " levels deep");
    }
  }

  /** Runs native work on a thread with room to spare, and waits for it. */
  public static long withLargeStack(LongSupplier work) {
    try {
      // The work cannot be stopped, so this waits through interrupts.
      return CompletableFuture.supplyAsync(
              work::getAsLong, task -> new Thread(null, task, "mlir-deep", STACK_BYTES).start())
          .join();
    } catch (CompletionException e) {
      Errors.throwIfPresent(e.getCause());
      throw e;
    }
  }
}
