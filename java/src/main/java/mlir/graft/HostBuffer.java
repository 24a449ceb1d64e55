// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Java memory that has been checked against an element type, as Buffers.h takes it.
 *
 * @param memory a direct buffer if {@code isDirect}, and otherwise a primitive array
 */
record HostBuffer(Object memory, boolean isDirect, long offset, long size) {
  static HostBuffer ofArray(Object array, Type element) {
    long each = scalarSize(array.getClass().getComponentType(), element);
    return new HostBuffer(array, false, 0, each * Array.getLength(array));
  }

  /** {@code slice} is the caller's own, so no other thread can move its bounds. */
  static HostBuffer ofSlice(ByteBuffer slice) {
    if (slice.isDirect()) {
      if (slice.hasRemaining()) {
        // From Java 22 on the memory may have been freed, and only Java can tell.
        slice.get(0);
      }
      return new HostBuffer(slice, true, 0, slice.capacity());
    }
    if (slice.hasArray()) {
      return new HostBuffer(slice.array(), false, slice.arrayOffset(), slice.capacity());
    }
    // A read-only buffer hides its array.
    return ofSlice(ByteBuffer.allocate(slice.capacity()).put(slice).flip());
  }

  /** Throws unless {@code buffer} would read such elements as MLIR does. */
  static void checkOrder(ByteBuffer buffer, Type element) {
    if (width(scalar(element)) > Byte.SIZE && !buffer.order().equals(ByteOrder.nativeOrder())) {
      throw new IllegalArgumentException(
          "a buffer of " + element.brief() + " needs order(ByteOrder.nativeOrder())");
    }
  }

  /** The bytes of one {@code primitive}. Throws unless it is Java's type for such elements. */
  static int scalarSize(Class<?> primitive, Type element) {
    Type scalar = scalar(element);
    Class<?> expected = primitiveFor(scalar);
    if (primitive != expected) {
      throw new IllegalArgumentException(
          "elements of type %s take a %s, not a %s[]"
              .formatted(
                  element.brief(),
                  expected == void.class ? "ByteBuffer" : expected + "[]",
                  primitive));
    }
    return Math.max(1, width(scalar) / Byte.SIZE);
  }

  /** It is {@code void} where Java has none. */
  private static Class<?> primitiveFor(Type scalar) {
    if (scalar.isFloat()) {
      return mlirTypeIsAF32(scalar.raw)
          ? float.class
          : mlirTypeIsAF64(scalar.raw) ? double.class : void.class;
    }
    return switch (width(scalar)) {
      case 1 -> boolean.class;
      case Byte.SIZE -> byte.class;
      case Short.SIZE -> short.class;
      case Integer.SIZE -> int.class;
      case Long.SIZE -> long.class;
      default -> void.class;
    };
  }

  private static Type scalar(Type element) {
    Type scalar =
        element.isComplex()
            ? new Type(element.scope, mlirComplexTypeGetElementType(element.raw))
            : element;
    // C refuses these too, but it would print them, and so call Java, while an array is pinned.
    if (!scalar.isInteger() && !scalar.isIndex() && !scalar.isFloat()) {
      throw new IllegalArgumentException(
          "a buffer cannot hold elements of type " + element.brief());
    }
    return scalar;
  }

  private static int width(Type scalar) {
    return scalar.isIndex() ? Long.SIZE : scalar.width();
  }
}
