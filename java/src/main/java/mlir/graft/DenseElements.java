// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ReadOnlyBufferException;
import mlir.graft.internal.*;
import org.jspecify.annotations.Nullable;

/**
 * The elements of dense elements, a dense resource or a dense array, from and to Java's memory.
 * Each way takes one copy, and no array or buffer is ever shared with the context.
 *
 * <pre>{@code
 * Attribute weights = DenseElements.dense(type).from(new float[] {1, 2, 3, 4});
 * float[] again = weights.asElements().toFloats();
 * }</pre>
 *
 * <p>Elements are in row-major order, and a complex number is its two parts. An array must be of
 * Java's type for the elements, or {@link IllegalArgumentException} is thrown. A {@link ByteBuffer}
 * takes any numbers, such as {@code f16} or {@code i4}, each in its width rounded up to whole
 * bytes. Where that is more than one, it must have the {@linkplain ByteOrder#nativeOrder native
 * order}. A wrong number of elements is an {@link MlirException}.
 */
public final class DenseElements {
  /** Makes attributes of one type. The context keeps their elements for as long as it lives. */
  public static final class Factory {
    private final Type type;
    private final Type element;
    private final @Nullable String resourceName;

    private Factory(Type type, @Nullable String resourceName) {
      if (!(type.isTensor() || type.isVector()) || !type.asShaped().hasStaticShape()) {
        throw new IllegalArgumentException(type.brief() + " is no static tensor or vector type");
      }
      this.type = type;
      this.element = type.asShaped().elementType();
      this.resourceName = resourceName;
    }

    /** For {@code i1}. */
    public Attribute from(boolean[] elements) {
      return fromArray(elements);
    }

    /** For integers of 8 bits. */
    public Attribute from(byte[] elements) {
      return fromArray(elements);
    }

    /** For integers of 16 bits. */
    public Attribute from(short[] elements) {
      return fromArray(elements);
    }

    /** For integers of 32 bits. */
    public Attribute from(int[] elements) {
      return fromArray(elements);
    }

    /** For integers of 64 bits, or {@code index}. */
    public Attribute from(long[] elements) {
      return fromArray(elements);
    }

    /** For {@code f32}. */
    public Attribute from(float[] elements) {
      return fromArray(elements);
    }

    /** For {@code f64}. */
    public Attribute from(double[] elements) {
      return fromArray(elements);
    }

    /**
     * Takes all that remains in the buffer, and moves its position to its limit. A buffer that is
     * read-only and not direct costs a second copy.
     */
    public Attribute from(ByteBuffer elements) {
      HostBuffer.checkOrder(elements, element);
      Attribute made = make(HostBuffer.ofSlice(elements.slice()));
      elements.position(elements.limit());
      return made;
    }

    private Attribute fromArray(Object elements) {
      return make(HostBuffer.ofArray(elements, element));
    }

    private Attribute make(HostBuffer from) {
      long shaped = type.handle();
      long[] made = new long[1];
      Errors.check(
          resourceName == null
              ? makeDenseElements(
                  shaped, from.memory(), from.isDirect(), from.offset(), from.size(), made)
              : makeDenseResource(
                  shaped,
                  resourceName,
                  from.memory(),
                  from.isDirect(),
                  from.offset(),
                  from.size(),
                  made));
      return new Attribute(type.scope, made[0]);
    }
  }

  /** The longest array that every JVM can make. */
  private static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

  private final Attribute attribute;
  private final Type element;
  private final long byteSize;

  DenseElements(Attribute attribute) {
    long[] size = new long[1];
    long handle = attribute.handle();
    this.attribute = attribute;
    this.element =
        new Type(
            attribute.scope,
            attribute.scope.ask(out -> graftElementsAttrGetLayout(handle, out, size)));
    this.byteSize = size[0];
  }

  /** Makes {@code dense<...>} of a static tensor or vector type. Equal ones are stored once. */
  public static Factory dense(Type type) {
    return new Factory(type, null);
  }

  /**
   * Makes {@code dense_resource<name>} of a static tensor or vector type. Its bytes are printed
   * after the module and are not hashed, which suits large ones. A name that is taken gets a
   * suffix.
   */
  public static Factory resource(Type type, String name) {
    return new Factory(type, requireNonNull(name));
  }

