// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.function.LongConsumer;
import mlir.graft.internal.*;

/**
 * A run of an op's operands. Passes may add operands to it and remove them, and the op's segment
 * sizes follow. One that does not fit the op fails the callback that gave it.
 */
public final class Selection {
  /** All the op's operands. */
  public static final Selection ALL = from(0);

  /** No operand. */
  public static final Selection NONE = of(new Range(0, 0));

  private final LongConsumer write;

  private Selection(LongConsumer write) {
    this.write = write;
  }

  /**
   * Selects a declared operand, of a stock op or one that was defined through this library.
   *
   * @param name the name under which it is declared
   * @return the selection of all its values
   */
  public static Selection part(String name) {
    requireNonNull(name);
    return new Selection(selection -> graftSelectionSetPart(selection, name));
  }

  /**
   * The former name of {@link #part}.
   *
   * @param name the name under which it is declared
   * @return the selection of all its values
   * @deprecated Use {@link #part}.
   */
  @Deprecated(since = "0.2")
  public static Selection named(String name) {
    return part(name);
  }

  /**
   * Selects one entry of the {@code operandSegmentSizes} of any op.
   *
   * @param index the position of the entry, from 0
   * @return the selection of that segment
   */
  public static Selection segment(int index) {
    return new Selection(selection -> graftSelectionSetSegment(selection, index));
  }

  /**
   * Selects operands by their positions. In an op with segment sizes, an empty range cannot tell
   * which segment is meant.
   *
   * @param range the positions among all the op's operands
   * @return the selection of that range
   * @throws IllegalArgumentException if its count is negative
   */
  public static Selection of(Range range) {
    long count = range.checkedCount();
    return new Selection(selection -> graftSelectionSetRange(selection, range.start(), count));
  }

  /**
   * {@return the selection from a position to the last operand}
   *
   * @param start the position of the first operand to select
   */
  public static Selection from(int start) {
    return new Selection(selection -> graftSelectionSetRange(selection, start, Range.TO_THE_END));
  }

  static void write(long selection, Selection answer) {
    Answers.given(answer).write.accept(selection);
  }
}
