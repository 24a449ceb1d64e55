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
  public static final Selection ALL = from(0);
  public static final Selection NONE = of(new Range(0, 0));

  private final LongConsumer write;

  private Selection(LongConsumer write) {
    this.write = write;
  }

  /**
   * The declared operand of this name, of a stock op or one that was defined through this library.
   */
  public static Selection part(String name) {
    requireNonNull(name);
    return new Selection(selection -> graftSelectionSetPart(selection, name));
  }

  /** The former name of {@link #part}. */
  @Deprecated(since = "0.2")
  public static Selection named(String name) {
    return part(name);
  }

  /** One entry of the {@code operandSegmentSizes} of any op. */
  public static Selection segment(int index) {
    return new Selection(selection -> graftSelectionSetSegment(selection, index));
  }

  /** In an op with segment sizes, an empty range cannot tell which segment is meant. */
  public static Selection of(Range range) {
    long count = range.checkedCount();
    return new Selection(selection -> graftSelectionSetRange(selection, range.start(), count));
  }

  /** From this position to the last operand. */
  public static Selection from(int start) {
    return new Selection(selection -> graftSelectionSetRange(selection, start, Range.TO_THE_END));
  }

  static void write(long selection, Selection answer) {
    Answers.given(answer).write.accept(selection);
  }
}
