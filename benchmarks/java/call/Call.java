// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package call;

import java.util.function.LongBinaryOperator;
import java.util.function.LongSupplier;
import mlir.graft.Context;
import mlir.graft.exec.Jit;
import mlir.graft.exec.JitFunction;
import mlir.graft.internal.Native;

/**
 * Times calls of a compiled function against bare JNI calls. Each round prints a line {@code NAME
 * NANOSECONDS_PER_1000_CALLS} for each way to call. The argument, if any, is the number of rounds.
 */
public final class Call {
  private static final String SOURCE =
      """
      func.func @add(%a: i64, %b: i64) -> i64 {
        %sum = arith.addi %a, %b : i64
        return %sum : i64
      }
      """;

  private static final int ROUNDS = 15;
  private static final int WARM_UP_ROUNDS = 3;
  private static final int CALLS = 1000;
  private static final int BATCHES = 1000;

  private Call() {}

  public static void main(String[] arguments) {
    int rounds = arguments.length > 0 ? Integer.parseInt(arguments[0]) : ROUNDS;
    try (Context context = Context.with();
        Jit jit = Jit.compile(context.parseModule(SOURCE))) {
      JitFunction add = jit.function("add");
      LongBinaryOperator bound = add.bind(LongBinaryOperator.class);
      for (int round = rounds > 0 ? -WARM_UP_ROUNDS : 0; round < rounds; round++) {
        String lines =
            "jni %d%nbound %d%ngeneric %d%n"
                .formatted(time(Call::jni), time(() -> bound(bound)), time(() -> generic(add)));
        if (round >= 0) {
          System.out.print(lines);
        }
      }
    }
  }

  private static long time(LongSupplier batch) {
    long start = System.nanoTime();
    for (int i = 0; i < BATCHES; i++) {
      if (batch.getAsLong() != CALLS) {
        throw new AssertionError("the calls have given a wrong count");
      }
    }
    return (System.nanoTime() - start) / BATCHES;
  }

  /** The native function only compares its argument with 0. */
  private static long jni() {
    long count = 0;
    for (int i = 0; i < CALLS; i++) {
      count += Native.graftErrorIsNull(0) ? 1 : 0;
    }
    return count;
  }

  private static long bound(LongBinaryOperator add) {
    long count = 0;
    for (int i = 0; i < CALLS; i++) {
      count = add.applyAsLong(count, 1);
    }
    return count;
  }

  private static long generic(JitFunction add) {
    long count = 0;
    for (int i = 0; i < CALLS; i++) {
      count = (long) add.call(count, 1L);
    }
    return count;
  }
}
