// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.EnumSet;
import java.util.Optional;
import java.util.function.ToIntFunction;
import mlir.graft.internal.*;

/**
 * ArithFastMathInterface, ArithIntegerOverflowFlagsInterface and ArithRoundingModeInterface. Each
 * model declares its attribute as {@code arith} does, unless the op has one of that name, and
 * depends on that dialect.
 */
public final class ArithFlags {
  /** ArithFastMathInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface FAST_MATH_INTERFACE =
      new OpInterface(graftInterfaceGetFastMath());

  /** ArithIntegerOverflowFlagsInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface OVERFLOW_FLAGS_INTERFACE =
      new OpInterface(graftInterfaceGetOverflowFlags());

  /** ArithRoundingModeInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface ROUNDING_MODE_INTERFACE =
      new OpInterface(graftInterfaceGetRoundingMode());

  /** A liberty that may be taken with floats. */
  public enum FastMath {
    /** Written {@code reassoc}. */
    REASSOC(GraftFastMathReassoc),
    /** Written {@code nnan}. */
    NO_NANS(GraftFastMathNoNaNs),
    /** Written {@code ninf}. */
    NO_INFS(GraftFastMathNoInfs),
    /** Written {@code nsz}. */
    NO_SIGNED_ZEROS(GraftFastMathNoSignedZeros),
    /** Written {@code arcp}. */
    ALLOW_RECIPROCAL(GraftFastMathAllowReciprocal),
    /** Written {@code contract}. */
    CONTRACT(GraftFastMathContract),
    /** Written {@code afn}. */
    APPROXIMATE_FUNCTIONS(GraftFastMathApproximateFunctions);

    private final int raw;

    FastMath(int raw) {
      this.raw = raw;
    }
  }

  /** A promise that an integer does not wrap. */
  public enum Overflow {
    /** Written {@code nsw}. */
    NO_SIGNED_WRAP(GraftOverflowNoSignedWrap),
    /** Written {@code nuw}. */
    NO_UNSIGNED_WRAP(GraftOverflowNoUnsignedWrap);

    private final int raw;

    Overflow(int raw) {
      this.raw = raw;
    }
  }

  /** How a float is rounded. */
  public enum Rounding {
    /** Written {@code to_nearest_even}. */
    TO_NEAREST_EVEN(GraftRoundingToNearestEven),
    /** Written {@code downward}. */
    DOWNWARD(GraftRoundingDownward),
    /** Written {@code upward}. */
    UPWARD(GraftRoundingUpward),
    /** Written {@code toward_zero}. */
    TOWARD_ZERO(GraftRoundingTowardZero),
    /** Written {@code to_nearest_away}. */
    TO_NEAREST_AWAY(GraftRoundingToNearestAway);

    private final int raw;

    Rounding(int raw) {
      this.raw = raw;
    }
  }

  private ArithFlags() {}

  /**
   * {@return a model whose attribute is {@code fastmath}, by default {@code #arith.fastmath<none>}}
   */
  public static OpModel fastMathModel() {
    return OpModel.of(Native::graftOpDefinitionAddFastMath);
  }

  /**
   * {@return a model whose attribute is {@code overflowFlags}, by default {@code
   * #arith.overflow<none>}}
   */
  public static OpModel overflowFlagsModel() {
    return OpModel.of(Native::graftOpDefinitionAddOverflowFlags);
  }

  /** {@return a model whose attribute is the optional i32 enum {@code roundingmode}} */
  public static OpModel roundingModeModel() {
    return OpModel.of(Native::graftOpDefinitionAddRoundingMode);
  }

  /**
   * {@return the op's fast-math flags}
   *
   * @param op the op to ask
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, or {@code INVALID_IR}
   *     if it is malformed
   * @throws IllegalStateException if the view of {@code op} has ended
   */
  public static EnumSet<FastMath> fastMathFlags(Operation op) {
    return decode(FastMath.class, flag -> flag.raw, op.ask(Native::graftOperationGetFastMathFlags));
  }

  /**
   * {@return the op's overflow flags}
   *
   * @param op the op to ask
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, or {@code INVALID_IR}
   *     if it is malformed
   * @throws IllegalStateException if the view of {@code op} has ended
   */
  public static EnumSet<Overflow> overflowFlags(Operation op) {
    return decode(Overflow.class, flag -> flag.raw, op.ask(Native::graftOperationGetOverflowFlags));
  }

  /**
   * {@return the op's rounding mode, if it names one}
   *
   * @param op the op to ask
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, or {@code INVALID_IR}
   *     if it is malformed
   * @throws IllegalStateException if the view of {@code op} has ended
   */
  public static Optional<Rounding> roundingMode(Operation op) {
    long raw = op.ask(Native::graftOperationGetRoundingMode);
    return raw == GraftRoundingUnspecified
        ? Optional.empty()
        : Optional.of(Enums.decode(Rounding.values(), mode -> mode.raw, raw));
  }

  private static <E extends Enum<E>> EnumSet<E> decode(
      Class<E> type, ToIntFunction<E> bit, long bits) {
    EnumSet<E> flags = EnumSet.allOf(type);
    flags.removeIf(flag -> (bits & bit.applyAsInt(flag)) == 0);
    return flags;
  }
}
