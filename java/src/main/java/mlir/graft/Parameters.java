// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.lang.invoke.MethodType;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.stream.IntStream;
import mlir.graft.internal.*;

/**
 * The parameters of a type or an attribute that was defined through this library. Each is an
 * attribute, and can be given and read as a Java value.
 *
 * <table>
 *   <caption>What a Java value stands for</caption>
 *   <tr><th>Java</th><th>Parameter</th></tr>
 *   <tr><td>{@code boolean}</td><td>A boolean.</td></tr>
 *   <tr><td>{@code long}, {@code int}, {@code BigInteger}</td>
 *       <td>An integer of the constraint's type, which it must fit, or an enum's value. A signless
 *       integer is read as signed.</td></tr>
 *   <tr><td>{@code double}</td>
 *       <td>A float. It is rounded to the constraint's type, and never when it is read.</td></tr>
 *   <tr><td>{@code String}</td><td>A string, a flat symbol reference or an enum's keywords.</td></tr>
 *   <tr><td>An enum constant</td><td>The case with its keyword: see {@link EnumDefinition}.</td></tr>
 *   <tr><td>A {@code Set} of enum constants</td><td>Their bits, in a bit enum.</td></tr>
 *   <tr><td>{@link Type}, {@link Attribute}</td><td>Itself.</td></tr>
 *   <tr><td>{@code List}</td><td>An array or a dense array.</td></tr>
 *   <tr><td>An empty {@code Optional}</td><td>One that is absent, or has its default.</td></tr>
 * </table>
 *
 * <p>Reading throws {@link NoSuchElementException} if the kind has no such parameter, or if it is
 * absent and the method has no way to say so. It throws {@link MlirException} if the value is of
 * another sort.
 */
public final class Parameters extends View {
  /** A C function that reads one value of a parameter into a word. */
  private interface Getter {
    long get(long parameters, String name, long index, long[] value);
  }

  private interface Reader<T> {
    T read(Parameters parameters, String name, long index);
  }

  private static final Map<Class<?>, Reader<?>> READERS =
      Map.<Class<?>, Reader<?>>of(
          Boolean.class, Parameters::boolAt,
          Integer.class, (self, name, index) -> Math.toIntExact(self.longAt(name, index)),
          Long.class, Parameters::longAt,
          BigInteger.class, Parameters::bigIntegerAt,
          Double.class, Parameters::doubleAt,
          String.class, Parameters::stringAt,
          Type.class, Parameters::typeAt,
          Attribute.class, Parameters::attributeAt);

  Parameters(Scope scope, long raw) {
    super(scope, raw, false);
  }

  /**
   * {@return the context of the type or attribute}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Context context() {
    return Context.of(scope, graftParametersGetContext(handle()));
  }

  /**
   * {@return the number of parameters that the kind declares, absent ones too}
   *
   * @throws IllegalStateException if the view has ended
   */
  public int size() {
    return (int) graftParametersGetSize(handle());
  }

  /**
   * {@return the parameters that are present, in the order of their declaration}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Attribute> all() {
    return IntStream.range(0, size()).mapToObj(this::find).flatMap(Optional::stream).toList();
  }

  /**
   * {@return the parameter that is declared at {@code index}, or empty if it is absent}
   *
   * @param index counts from 0, absent parameters too
   * @throws IndexOutOfBoundsException if the kind declares no such parameter
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Attribute> find(int index) {
    return Attribute.optional(scope, graftParametersGetAt(raw, Lists.index(index, size())));
  }

  /**
   * {@return a parameter as an attribute, or empty if it is absent}
   *
   * @param name the name that the kind declares
   * @throws NoSuchElementException if the kind has no such parameter
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Attribute> find(String name) {
    long found = graftParametersGet(handle(), name);
    if (found == 0) {
      // Throws if there is no such parameter at all.
      count(name);
    }
    return Attribute.optional(scope, found);
  }

  /**
   * {@return a parameter as a Java value, or empty if it is absent}
   *
   * @param <T> the class of the answer
   * @param name the name that the kind declares
   * @param type {@code Boolean}, {@code Integer}, {@code Long}, {@code Double} or their primitives,
   *     {@code BigInteger}, {@code String}, {@code Type}, {@code Attribute} or an enum
   * @throws MlirException {@code INVALID_ARGUMENT} if the value is of another sort, or is a list
   *     and {@code type} is not {@code Attribute}
   * @throws IllegalArgumentException if {@code type} is no such class, or is an enum that has no
   *     constant for the keyword
   * @throws NoSuchElementException if the kind has no such parameter
   * @throws ArithmeticException if an integer that is read as an {@code int} does not fit one
   * @throws IllegalStateException if the view has ended
   */
  public <T> Optional<T> find(String name, Class<T> type) {
    Reader<T> reader = reader(type);
    return find(name)
        .map(
            whole ->
                type == Attribute.class ? type.cast(whole) : reader.read(this, single(name), 0));
  }

