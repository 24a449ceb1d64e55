// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;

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
}
