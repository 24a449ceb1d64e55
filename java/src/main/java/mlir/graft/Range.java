// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.LongFunction;
import java.util.function.ToLongBiFunction;
import mlir.graft.internal.*;

/** {@code count} operands or results in a row, from {@code start}. */
public record Range(int start, int count) {
  /** The count with which C says "all the rest". */
  static final int TO_THE_END = -1;

  /** From {@code start} up to but not including {@code end}. */
  public static Range between(int start, int end) {
    return new Range(start, end - start);
  }

  public int end() {
    return start + count;
  }

  /** This range's part of {@code all}. */
  public <T> List<T> of(List<T> all) {
    return all.subList(start, end());
  }

  /** For where C would take a negative count for {@link #TO_THE_END}. */
  int checkedCount() {
    if (count < 0) {
      throw new IllegalArgumentException(this + " ends before it starts");
    }
    return count;
  }

  void write(long startOut, long countOut) {
    writeWord(startOut, start);
    writeWord(countOut, count);
  }

  /** Runs a C function that gives a start and a count, and calls nothing back. */
  static Range read(ToLongBiFunction<long[], long[]> function) {
    long[] start = new long[1];
    long[] count = new long[1];
    Errors.check(function.applyAsLong(start, count));
    return new Range((int) start[0], (int) count[0]);
  }

  <T> List<T> map(LongFunction<T> at) {
    return Lists.of(count, i -> at.apply(start + i));
  }
}
