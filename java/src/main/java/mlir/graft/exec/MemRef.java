// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.Arrays;
import java.util.Objects;
import mlir.graft.internal.Scope;
import org.jspecify.annotations.Nullable;

/**
 * The value of a {@code memref}: a view, with a shape and strides, of an array or a buffer. It
 * copies nothing, so a write through either shows in the other.
 *
 * <p>One that compiled code returns has an array of its own. One that a {@link HostFunction} is
 * given is the compiled code's memory, and throws {@link IllegalStateException} on another thread
 * or once that function has returned. If that memory is a constant global, a write ends the JVM, as
 * one by the code would.
 */
public final class MemRef {
  final Storage storage;

  /** The index in the storage of the element whose indices are all 0. */
  final int offset;

  final long[] shape;
  final long[] strides;

  /** The callback that lends the storage, if any. */
  private final @Nullable Scope scope;

  MemRef(Storage storage, int offset, long[] shape, long[] strides, @Nullable Scope scope) {
    this.storage = storage;
    this.offset = offset;
    this.shape = shape;
    this.strides = strides;
    this.scope = scope;
  }

  /**
   * {@return a dense view of {@code i1} in an array} With no shape it has rank 1, and is the whole
   * array.
   *
   * @param data the elements, with the last dimension innermost
   * @param shape the size of each dimension
   * @throws IllegalArgumentException if a size is negative, or if the shape needs more elements
   *     than there are
   */
  public static MemRef of(boolean[] data, long... shape) {
    return dense(Storage.of(data), shape);
  }

  /**
   * {@return a dense view of {@code i8} in an array} With no shape it has rank 1, and is the whole
   * array.
   *
   * @param data the elements, with the last dimension innermost
   * @param shape the size of each dimension
   * @throws IllegalArgumentException if a size is negative, or if the shape needs more elements
   *     than there are
   */
  public static MemRef of(byte[] data, long... shape) {
    return dense(Storage.of(data), shape);
  }

  /**
   * {@return a dense view of {@code i16}, {@code f16} or {@code bf16} in an array} With no shape it
   * has rank 1, and is the whole array.
   *
   * @param data the elements, with the last dimension innermost
   * @param shape the size of each dimension
   * @throws IllegalArgumentException if a size is negative, or if the shape needs more elements
   *     than there are
   */
  public static MemRef of(short[] data, long... shape) {
    return dense(Storage.of(data), shape);
  }

  /**
   * {@return a dense view of {@code i32} in an array} With no shape it has rank 1, and is the whole
   * array.
   *
   * @param data the elements, with the last dimension innermost
   * @param shape the size of each dimension
   * @throws IllegalArgumentException if a size is negative, or if the shape needs more elements
   *     than there are
   */
  public static MemRef of(int[] data, long... shape) {
    return dense(Storage.of(data), shape);
  }

  /**
   * {@return a dense view of {@code i64} or {@code index} in an array} With no shape it has rank 1,
   * and is the whole array.
   *
   * @param data the elements, with the last dimension innermost
   * @param shape the size of each dimension
   * @throws IllegalArgumentException if a size is negative, or if the shape needs more elements
   *     than there are
   */
  public static MemRef of(long[] data, long... shape) {
    return dense(Storage.of(data), shape);
  }

  /**
   * {@return a dense view of {@code f32} in an array} With no shape it has rank 1, and is the whole
   * array.
   *
   * @param data the elements, with the last dimension innermost
   * @param shape the size of each dimension
   * @throws IllegalArgumentException if a size is negative, or if the shape needs more elements
   *     than there are
   */
  public static MemRef of(float[] data, long... shape) {
    return dense(Storage.of(data), shape);
  }

  /**
   * {@return a dense view of {@code f64} in an array} With no shape it has rank 1, and is the whole
   * array.
   *
   * @param data the elements, with the last dimension innermost
   * @param shape the size of each dimension
   * @throws IllegalArgumentException if a size is negative, or if the shape needs more elements
   *     than there are
   */
  public static MemRef of(double[] data, long... shape) {
    return dense(Storage.of(data), shape);
  }

  /**
   * {@return a dense view of what lies between the position and the limit of a buffer} With no
   * shape it has rank 1, and is all of that.
   *
   * @param data the elements, with the last dimension innermost
   * @param shape the size of each dimension
   * @throws IllegalArgumentException if a size is negative, or if the shape needs more elements
   *     than there are, or if the buffer is a {@code CharBuffer}, is read-only, is not in the
   *     native byte order, or neither is direct nor has an array
   */
  public static MemRef of(Buffer data, long... shape) {
    return dense(Storage.of(data), shape);
  }

