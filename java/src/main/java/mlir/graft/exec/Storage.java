// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Objects;
import mlir.graft.internal.Native;
import org.jspecify.annotations.Nullable;

/** A run of elements that compiled code can be given: part of an array, or a direct buffer. */
final class Storage {
  final Primitive element;

  /** A primitive array, or a direct buffer whose position nobody else can move. */
  final Object memory;

  /** The index in {@link #memory} of the first element. */
  final int start;

  final int length;

  private Storage(Primitive element, Object memory, int start, int length) {
    this.element = element;
    this.memory = memory;
    this.start = start;
    this.length = length;
  }

  /** The elements of an array or a buffer of this class, or null if there is no such class. */
  static @Nullable Primitive elementOf(Class<?> type) {
    for (Primitive element : Primitive.values()) {
      if (type.getComponentType() == element.type
          || (element != Primitive.BOOLEAN && bufferClass(element).isAssignableFrom(type))) {
        return element;
      }
    }
    return null;
  }

  /** All of an array, or what remains of a buffer. */
  static Storage of(Object data) {
    Primitive element = elementOf(data.getClass());
    if (element == null) {
      throw new IllegalArgumentException(
          "a " + data.getClass().getSimpleName() + " is no array or buffer of numbers or booleans");
    }
    if (!(data instanceof Buffer buffer)) {
      return new Storage(element, data, 0, Array.getLength(data));
    }
    requireWritable(buffer);
    requireNative(element, order(buffer));
    Buffer rest = buffer.slice();
    if (rest.isDirect()) {
      return new Storage(element, rest, 0, rest.capacity());
    }
    if (!rest.hasArray()) {
      throw new IllegalArgumentException("the buffer is not direct, and has no array of its own");
    }
    return new Storage(element, rest.array(), rest.arrayOffset(), rest.capacity());
  }

  /** What remains of {@code bytes}, taken for elements of any type. */
  static Storage ofBytes(ByteBuffer bytes, Primitive element) {
    requireWritable(bytes);
    requireNative(element, bytes.order());
    ByteBuffer rest = bytes.slice().order(ByteOrder.nativeOrder());
    if (rest.capacity() % element.size != 0) {
      throw new IllegalArgumentException(
          rest.capacity() + " bytes are no whole number of " + element + "s");
    }
    return switch (element) {
      case BOOLEAN -> rest.isDirect() ? new Storage(element, rest, 0, rest.capacity()) : of(rest);
      case BYTE -> of(rest);
      case SHORT -> of(rest.asShortBuffer());
      case INT -> of(rest.asIntBuffer());
      case LONG -> of(rest.asLongBuffer());
      case FLOAT -> of(rest.asFloatBuffer());
      case DOUBLE -> of(rest.asDoubleBuffer());
    };
  }

  boolean isDirect() {
    return memory instanceof Buffer;
  }

  /** Throws if the buffer is that of a memory segment which has been freed. JNI does not ask. */
  long address() {
    if (length > 0) {
      get(0);
    }
    return Native.getBufferAddress(memory);
  }

  /** An element, as the word of {@link Primitive#toWord}. */
  long get(int index) {
    int at = start + Objects.checkIndex(index, length);
    boolean direct = isDirect();
    return switch (element) {
      case BOOLEAN -> (direct ? ((ByteBuffer) memory).get(at) != 0 : booleans()[at]) ? 1 : 0;
      case BYTE -> direct ? ((ByteBuffer) memory).get(at) : ((byte[]) memory)[at];
      case SHORT -> direct ? ((ShortBuffer) memory).get(at) : ((short[]) memory)[at];
      case INT -> direct ? ((IntBuffer) memory).get(at) : ((int[]) memory)[at];
      case LONG -> direct ? ((LongBuffer) memory).get(at) : ((long[]) memory)[at];
      case FLOAT ->
          Primitive.fromFloat(direct ? ((FloatBuffer) memory).get(at) : ((float[]) memory)[at]);
      case DOUBLE ->
          Double.doubleToRawLongBits(
              direct ? ((DoubleBuffer) memory).get(at) : ((double[]) memory)[at]);
    };
  }

  void set(int index, long word) {
    int at = start + Objects.checkIndex(index, length);
    if (isDirect()) {
      switch (element) {
        case BOOLEAN, BYTE -> ((ByteBuffer) memory).put(at, (byte) word);
        case SHORT -> ((ShortBuffer) memory).put(at, (short) word);
        case INT -> ((IntBuffer) memory).put(at, (int) word);
        case LONG -> ((LongBuffer) memory).put(at, word);
        case FLOAT -> ((FloatBuffer) memory).put(at, Primitive.toFloat(word));
        case DOUBLE -> ((DoubleBuffer) memory).put(at, Double.longBitsToDouble(word));
      }
      return;
    }
    switch (element) {
      case BOOLEAN -> booleans()[at] = word != 0;
      case BYTE -> ((byte[]) memory)[at] = (byte) word;
      case SHORT -> ((short[]) memory)[at] = (short) word;
      case INT -> ((int[]) memory)[at] = (int) word;
      case LONG -> ((long[]) memory)[at] = word;
      case FLOAT -> ((float[]) memory)[at] = Primitive.toFloat(word);
      case DOUBLE -> ((double[]) memory)[at] = Double.longBitsToDouble(word);
    }
  }

  private boolean[] booleans() {
    return (boolean[]) memory;
  }

  private static Class<?> bufferClass(Primitive element) {
    return switch (element) {
      case BOOLEAN, BYTE -> ByteBuffer.class;
      case SHORT -> ShortBuffer.class;
      case INT -> IntBuffer.class;
      case LONG -> LongBuffer.class;
      case FLOAT -> FloatBuffer.class;
      case DOUBLE -> DoubleBuffer.class;
    };
  }

  private static ByteOrder order(Buffer buffer) {
    return switch (Objects.requireNonNull(elementOf(buffer.getClass()))) {
      case BOOLEAN, BYTE -> ((ByteBuffer) buffer).order();
      case SHORT -> ((ShortBuffer) buffer).order();
      case INT -> ((IntBuffer) buffer).order();
      case LONG -> ((LongBuffer) buffer).order();
      case FLOAT -> ((FloatBuffer) buffer).order();
      case DOUBLE -> ((DoubleBuffer) buffer).order();
    };
  }

  private static void requireWritable(Buffer buffer) {
    if (buffer.isReadOnly()) {
      throw new IllegalArgumentException(
          "the buffer is read-only, and compiled code may write to any memref");
    }
  }

  private static void requireNative(Primitive element, ByteOrder order) {
    if (element.size > 1 && order != ByteOrder.nativeOrder()) {
      throw new IllegalArgumentException(
          "the buffer is " + order + ", and compiled code needs ByteOrder.nativeOrder()");
    }
  }
}