  /**
   * {@return a parameter as an attribute}
   *
   * @param name the name that the kind declares
   * @throws NoSuchElementException if the kind has no such parameter, or it is absent
   * @throws IllegalStateException if the view has ended
   */
  public Attribute get(String name) {
    return find(name).orElseThrow(() -> absent(name));
  }

  /**
   * {@return a parameter as a Java value, such as an enum constant or a {@code BigInteger}}
   *
   * @param <T> the class of the answer
   * @param name the name that the kind declares
   * @param type {@code Boolean}, {@code Integer}, {@code Long}, {@code Double} or their primitives,
   *     {@code BigInteger}, {@code String}, {@code Type}, {@code Attribute} or an enum
   * @throws MlirException {@code INVALID_ARGUMENT} if the value is of another sort, or is a list
   *     and {@code type} is not {@code Attribute}
   * @throws IllegalArgumentException if {@code type} is no such class, or is an enum that has no
   *     constant for the keyword
   * @throws NoSuchElementException if the kind has no such parameter, or it is absent
   * @throws ArithmeticException if an integer that is read as an {@code int} does not fit one
   * @throws IllegalStateException if the view has ended
   */
  public <T> T get(String name, Class<T> type) {
    return find(name, type).orElseThrow(() -> absent(name));
  }

  /**
   * {@return a parameter that is a boolean}
   *
   * @param name the name that the kind declares
   * @throws MlirException {@code INVALID_ARGUMENT} if it is of another sort
   * @throws NoSuchElementException if the kind has no such parameter, or it is absent
   * @throws IllegalStateException if the view has ended
   */
  public boolean getBool(String name) {
    return boolAt(single(name), 0);
  }

  /**
   * {@return a parameter that is an integer, or an enum's value as it was declared}
   *
   * @param name the name that the kind declares
   * @throws MlirException {@code INVALID_ARGUMENT} if it is of another sort, or does not fit a
   *     {@code long}
   * @throws NoSuchElementException if the kind has no such parameter, or it is absent
   * @throws IllegalStateException if the view has ended
   */
  public long getLong(String name) {
    return longAt(single(name), 0);
  }

  /**
   * {@return a parameter that is a float}
   *
   * @param name the name that the kind declares
   * @throws MlirException {@code INVALID_ARGUMENT} if it is of another sort, or would need rounding
   * @throws NoSuchElementException if the kind has no such parameter, or it is absent
   * @throws IllegalStateException if the view has ended
   */
  public double getDouble(String name) {
    return doubleAt(single(name), 0);
  }

  /**
   * {@return a parameter that is a string, a flat symbol reference without its at sign, or an
   * enum's keywords}
   *
   * @param name the name that the kind declares
   * @throws MlirException {@code INVALID_ARGUMENT} if it is of another sort
   * @throws NoSuchElementException if the kind has no such parameter, or it is absent
   * @throws IllegalStateException if the view has ended
   */
  public String getString(String name) {
    return stringAt(single(name), 0);
  }

  /**
   * {@return a parameter that is a type}
   *
   * @param name the name that the kind declares
   * @throws MlirException {@code INVALID_ARGUMENT} if it is of another sort
   * @throws NoSuchElementException if the kind has no such parameter, or it is absent
   * @throws IllegalStateException if the view has ended
   */
  public Type getType(String name) {
    return typeAt(single(name), 0);
  }