  public Type elementType() {
    return element;
  }

  /** The bytes that all the elements take in a buffer. A splat counts as repeated. */
  public long byteSize() {
    return byteSize;
  }

  /** A new array of {@code i1}. */
  public boolean[] toBooleans() {
    boolean[] elements = new boolean[length(boolean.class)];
    copyTo(elements);
    return elements;
  }

  /** A new array of integers of 8 bits. */
  public byte[] toBytes() {
    byte[] elements = new byte[length(byte.class)];
    copyTo(elements);
    return elements;
  }

  /** A new array of integers of 16 bits. */
  public short[] toShorts() {
    short[] elements = new short[length(short.class)];
    copyTo(elements);
    return elements;
  }

  /** A new array of integers of 32 bits. */
  public int[] toInts() {
    int[] elements = new int[length(int.class)];
    copyTo(elements);
    return elements;
  }

  /** A new array of integers of 64 bits, or {@code index}. */
  public long[] toLongs() {
    long[] elements = new long[length(long.class)];
    copyTo(elements);
    return elements;
  }

  /** A new array of {@code f32}. */
  public float[] toFloats() {
    float[] elements = new float[length(float.class)];
    copyTo(elements);
    return elements;
  }

  /** A new array of {@code f64}. */
  public double[] toDoubles() {
    double[] elements = new double[length(double.class)];
    copyTo(elements);
    return elements;
  }

  /** A new buffer on the heap, in the native order and ready to be read. */
  public ByteBuffer toByteBuffer() {
    ByteBuffer elements = ByteBuffer.allocate(checkLength(byteSize)).order(ByteOrder.nativeOrder());
    copyTo(elements);
    return elements.flip();
  }

  /** Fills an array of exactly the right length with {@code i1}. */
  public void copyTo(boolean[] target) {
    long size = HostBuffer.ofArray(target, element).size();
    Errors.check(copyBooleans(attribute.handle(), target, size));
  }

  /** Fills an array of exactly the right length with integers of 8 bits. */
  public void copyTo(byte[] target) {
    fill(HostBuffer.ofArray(target, element));
  }

  /** Fills an array of exactly the right length with integers of 16 bits. */
  public void copyTo(short[] target) {
    fill(HostBuffer.ofArray(target, element));
  }

  /** Fills an array of exactly the right length with integers of 32 bits. */
  public void copyTo(int[] target) {
    fill(HostBuffer.ofArray(target, element));
  }

  /** Fills an array of exactly the right length with integers of 64 bits, or {@code index}. */
  public void copyTo(long[] target) {
    fill(HostBuffer.ofArray(target, element));
  }

  /** Fills an array of exactly the right length with {@code f32}. */
  public void copyTo(float[] target) {
    fill(HostBuffer.ofArray(target, element));
  }

  /** Fills an array of exactly the right length with {@code f64}. */
  public void copyTo(double[] target) {
    fill(HostBuffer.ofArray(target, element));
  }

  /**
   * Puts the elements at the buffer's position, and moves that past them.
   *
   * @throws BufferOverflowException if less than {@link #byteSize} remains
   * @throws ReadOnlyBufferException if the buffer is read-only
   */
  public void copyTo(ByteBuffer target) {
    HostBuffer.checkOrder(target, element);
    if (target.isReadOnly()) {
      throw new ReadOnlyBufferException();
    }
    if (target.remaining() < byteSize) {
      throw new BufferOverflowException();
    }
    int start = target.position();
    fill(HostBuffer.ofSlice(target.slice(start, (int) byteSize)));
    target.position(start + (int) byteSize);
  }

  private void fill(HostBuffer to) {
    Errors.check(
        copyElements(attribute.handle(), to.memory(), to.isDirect(), to.offset(), to.size()));
  }

  private int length(Class<?> primitive) {
    return checkLength(byteSize / HostBuffer.scalarSize(primitive, element));
  }

  private static int checkLength(long length) {
    if (length > MAX_LENGTH) {
      throw new IllegalStateException("a Java array cannot have a length of " + length);
    }
    return (int) length;
  }
}
