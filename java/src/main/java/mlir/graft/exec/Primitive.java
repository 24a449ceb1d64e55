// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import static mlir.graft.internal.Native.*;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import mlir.graft.internal.Enums;
import org.jspecify.annotations.Nullable;

/** The Java types that carry scalars, and how each is made of the word that C has for it. */
enum Primitive {
  BOOLEAN(boolean.class, Boolean.class, 1, GraftScalarBool),
  BYTE(byte.class, Byte.class, Byte.BYTES, GraftScalarI8),
  SHORT(short.class, Short.class, Short.BYTES, GraftScalarI16),
  INT(int.class, Integer.class, Integer.BYTES, GraftScalarI32),
  LONG(long.class, Long.class, Long.BYTES, GraftScalarI64),
  FLOAT(float.class, Float.class, Float.BYTES, GraftScalarF32),
  DOUBLE(double.class, Double.class, Double.BYTES, GraftScalarF64);

  private static final List<Primitive> ALL = List.of(values());

  final Class<?> type;
  private final Class<?> box;

  /** In bytes, in a buffer. */
  final int size;

  /** The {@code GraftScalar} that it stands for where no signature says otherwise. */
  final int kind;

  Primitive(Class<?> type, Class<?> box, int size, int kind) {
    this.type = type;
    this.box = box;
    this.size = size;
    this.kind = kind;
  }

  /**
   * The carrier of a {@code GraftScalar}. Java has only the bits of a short float or an address.
   */
  static Primitive carrying(int kind) {
    return switch (kind) {
      case GraftScalarF16, GraftScalarBF16 -> SHORT;
      case GraftScalarPointer -> LONG;
      default -> Enums.decode(values(), primitive -> primitive.kind, kind);
    };
  }

  /** Null for anything but the box of one. */
  static @Nullable Primitive ofValue(@Nullable Object value) {
    for (Primitive primitive : ALL) {
      if (primitive.box.isInstance(value)) {
        return primitive;
      }
    }
    return null;
  }

  boolean isFloat() {
    return this == FLOAT || this == DOUBLE;
  }

  /** Whether this is a wider type of the same sort, which holds every value of {@code other}. */
  boolean widens(Primitive other) {
    return other != BOOLEAN && isFloat() == other.isFloat() && size > other.size;
  }

  /** {@code value} is of this type, or of one that this widens. */
  long toWord(Object value) {
    return switch (this) {
      case BOOLEAN -> (Boolean) value ? 1 : 0;
      case BYTE, SHORT, INT, LONG -> ((Number) value).longValue();
      case FLOAT -> fromFloat((Float) value);
      case DOUBLE -> Double.doubleToRawLongBits(((Number) value).doubleValue());
    };
  }

  Object fromWord(long word) {
    return switch (this) {
      case BOOLEAN -> word != 0;
      case BYTE -> (byte) word;
      case SHORT -> (short) word;
      case INT -> (int) word;
      case LONG -> word;
      case FLOAT -> toFloat(word);
      case DOUBLE -> Double.longBitsToDouble(word);
    };
  }

  /** {@link #toWord} without a box. */
  MethodHandle encoder() {
    return switch (this) {
      case FLOAT -> find(Primitive.class, "fromFloat", long.class, type);
      case DOUBLE -> find(Double.class, "doubleToRawLongBits", long.class, type);
      default -> cast(long.class, type);
    };
  }

  /** {@link #fromWord} without a box. */
  MethodHandle decoder() {
    return switch (this) {
      case FLOAT -> find(Primitive.class, "toFloat", type, long.class);
      case DOUBLE -> find(Double.class, "longBitsToDouble", type, long.class);
      default -> cast(type, long.class);
    };
  }

  static long fromFloat(float value) {
    return Integer.toUnsignedLong(Float.floatToRawIntBits(value));
  }

  static float toFloat(long word) {
    return Float.intBitsToFloat((int) word);
  }

  @Override
  public String toString() {
    return type.getName();
  }

  private static MethodHandle cast(Class<?> to, Class<?> from) {
    return MethodHandles.explicitCastArguments(
        MethodHandles.identity(long.class), MethodType.methodType(to, from));
  }

  private static MethodHandle find(Class<?> owner, String name, Class<?> to, Class<?> from) {
    try {
      return MethodHandles.lookup().findStatic(owner, name, MethodType.methodType(to, from));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the jar of mlir-graft is incomplete", e);
    }
  }
}
