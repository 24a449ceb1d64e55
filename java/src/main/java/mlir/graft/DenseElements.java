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
      this.type = type;
      this.element = ElementAttributes.staticType(type).elementType();
      this.resourceName = resourceName;
    }

    /**
     * {@return the attribute of an array of {@code i1}}
     *
     * @param elements all of them, in row-major order
     * @throws IllegalArgumentException if the elements are of another type
     * @throws MlirException if their number is wrong
     * @throws IllegalStateException if the view has ended
     */
    public Attribute from(boolean[] elements) {
      return fromArray(elements);
    }

    /**
     * {@return the attribute of an array of integers of 8 bits}
     *
     * @param elements all of them, in row-major order
     * @throws IllegalArgumentException if the elements are of another type
     * @throws MlirException if their number is wrong
     * @throws IllegalStateException if the view has ended
     */
    public Attribute from(byte[] elements) {
      return fromArray(elements);
    }

    /**
     * {@return the attribute of an array of integers of 16 bits}
     *
     * @param elements all of them, in row-major order
     * @throws IllegalArgumentException if the elements are of another type
     * @throws MlirException if their number is wrong
     * @throws IllegalStateException if the view has ended
     */
    public Attribute from(short[] elements) {
      return fromArray(elements);
    }

    /**
     * {@return the attribute of an array of integers of 32 bits}
     *
     * @param elements all of them, in row-major order
     * @throws IllegalArgumentException if the elements are of another type
     * @throws MlirException if their number is wrong
     * @throws IllegalStateException if the view has ended
     */
    public Attribute from(int[] elements) {
      return fromArray(elements);
    }

    /**
     * {@return the attribute of an array of integers of 64 bits, or {@code index}}
     *
     * @param elements all of them, in row-major order
     * @throws IllegalArgumentException if the elements are of another type
     * @throws MlirException if their number is wrong
     * @throws IllegalStateException if the view has ended
     */
    public Attribute from(long[] elements) {
      return fromArray(elements);
    }

    /**
     * {@return the attribute of an array of {@code f32}}
     *
     * @param elements all of them, in row-major order
     * @throws IllegalArgumentException if the elements are of another type
     * @throws MlirException if their number is wrong
     * @throws IllegalStateException if the view has ended
     */
    public Attribute from(float[] elements) {
      return fromArray(elements);
    }

    /**
     * {@return the attribute of an array of {@code f64}}
     *
     * @param elements all of them, in row-major order
     * @throws IllegalArgumentException if the elements are of another type
     * @throws MlirException if their number is wrong
     * @throws IllegalStateException if the view has ended
     */
    public Attribute from(double[] elements) {
      return fromArray(elements);
    }

    /**
     * {@return the attribute of all that remains in a buffer} This moves its position to its limit.
     *
     * @param elements costs a second copy if it is read-only and not direct
     * @throws IllegalArgumentException if the elements are no numbers, or need the native order and
     *     the buffer has another
     * @throws MlirException if the number of bytes is wrong
     * @throws IllegalStateException if the view has ended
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

  /**
   * {@return a maker of {@code dense<...>}} Equal ones are stored once.
   *
   * @param type a static tensor or vector type
   * @throws IllegalArgumentException if the type is of another kind
   * @throws IllegalStateException if {@code type} has ended
   */
  public static Factory dense(Type type) {
    return new Factory(type, null);
  }

  /**
   * {@return a maker of {@code dense_resource<name>}} Its bytes are printed after the module and
   * are not hashed, which suits large ones.
   *
   * @param type a static tensor or vector type
   * @param name gets a suffix if it is taken
   * @throws IllegalArgumentException if the type is of another kind
   * @throws IllegalStateException if {@code type} has ended
   */
  public static Factory resource(Type type, String name) {
    return new Factory(type, requireNonNull(name));
  }

  /** {@return the type of the elements} */
  public Type elementType() {
    return element;
  }

  /** {@return the bytes that all the elements take in a buffer} A splat counts as repeated. */
  public long byteSize() {
    return byteSize;
  }

  /**
   * {@return a new array of {@code i1}}
   *
   * @throws IllegalArgumentException if the elements are of another type
   * @throws IllegalStateException if they are too many for an array, or if the view has ended
   */
  public boolean[] toBooleans() {
    boolean[] elements = new boolean[length(boolean.class)];
    copyTo(elements);
    return elements;
  }

  /**
   * {@return a new array of integers of 8 bits}
   *
   * @throws IllegalArgumentException if the elements are of another type
   * @throws IllegalStateException if they are too many for an array, or if the view has ended
   */
  public byte[] toBytes() {
    byte[] elements = new byte[length(byte.class)];
    copyTo(elements);
    return elements;
  }

  /**
   * {@return a new array of integers of 16 bits}
   *
   * @throws IllegalArgumentException if the elements are of another type
   * @throws IllegalStateException if they are too many for an array, or if the view has ended
   */
  public short[] toShorts() {
    short[] elements = new short[length(short.class)];
    copyTo(elements);
    return elements;
  }

  /**
   * {@return a new array of integers of 32 bits}
   *
   * @throws IllegalArgumentException if the elements are of another type
   * @throws IllegalStateException if they are too many for an array, or if the view has ended
   */
  public int[] toInts() {
    int[] elements = new int[length(int.class)];
    copyTo(elements);
    return elements;
  }

  /**
   * {@return a new array of integers of 64 bits, or {@code index}}
   *
   * @throws IllegalArgumentException if the elements are of another type
   * @throws IllegalStateException if they are too many for an array, or if the view has ended
   */
  public long[] toLongs() {
    long[] elements = new long[length(long.class)];
    copyTo(elements);
    return elements;
  }

  /**
   * {@return a new array of {@code f32}}
   *
   * @throws IllegalArgumentException if the elements are of another type
   * @throws IllegalStateException if they are too many for an array, or if the view has ended
   */
  public float[] toFloats() {
    float[] elements = new float[length(float.class)];
    copyTo(elements);
    return elements;
  }

  /**
   * {@return a new array of {@code f64}}
   *
   * @throws IllegalArgumentException if the elements are of another type
   * @throws IllegalStateException if they are too many for an array, or if the view has ended
   */
  public double[] toDoubles() {
    double[] elements = new double[length(double.class)];
    copyTo(elements);
    return elements;
  }

  /**
   * {@return a new buffer on the heap, in the native order and ready to be read}
   *
   * @throws IllegalStateException if the elements are too many for an array, or if the view has
   *     ended
   */
  public ByteBuffer toByteBuffer() {
    ByteBuffer elements = ByteBuffer.allocate(checkLength(byteSize)).order(ByteOrder.nativeOrder());
    copyTo(elements);
    return elements.flip();
  }

  /**
   * Fills an array with {@code i1}.
   *
   * @param target has exactly the right length
   * @throws IllegalArgumentException if the elements are of another type
   * @throws MlirException if the length is wrong
   * @throws IllegalStateException if the view has ended
   */
  public void copyTo(boolean[] target) {
    long size = HostBuffer.ofArray(target, element).size();
    Errors.check(copyBooleans(attribute.handle(), target, size));
  }

  /**
   * Fills an array with integers of 8 bits.
   *
   * @param target has exactly the right length
   * @throws IllegalArgumentException if the elements are of another type
   * @throws MlirException if the length is wrong
   * @throws IllegalStateException if the view has ended
   */
  public void copyTo(byte[] target) {
    fill(HostBuffer.ofArray(target, element));
  }

  /**
   * Fills an array with integers of 16 bits.
   *
   * @param target has exactly the right length
   * @throws IllegalArgumentException if the elements are of another type
   * @throws MlirException if the length is wrong
   * @throws IllegalStateException if the view has ended
   */
  public void copyTo(short[] target) {
    fill(HostBuffer.ofArray(target, element));
  }

  /**
   * Fills an array with integers of 32 bits.
   *
   * @param target has exactly the right length
   * @throws IllegalArgumentException if the elements are of another type
   * @throws MlirException if the length is wrong
   * @throws IllegalStateException if the view has ended
   */
  public void copyTo(int[] target) {
    fill(HostBuffer.ofArray(target, element));
  }

  /**
   * Fills an array with integers of 64 bits, or {@code index}.
   *
   * @param target has exactly the right length
   * @throws IllegalArgumentException if the elements are of another type
   * @throws MlirException if the length is wrong
   * @throws IllegalStateException if the view has ended
   */
  public void copyTo(long[] target) {
    fill(HostBuffer.ofArray(target, element));
  }

  /**
   * Fills an array with {@code f32}.
   *
   * @param target has exactly the right length
   * @throws IllegalArgumentException if the elements are of another type
   * @throws MlirException if the length is wrong
   * @throws IllegalStateException if the view has ended
   */
  public void copyTo(float[] target) {
    fill(HostBuffer.ofArray(target, element));
  }

  /**
   * Fills an array with {@code f64}.
   *
   * @param target has exactly the right length
   * @throws IllegalArgumentException if the elements are of another type
   * @throws MlirException if the length is wrong
   * @throws IllegalStateException if the view has ended
   */
  public void copyTo(double[] target) {
    fill(HostBuffer.ofArray(target, element));
  }

  /**
   * Puts the elements at the buffer's position, and moves that past them.
   *
   * @param target on the heap or direct
   * @throws BufferOverflowException if less than {@link #byteSize} remains
   * @throws ReadOnlyBufferException if the buffer is read-only
   * @throws IllegalArgumentException if the elements need the native order, and the buffer has
   *     another
   * @throws IllegalStateException if the view has ended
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
