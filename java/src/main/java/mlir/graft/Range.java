// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;

/** {@code count} operands or results in a row, from {@code start}. */
public record Range(int start, int count) {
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

  void write(long startOut, long countOut) {
    writeWord(startOut, start);
    writeWord(countOut, count);
  }
}
