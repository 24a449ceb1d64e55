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
 */
public record IntRange(
    int width,
    BigInteger unsignedMinimum,
    BigInteger unsignedMaximum,
    BigInteger signedMinimum,
    BigInteger signedMaximum) {
  /** The first two are on sets. The rest give what the {@code arith} op of that name infers. */
  public enum Operator {
    UNION(GraftRangeUnion),
    INTERSECTION(GraftRangeIntersection),
    ADD(GraftRangeAdd),
    SUB(GraftRangeSub),
    MUL(GraftRangeMul),
    DIV_SIGNED(GraftRangeDivS),
    DIV_UNSIGNED(GraftRangeDivU),
    REM_SIGNED(GraftRangeRemS),
    REM_UNSIGNED(GraftRangeRemU),
    AND(GraftRangeAnd),
    OR(GraftRangeOr),
    XOR(GraftRangeXor),
    SHL(GraftRangeShl),
    SHR_SIGNED(GraftRangeShrS),
    SHR_UNSIGNED(GraftRangeShrU),
    MIN_SIGNED(GraftRangeMinS),
    MIN_UNSIGNED(GraftRangeMinU),
    MAX_SIGNED(GraftRangeMaxS),
    MAX_UNSIGNED(GraftRangeMaxU);

    private final int raw;

    Operator(int raw) {
      this.raw = raw;
    }
  }

  /** A promise that an addition, a subtraction, a multiplication or a left shift does not wrap. */
  public enum NoWrap {
    SIGNED(GraftNoSignedWrap),
    UNSIGNED(GraftNoUnsignedWrap);

    private final int raw;

    NoWrap(int raw) {
      this.raw = raw;
    }
  }

  /** Throws if a bound does not fit the width. */
  public IntRange {
    if (width < 1) {
      throw new IllegalArgumentException("a range needs at least one bit, not " + width);
    }
    requireFit(width, false, unsignedMinimum, unsignedMaximum);
    requireFit(width, true, signedMinimum, signedMaximum);
  }

  /** MLIR's {@code fromSigned}: the unsigned bounds follow. */
  public static IntRange signed(int width, BigInteger minimum, BigInteger maximum) {
    return make(width, true, minimum, maximum);
  }

  public static IntRange signed(int width, long minimum, long maximum) {
    return signed(width, BigInteger.valueOf(minimum), BigInteger.valueOf(maximum));
  }

  /** MLIR's {@code fromUnsigned}: the signed bounds follow. */
  public static IntRange unsigned(int width, BigInteger minimum, BigInteger maximum) {
    return make(width, false, minimum, maximum);
  }

  public static IntRange unsigned(int width, long minimum, long maximum) {
    return unsigned(width, BigInteger.valueOf(minimum), BigInteger.valueOf(maximum));
  }

  /** The one number in the range, read as unsigned. */
  public Optional<BigInteger> constant() {
    if (unsignedMinimum.equals(unsignedMaximum)) {
      return Optional.of(unsignedMinimum);
    }
    return signedMinimum.equals(signedMaximum)
        ? Optional.of(signedMinimum.mod(BigInteger.ONE.shiftLeft(width)))
        : Optional.empty();
  }

  /** {@code rhs} must have the same width. */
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

  /** Truncates, or extends by sign. */
  public IntRange resizeSigned(int newWidth) {
    return compute(ranges -> graftRangesResize(ranges, createIn(ranges), newWidth, true));
  }

  /** Truncates, or extends by zeros. */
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
