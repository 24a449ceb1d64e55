// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import static mlir.graft.internal.Native.*;
import static mlir.graft.internal.SharedSecrets.ACCESS;

import java.math.BigInteger;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mlir.graft.Attribute;
import mlir.graft.Context;
import mlir.graft.Type;
import org.jspecify.annotations.Nullable;

/**
 * An integer type or {@code index}, in no context.
 *
 * @param width -1 for {@code index}
 * @param sign the position of its prefix among {@code i}, {@code si} and {@code ui}
 */
record IntegerType(int width, int sign) {
  /** What the {@code peek} functions of Shortcuts.h give for no number. */
  static final long NONE = Long.MIN_VALUE;

  /** What they give for the two least numbers. */
  static final long AMBIGUOUS = Long.MIN_VALUE + 1;

  private static final List<String> PREFIXES = List.of("i", "si", "ui");
  private static final Pattern SPELLING = Pattern.compile("([su]?i)([0-9]{1,8})");
  private static final int MAX_WIDTH = (1 << 24) - 1;

  static IntegerType parse(String text) {
    if (text.equals("index")) {
      return new IntegerType(-1, 0);
    }
    Matcher match = SPELLING.matcher(text);
    if (!match.matches() || Integer.parseInt(match.group(2)) > MAX_WIDTH) {
      throw new IllegalArgumentException("'" + text + "' is not an integer type");
    }
    return new IntegerType(Integer.parseInt(match.group(2)), PREFIXES.indexOf(match.group(1)));
  }

  Type in(Context context) {
    if (sign == 0) {
      return width < 0 ? Type.index(context) : Type.integer(context, width);
    }
    long handle = ACCESS.contextHandle(context);
    return ACCESS.type(
        ACCESS.contextScope(context),
        sign == 1
            ? mlirIntegerTypeSignedGet(handle, width)
            : mlirIntegerTypeUnsignedGet(handle, width));
  }

  /** Null unless the attribute is a number of this type that fits. */
  @Nullable Long read(Attribute attribute) {
    long peeked = peekIntOf(ACCESS.handle(attribute), width, sign);
    if (peeked == NONE) {
      return null;
    }
    return peeked == AMBIGUOUS ? attribute.asLong() : peeked;
  }

  /** Throws unless the number fits. */
  Attribute write(Context context, long number) {
    boolean surelyFits =
        number >= 0 && (width < 0 || Long.SIZE - Long.numberOfLeadingZeros(number) < width);
    return surelyFits
        ? Attribute.ofInteger(in(context), number)
        : write(context, BigInteger.valueOf(number));
  }

  Attribute write(Context context, BigInteger number) {
    return Attribute.ofBigInteger(in(context), number);
  }
}
