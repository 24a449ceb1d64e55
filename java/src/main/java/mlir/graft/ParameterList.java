// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import mlir.graft.internal.*;

/** Gives C the Java values that {@link Parameters} describes. */
final class ParameterList {
  /** C's own limit, which a list that contains itself would never get to. */
  private static final int MAX_DEPTH = 64;

  private ParameterList() {}

  /** It runs the caller's code, so check afterwards that the context is still open. */
  static Owned of(long context, Object[] values) {
    return of(context, Arrays.asList(values), 0);
  }

  private static Owned of(long context, List<?> values, int depth) {
    Owned list = new Owned(graftParameterListCreate(), Native::graftParameterListDestroy);
    try {
      for (Object value : values) {
        append(context, list.raw(), value, depth);
      }
      return list;
    } catch (RuntimeException | Error e) {
      list.close();
      throw e;
    }
  }

  private static void append(long context, long list, Object value, int depth) {
    requireNonNull(value, "a parameter is null; Optional.empty() leaves one out");
    if (value instanceof Attribute attribute) {
      graftParameterListAppendAttribute(list, attribute.handleFor(context));
    } else if (value instanceof Type type) {
      graftParameterListAppendType(list, type.handleFor(context));
    } else if (value instanceof Boolean truth) {
      graftParameterListAppendBool(list, truth);
    } else if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte) {
      graftParameterListAppendInt(list, ((Number) value).longValue());
    } else if (value instanceof BigInteger number) {
      graftParameterListAppendWideInt(list, WideInts.encode(number));
    } else if (value instanceof Double || value instanceof Float) {
      graftParameterListAppendFloat(list, ((Number) value).doubleValue());
    } else if (value instanceof String text) {
      graftParameterListAppendString(list, text);
    } else if (value instanceof Enum<?> constant) {
      graftParameterListAppendString(list, JavaEnums.keyword(constant));
    } else if (value instanceof Set<?> constants) {
      graftParameterListAppendInt(list, JavaEnums.bits(constants));
    } else if (value instanceof List<?> elements) {
      if (depth == MAX_DEPTH) {
        throw new IllegalArgumentException("lists nest more than " + MAX_DEPTH + " deep");
      }
      try (Owned nested = of(context, elements, depth + 1)) {
        graftParameterListAppendList(list, nested.raw());
      }
    } else {
      asOptional(value)
          .ifPresentOrElse(
              present -> append(context, list, present, depth),
              () -> graftParameterListAppendAbsent(list));
    }
  }

  private static Optional<?> asOptional(Object value) {
    if (value instanceof Optional<?> optional) {
      return optional;
    }
    if (value instanceof OptionalLong optional) {
      return optional.stream().boxed().findAny();
    }
    if (value instanceof OptionalInt optional) {
      return optional.stream().boxed().findAny();
    }
    if (value instanceof OptionalDouble optional) {
      return optional.stream().boxed().findAny();
    }
    throw new IllegalArgumentException("a parameter cannot be a " + value.getClass().getTypeName());
  }
}
