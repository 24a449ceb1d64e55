// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.LongFunction;
import java.util.function.ToLongBiFunction;
import mlir.graft.internal.*;

/**
 * Some operands, results or arguments in a row.
 *
 * @param start the position of the first, from 0
 * @param count how many there are
 */
public record Range(int start, int count) {
  /** The count with which C says "all the rest". */
  static final int TO_THE_END = -1;

  /**
   * {@return the range between two positions}
   *
   * @param start the first position in it
   * @param end the first position after it
   */
  public static Range between(int start, int end) {
    return new Range(start, end - start);
  }

  /** {@return the first position after the range} */
  public int end() {
    return start + count;
  }

  /**
   * {@return this range's part of a list, as a view of it}
   *
   * @param <T> the class of the elements
   * @param all the whole list, such as an op's operands
   * @throws IllegalArgumentException if the count is negative
   * @throws IndexOutOfBoundsException if the range reaches outside the list
   */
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
