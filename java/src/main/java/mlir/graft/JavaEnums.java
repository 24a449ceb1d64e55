// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.ToLongFunction;

/** How the constants of a Java enum stand for cases, as {@link EnumDefinition} describes it. */
final class JavaEnums {
  private JavaEnums() {}

  static String keyword(Enum<?> constant) {
    return constant instanceof EnumDefinition.HasKeyword named
        ? requireNonNull(named.keyword(), "keyword")
        : constant.name().toLowerCase(Locale.ROOT);
  }

  @SuppressWarnings("EnumOrdinal") // HasValue is there for values that must outlast a reordering.
  static long value(Enum<?> constant) {
    return constant instanceof EnumDefinition.HasValue valued ? valued.value() : constant.ordinal();
  }

  static long bits(Enum<?> constant) {
    long value = value(constant);
    if (constant instanceof EnumDefinition.HasValue) {
      return value;
    }
    if (value >= Long.SIZE) {
      throw new IllegalArgumentException("no bit is left for " + constant);
    }
    return 1L << value;
  }

  static long bits(Set<?> constants) {
    long bits = 0;
    for (Object element : constants) {
      if (!(element instanceof Enum<?> constant)) {
        throw new IllegalArgumentException("a set must hold enum constants, not " + element);
      }
      bits |= bits(constant);
    }
    return bits;
  }

  static <E> E constant(Class<E> type, String keyword) {
    for (E constant : type.getEnumConstants()) {
      if (keyword((Enum<?>) constant).equals(keyword)) {
        return constant;
      }
    }
    throw new IllegalArgumentException(type.getName() + " has no constant for '" + keyword + "'");
  }

  /** The constants that make up {@code bits}, without the empty case and without groups. */
  static <E extends Enum<E>> EnumSet<E> set(Class<E> type, long bits, ToLongFunction<E> bitsOf) {
    E[] constants = type.getEnumConstants();
    long[] all = Arrays.stream(constants).mapToLong(bitsOf).toArray();
    EnumSet<E> set = EnumSet.noneOf(type);
    long left = bits;
    for (int i = 0; i < all.length; i++) {
      long own = all[i];
      // Counting bits would not do: an int's highest one is a negative number.
      if (isIn(own, bits) && Arrays.stream(all).noneMatch(part -> part != own && isIn(part, own))) {
        set.add(constants[i]);
        left &= ~own;
      }
    }
    if (left != 0) {
      throw new IllegalArgumentException(
          type.getName() + " has no constants for the bits 0x" + Long.toHexString(left));
    }
    return set;
  }

  private static boolean isIn(long part, long whole) {
    return part != 0 && (whole & part) == part;
  }
}
