// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import mlir.graft.internal.*;

/**
 * Inclusive bounds on an integer of some width, read as unsigned and as signed. An {@code index}
 * has 64 bits, and the range of a vector or a tensor is that of its elements. It belongs to no
 * context.
 *
 * @param width in bits, from 1 to 16,777,215
 * @param unsignedMinimum the least value, read as unsigned
 * @param unsignedMaximum the greatest value, read as unsigned
 * @param signedMinimum the least value, read as signed
 * @param signedMaximum the greatest value, read as signed
 */
public record IntRange(
    int width,
    BigInteger unsignedMinimum,
    BigInteger unsignedMaximum,
    BigInteger signedMinimum,
    BigInteger signedMaximum) {
  /**
   * How {@link IntRange#combine} makes one range of two. Union and intersection are on sets. The
   * rest give what the {@code arith} op of that name infers.
   */
  public enum Operator {
    /** The least range that holds both. */
    UNION(GraftRangeUnion),
    /** What both have in common. If that is nothing, its bounds are in the wrong order. */
    INTERSECTION(GraftRangeIntersection),
    /** What {@code arith.addi} infers. */
    ADD(GraftRangeAdd),
    /** What {@code arith.subi} infers. */
    SUB(GraftRangeSub),
    /** What {@code arith.muli} infers. */
    MUL(GraftRangeMul),
    /** What {@code arith.divsi} infers. */
    DIV_SIGNED(GraftRangeDivS),
    /** What {@code arith.divui} infers. */
    DIV_UNSIGNED(GraftRangeDivU),
    /** What {@code arith.remsi} infers. */
    REM_SIGNED(GraftRangeRemS),
    /** What {@code arith.remui} infers. */
    REM_UNSIGNED(GraftRangeRemU),
    /** What {@code arith.andi} infers. */
    AND(GraftRangeAnd),
    /** What {@code arith.ori} infers. */
    OR(GraftRangeOr),
    /** What {@code arith.xori} infers. */
    XOR(GraftRangeXor),
    /** What {@code arith.shli} infers. */
    SHL(GraftRangeShl),
    /** What {@code arith.shrsi} infers. */
    SHR_SIGNED(GraftRangeShrS),
    /** What {@code arith.shrui} infers. */
    SHR_UNSIGNED(GraftRangeShrU),
    /** What {@code arith.minsi} infers. */
    MIN_SIGNED(GraftRangeMinS),
    /** What {@code arith.minui} infers. */
    MIN_UNSIGNED(GraftRangeMinU),
    /** What {@code arith.maxsi} infers. */
    MAX_SIGNED(GraftRangeMaxS),
    /** What {@code arith.maxui} infers. */
    MAX_UNSIGNED(GraftRangeMaxU);

    private final int raw;

    Operator(int raw) {
      this.raw = raw;
    }
  }

  /** A promise that an addition, a subtraction, a multiplication or a left shift does not wrap. */
  public enum NoWrap {
    /** The operation does not wrap when it is read as signed: {@code nsw}. */
    SIGNED(GraftNoSignedWrap),
    /** The operation does not wrap when it is read as unsigned: {@code nuw}. */
    UNSIGNED(GraftNoUnsignedWrap);

    private final int raw;

    NoWrap(int raw) {
      this.raw = raw;
    }
  }

  /**
   * Makes the range with exactly these bounds. It does not check their order.
   *
   * @param width in bits
   * @param unsignedMinimum the least value, read as unsigned
   * @param unsignedMaximum the greatest value, read as unsigned
   * @param signedMinimum the least value, read as signed
   * @param signedMaximum the greatest value, read as signed
   * @throws IllegalArgumentException if the width is less than 1, or if a bound does not fit it
   */
  public IntRange {
    if (width < 1) {
      throw new IllegalArgumentException("a range needs at least one bit, not " + width);
    }
    requireFit(width, false, unsignedMinimum, unsignedMaximum);
    requireFit(width, true, signedMinimum, signedMaximum);
  }

  /**
   * {@return the range with these signed bounds, as MLIR's {@code fromSigned}} The unsigned bounds
   * follow.
   *
   * @param width in bits, from 1 to 16,777,215
   * @param minimum the least value
   * @param maximum the greatest value
   * @throws IllegalArgumentException if the width is out of range, if a bound does not fit it, or
   *     if the bounds are in the wrong order
   */
  public static IntRange signed(int width, BigInteger minimum, BigInteger maximum) {
    return make(width, true, minimum, maximum);
  }

  /**
   * {@return the range with these signed bounds, as MLIR's {@code fromSigned}} The unsigned bounds
   * follow.
   *
   * @param width in bits, from 1 to 16,777,215
   * @param minimum the least value
   * @param maximum the greatest value
   * @throws IllegalArgumentException if the width is out of range, if a bound does not fit it, or
   *     if the bounds are in the wrong order
   */
  public static IntRange signed(int width, long minimum, long maximum) {
    return signed(width, BigInteger.valueOf(minimum), BigInteger.valueOf(maximum));
  }

  /**
   * {@return the range with these unsigned bounds, as MLIR's {@code fromUnsigned}} The signed
   * bounds follow.
   *
   * @param width in bits, from 1 to 16,777,215
   * @param minimum the least value
   * @param maximum the greatest value
   * @throws IllegalArgumentException if the width is out of range, if a bound does not fit it, or
   *     if the bounds are in the wrong order
   */
  public static IntRange unsigned(int width, BigInteger minimum, BigInteger maximum) {
    return make(width, false, minimum, maximum);
  }

  /**
   * {@return the range with these unsigned bounds, as MLIR's {@code fromUnsigned}} The signed
   * bounds follow.
   *
   * @param width in bits, from 1 to 16,777,215
   * @param minimum the least value, which is not negative
   * @param maximum the greatest value, which is not negative
   * @throws IllegalArgumentException if the width is out of range, if a bound does not fit it, or
   *     if the bounds are in the wrong order
   */
  public static IntRange unsigned(int width, long minimum, long maximum) {
    return unsigned(width, BigInteger.valueOf(minimum), BigInteger.valueOf(maximum));
  }

  /**
   * {@return the one number in the range, read as unsigned, or empty if the bounds allow several}
   */
  public Optional<BigInteger> constant() {
    if (unsignedMinimum.equals(unsignedMaximum)) {
      return Optional.of(unsignedMinimum);
    }
    return signedMinimum.equals(signedMaximum)
        ? Optional.of(signedMinimum.mod(BigInteger.ONE.shiftLeft(width)))
        : Optional.empty();
  }

  /**
   * {@return the range of an operation whose left operand is in this range}
   *
   * @param operator the operation
   * @param rhs the range of its right operand, of the same width
   * @param promises the ways in which it does not wrap, if any
   * @throws IllegalArgumentException if the widths differ, or, but for a union, if the bounds of
   *     either range are in the wrong order
   */
  public IntRange combine(Operator operator, IntRange rhs, NoWrap... promises) {
    if (rhs.width != width) {
      throw new IllegalArgumentException(
          "cannot combine ranges of " + width + " and " + rhs.width + " bits");
    }
    int flags =
        Arrays.stream(promises)
            .mapToInt(promise -> promise.raw)
            .reduce(GraftMayWrap, (a, b) -> a | b);
    return compute(
        ranges ->
            graftRangesCombine(
                ranges, operator.raw, createIn(ranges), rhs.createIn(ranges), flags));
  }

  /**
   * {@return this range, truncated or extended by sign}
   *
   * @param newWidth in bits, from 1 to 16,777,215
   * @throws IllegalArgumentException if the width is out of range, or if this range's bounds are in
   *     the wrong order
   */
  public IntRange resizeSigned(int newWidth) {
    return compute(ranges -> graftRangesResize(ranges, createIn(ranges), newWidth, true));
  }

  /**
   * {@return this range, truncated or extended by zeros}
   *
   * @param newWidth in bits, from 1 to 16,777,215
   * @throws IllegalArgumentException if the width is out of range, or if this range's bounds are in
   *     the wrong order
   */
  public IntRange resizeUnsigned(int newWidth) {
    return compute(ranges -> graftRangesResize(ranges, createIn(ranges), newWidth, false));
  }

  static Owned newRanges() {
    return new Owned(graftRangesCreate(), Native::graftRangesDestroy);
  }

  static Optional<IntRange> read(long range) {
    if (range == 0) {
      return Optional.empty();
    }
    int width = (int) graftIntRangeGetWidth(range);
    return Optional.of(
        new IntRange(
            width,
            readBound(range, width, GraftUnsignedMinimum),
            readBound(range, width, GraftUnsignedMaximum),
            readBound(range, width, GraftSignedMinimum),
            readBound(range, width, GraftSignedMaximum)));
  }

  long createIn(long ranges) {
    return graftRangesMakeExact(
        ranges,
        width,
        countWords(width),
        toWords(width, unsignedMinimum, unsignedMaximum, signedMinimum, signedMaximum));
  }

  private static IntRange make(int width, boolean signed, BigInteger minimum, BigInteger maximum) {
    requireFit(width, signed, minimum, maximum);
    return compute(
        ranges ->
            graftRangesMake(
                ranges,
                width,
                signed,
                countWords(width),
                toWords(width, minimum),
                toWords(width, maximum)));
  }

  private static IntRange compute(LongUnaryOperator function) {
    try (Owned ranges = newRanges()) {
      return read(function.applyAsLong(ranges.raw()))
          .orElseThrow(
              () ->
                  new IllegalArgumentException(
                      "there is no such range: check its width and the order of its bounds"));
    }
  }

  private static void requireFit(int width, boolean signed, BigInteger... bounds) {
    for (BigInteger bound : bounds) {
      if (signed ? bound.bitLength() >= width : bound.signum() < 0 || bound.bitLength() > width) {
        throw new IllegalArgumentException(
            bound + " does not fit " + width + (signed ? " signed" : " unsigned") + " bits");
      }
    }
  }

  /** With a bit to spare, so that every bound reads as a signed number. */
  private static int countWords(int width) {
    return width / Long.SIZE + 1;
  }

  private static long[] toWords(int width, BigInteger... bounds) {
    int count = countWords(width);
    long[] words = new long[count * bounds.length];
    Arrays.setAll(words, i -> bounds[i / count].shiftRight(i % count * Long.SIZE).longValue());
    return words;
  }

  private static BigInteger readBound(long range, int width, int bound) {
    long[] words = new long[countWords(width)];
    graftIntRangeGetBound(range, bound, words.length, words);
    ByteBuffer bytes = ByteBuffer.allocate(words.length * Long.BYTES);
    for (int i = words.length - 1; i >= 0; i--) {
      bytes.putLong(words[i]);
    }
    return new BigInteger(bytes.array());
  }
}