  /**
   * {@return another view of the same array or buffer, of any rank, 0 too}
   *
   * @param offset where its first element is, in elements from the start of the array or buffer
   * @param shape the size of each dimension
   * @param strides the distance between neighbours in each dimension, in elements
   * @throws IllegalArgumentException unless there is a stride for each size, no number is negative,
   *     and the view lies within the array or buffer
   */
  public MemRef strided(long offset, long[] shape, long[] strides) {
    return checked(storage, offset, shape.clone(), strides.clone(), scope);
  }

  /** {@return the primitive type of its elements, such as {@code float.class}} */
  public Class<?> elementType() {
    return storage.element.type;
  }

  /** {@return the number of its dimensions} */
  public int rank() {
    return shape.length;
  }

  /** {@return the size of each dimension} */
  public long[] shape() {
    return shape.clone();
  }

  /** {@return the distance between neighbours in each dimension, in elements} */
  public long[] strides() {
    return strides.clone();
  }

  /**
   * {@return an integer element, extended by its sign, or a boolean as 0 or 1}
   *
   * @param indices one for each dimension, from 0
   * @throws IndexOutOfBoundsException unless there is an index within each dimension
   * @throws IllegalStateException if the elements are floats, or if the view has ended
   */
  public long getLong(long... indices) {
    require(!storage.element.isFloat(), "integers");
    return storage.get(locate(indices));
  }

  /**
   * {@return a floating-point element}
   *
   * @param indices one for each dimension, from 0
   * @throws IndexOutOfBoundsException unless there is an index within each dimension
   * @throws IllegalStateException if the elements are neither {@code float}s nor {@code double}s,
   *     or if the view has ended
   */
  public double getDouble(long... indices) {
    require(storage.element.isFloat(), "floats");
    return ((Number) storage.element.fromWord(storage.get(locate(indices)))).doubleValue();
  }

  /**
   * Sets an integer element to the low bits of {@code value}, or a boolean to its lowest.
   *
   * @param value what to store
   * @param indices one for each dimension, from 0
   * @throws IndexOutOfBoundsException unless there is an index within each dimension
   * @throws IllegalStateException if the elements are floats, or if the view has ended
   */
  public void setLong(long value, long... indices) {
    require(!storage.element.isFloat(), "integers");
    storage.set(locate(indices), storage.element == Primitive.BOOLEAN ? value & 1 : value);
  }

  /**
   * Sets a floating-point element, rounding {@code value} for a {@code float}.
   *
   * @param value what to store
   * @param indices one for each dimension, from 0
   * @throws IndexOutOfBoundsException unless there is an index within each dimension
   * @throws IllegalStateException if the elements are neither {@code float}s nor {@code double}s,
   *     or if the view has ended
   */
  public void setDouble(double value, long... indices) {
    require(storage.element.isFloat(), "floats");
    storage.set(
        locate(indices),
        storage.element == Primitive.FLOAT
            ? Primitive.fromFloat((float) value)
            : Double.doubleToRawLongBits(value));
  }

  /**
   * {@return a copy of the elements, with the last dimension innermost}
   *
   * @throws ArithmeticException if there are more than {@link Integer#MAX_VALUE}, as strides of 0
   *     allow
   * @throws IllegalStateException if they are not {@code boolean}s, or if the view has ended
   */
  public boolean[] toBooleanArray() {
    return (boolean[]) toArray(Primitive.BOOLEAN);
  }

  /**
   * {@return a copy of the elements, with the last dimension innermost}
   *
   * @throws ArithmeticException if there are more than {@link Integer#MAX_VALUE}, as strides of 0
   *     allow
   * @throws IllegalStateException if they are not {@code byte}s, or if the view has ended
   */
  public byte[] toByteArray() {
    return (byte[]) toArray(Primitive.BYTE);
  }

  /**
   * {@return a copy of the elements, with the last dimension innermost}
   *
   * @throws ArithmeticException if there are more than {@link Integer#MAX_VALUE}, as strides of 0
   *     allow
   * @throws IllegalStateException if they are not {@code short}s, or if the view has ended
   */
  public short[] toShortArray() {
    return (short[]) toArray(Primitive.SHORT);
  }

  /**
   * {@return a copy of the elements, with the last dimension innermost}
   *
   * @throws ArithmeticException if there are more than {@link Integer#MAX_VALUE}, as strides of 0
   *     allow
   * @throws IllegalStateException if they are not {@code int}s, or if the view has ended
   */
  public int[] toIntArray() {
    return (int[]) toArray(Primitive.INT);
  }