  /**
   * {@return a parameter that is a bit enum, with a constant for each bit and none for a group}
   *
   * @param <E> the Java enum
   * @param name the name that the kind declares
   * @param type the class that the bit enum was made from
   * @throws MlirException {@code INVALID_ARGUMENT} if it is neither an enum nor an integer that
   *     fits a {@code long}
   * @throws IllegalArgumentException if {@code type} has no constant for one of the bits
   * @throws NoSuchElementException if the kind has no such parameter, or it is absent
   * @throws IllegalStateException if the view has ended
   */
  public <E extends Enum<E>> EnumSet<E> getEnumSet(String name, Class<E> type) {
    return JavaEnums.set(type, getLong(name), JavaEnums::bits);
  }

  /**
   * {@return the elements of an array or a dense array, each as a Java value} An absent parameter
   * has none, and any other is its own only element.
   *
   * @param <T> the class of the elements
   * @param name the name that the kind declares
   * @param type {@code Boolean}, {@code Integer}, {@code Long}, {@code Double} or their primitives,
   *     {@code BigInteger}, {@code String}, {@code Type}, {@code Attribute} or an enum
   * @throws MlirException {@code INVALID_ARGUMENT} if an element is of another sort
   * @throws IllegalArgumentException if {@code type} is no such class, or is an enum that has no
   *     constant for the keyword
   * @throws NoSuchElementException if the kind has no such parameter
   * @throws ArithmeticException if an integer that is read as an {@code int} does not fit one
   * @throws IllegalStateException if the view has ended
   */
  public <T> List<T> getList(String name, Class<T> type) {
    Reader<T> reader = reader(type);
    return Lists.of(count(name), i -> reader.read(this, name, i));
  }

  @SuppressWarnings("unchecked") // Each reader gives the class that it is listed under.
  private static <T> Reader<T> reader(Class<T> type) {
    if (type.isEnum()) {
      return (self, name, index) -> JavaEnums.constant(type, self.stringAt(name, index));
    }
    Reader<?> reader =
        READERS.get(type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type);
    if (reader == null) {
      throw new IllegalArgumentException("a parameter cannot be read as a " + type.getTypeName());
    }
    return (Reader<T>) reader;
  }

  private static NoSuchElementException absent(String name) {
    return new NoSuchElementException("the parameter '" + name + "' is absent");
  }

  /** C would read a list as its first element. */
  private String single(String name) {
    Attribute whole = get(name);
    if (whole.isList() || whole.isDenseArray()) {
      throw Errors.of(MlirException.Code.INVALID_ARGUMENT, "parameter '" + name + "' is a list");
    }
    return name;
  }

  private long count(String name) {
    long[] count = new long[1];
    long error = graftParametersGetCount(handle(), name, count);
    if (error != 0) {
      graftErrorDestroy(error);
      throw new NoSuchElementException("there is no parameter '" + name + "'");
    }
    return count[0];
  }

  private long word(Getter getter, String name, long index) {
    long[] value = new long[1];
    Errors.check(getter.get(handle(), name, index, value));
    return value[0];
  }

  private boolean boolAt(String name, long index) {
    return word(Native::graftParametersGetBool, name, index) != 0;
  }

  private long longAt(String name, long index) {
    return word(Native::graftParametersGetInt, name, index);
  }

  private BigInteger bigIntegerAt(String name, long index) {
    // An enum always fits a long, and only that reading gives it as it was declared.
    return attributeAt(name, index)
        .findBigInteger()
        .filter(number -> number.bitLength() >= Long.SIZE)
        .orElseGet(() -> BigInteger.valueOf(longAt(name, index)));
  }

  private double doubleAt(String name, long index) {
    return Double.longBitsToDouble(word(Native::graftParametersGetFloat, name, index));
  }

  private String stringAt(String name, long index) {
    return Printed.text(out -> Errors.check(graftParametersGetString(handle(), name, index, out)));
  }

  private Type typeAt(String name, long index) {
    return new Type(scope, word(Native::graftParametersGetType, name, index));
  }

  private Attribute attributeAt(String name, long index) {
    return new Attribute(scope, word(Native::graftParametersGetElement, name, index));
  }
}