  /**
   * {@return a copy of the elements, with the last dimension innermost}
   *
   * @throws ArithmeticException if there are more than {@link Integer#MAX_VALUE}, as strides of 0
   *     allow
   * @throws IllegalStateException if they are not {@code long}s, or if the view has ended
   */
  public long[] toLongArray() {
    return (long[]) toArray(Primitive.LONG);
  }

  /**
   * {@return a copy of the elements, with the last dimension innermost}
   *
   * @throws ArithmeticException if there are more than {@link Integer#MAX_VALUE}, as strides of 0
   *     allow
   * @throws IllegalStateException if they are not {@code float}s, or if the view has ended
   */
  public float[] toFloatArray() {
    return (float[]) toArray(Primitive.FLOAT);
  }

  /**
   * {@return a copy of the elements, with the last dimension innermost}
   *
   * @throws ArithmeticException if there are more than {@link Integer#MAX_VALUE}, as strides of 0
   *     allow
   * @throws IllegalStateException if they are not {@code double}s, or if the view has ended
   */
  public double[] toDoubleArray() {
    return (double[]) toArray(Primitive.DOUBLE);
  }

  /** Its elements' type and its shape, as in {@code float[2, 3]}. */
  @Override
  public String toString() {
    return storage.element + Arrays.toString(shape);
  }

  /** A view with exactly this shape, so of rank 0 for an empty one. */
  static MemRef shaped(Storage storage, long[] shape) {
    return checked(storage, 0, shape, denseStrides(shape), null);
  }

  /** The number of elements of a shape, or {@code Long.MAX_VALUE} if that is less. */
  static long count(long[] shape) {
    return Arrays.stream(shape).reduce(1, MemRef::times);
  }

  /** Throws if the storage was only lent, and is gone. */
  void checkAlive() {
    if (scope != null) {
      scope.check();
    }
  }

  private static MemRef dense(Storage storage, long[] shape) {
    return shaped(storage, shape.length == 0 ? new long[] {storage.length} : shape.clone());
  }

  private static long[] denseStrides(long[] shape) {
    long[] strides = new long[shape.length];
    long stride = 1;
    for (int i = shape.length - 1; i >= 0; i--) {
      strides[i] = stride;
      stride = times(stride, Math.max(shape[i], 0));
    }
    return strides;
  }

  private static MemRef checked(
      Storage storage, long offset, long[] shape, long[] strides, @Nullable Scope scope) {
    if (!fits(storage.length, offset, shape, strides)) {
      throw new IllegalArgumentException(
          "the shape %s with the strides %s at the offset %d is no view of %d elements"
              .formatted(Arrays.toString(shape), Arrays.toString(strides), offset, storage.length));
    }
    return new MemRef(storage, (int) offset, shape, strides, scope);
  }

  private static boolean fits(int length, long offset, long[] shape, long[] strides) {
    if (shape.length != strides.length || offset < 0 || offset > length) {
      return false;
    }
    boolean isEmpty = false;
    long last = offset;
    for (int i = 0; i < shape.length; i++) {
      if (shape[i] < 0 || strides[i] < 0) {
        return false;
      }
      isEmpty |= shape[i] == 0;
      last += Math.min(times(Math.max(shape[i] - 1, 0), strides[i]), length);
    }
    return isEmpty || last < length;
  }

  /** Saturates. Neither is negative. */
  private static long times(long a, long b) {
    return Math.multiplyHigh(a, b) != 0 || a * b < 0 ? Long.MAX_VALUE : a * b;
  }

  private int locate(long[] indices) {
    if (indices.length != shape.length) {
      throw new IndexOutOfBoundsException(indices.length + " indices for a " + this);
    }
    long at = offset;
    for (int i = 0; i < indices.length; i++) {
      at += Objects.checkIndex(indices[i], shape[i]) * strides[i];
    }
    return (int) at;
  }

  private Object toArray(Primitive element) {
    require(storage.element == element, element + "s");
    int count = Math.toIntExact(count(shape));
    Object array = Array.newInstance(element.type, count);
    if (!storage.isDirect() && Arrays.equals(strides, denseStrides(shape))) {
      System.arraycopy(storage.memory, storage.start + offset, array, 0, count);
      return array;
    }
    Storage copy = Storage.of(array);
    long[] indices = new long[shape.length];
    for (int i = 0; i < count; i++) {
      copy.set(i, storage.get(locate(indices)));
      for (int d = shape.length - 1; d >= 0 && ++indices[d] == shape[d]; d--) {
        indices[d] = 0;
      }
    }
    return array;
  }

  /** Every access starts here. */
  private void require(boolean holds, String expected) {
    checkAlive();
    if (!holds) {
      throw new IllegalStateException("the elements of a " + this + " are not " + expected);
    }
  }
}
