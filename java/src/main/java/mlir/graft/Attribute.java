// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import mlir.graft.internal.*;
import mlir.graft.typed.KindClass;
import mlir.graft.typed.TypedAttribute;

/**
 * An attribute. {@link Context#parseAttribute} parses any; an {@code as} method throws for one of
 * another kind.
 */
public final class Attribute extends Uniqued {
  /** What the {@code peek} functions of Shortcuts.h give for the two least numbers. */
  static final long AMBIGUOUS = Long.MIN_VALUE + 1;

  Attribute(Scope scope, long raw) {
    super(scope, raw);
  }

  static Optional<Attribute> optional(Scope scope, long raw) {
    return raw == 0 ? Optional.empty() : Optional.of(new Attribute(scope, raw));
  }

  static Map<String, Attribute> named(Scope scope, long count, LongFunction<long[]> entry) {
    Map<String, Attribute> map = new LinkedHashMap<>();
    for (long[] pair : Lists.of(count, entry)) {
      map.put(mlirIdentifierStr(pair[0]), new Attribute(scope, pair[1]));
    }
    return Collections.unmodifiableMap(map);
  }

  static String requireName(String name) {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("an attribute needs a name");
    }
    return name;
  }

  /**
   * The instance of a kind that was defined through this library, by its full name, as in {@code
   * calc.mode}. Throws if the parameters do not verify.
   */
  public static Attribute of(Context context, String kind, Attribute... parameters) {
    return new Attribute(
        context.scope, context.instantiate(Native::graftAttributeGet, kind, parameters));
  }

  /**
   * The instance of a kind that was defined through this library, from the Java values that {@link
   * Parameters} lists. The last ones may be left out if they are optional or have defaults.
   *
   * @throws MlirException if the parameters do not verify
   */
  public static Attribute of(Context context, String kind, Object... parameters) {
    try (Owned list = ParameterList.of(context.handle(), parameters)) {
      return new Attribute(
          context.scope,
          context.scope.ask(out -> graftAttributeGetWith(context.raw, kind, list.raw(), out)));
    }
  }

  /** Of an integer type or {@code index}. The value wraps to the type's width. */
  public static Attribute ofInteger(Type type, long value) {
    if (!type.isInteger() && !type.isIndex()) {
      throw new IllegalArgumentException(type.brief() + " is not an integer type");
    }
    if (value < 0 && type.isInteger() && type.width() > Long.SIZE) {
      // MLIR's C API would fill the upper bits of a signless integer with zeros.
      return ofBigIntegerWrapping(type, BigInteger.valueOf(value));
    }
    return new Attribute(type.scope, mlirIntegerAttrGet(type.raw, value));
  }

  /**
   * Of an integer type or {@code index}, or a splat of a static tensor or vector of one. A signless
   * type takes both the signed and the unsigned range.
   *
   * @throws MlirException if the value does not fit
   */
  public static Attribute ofBigInteger(Type type, BigInteger value) {
    byte[] bytes = WideInts.encode(value);
    return make(type, (handle, out) -> graftIntegerAttrGet(handle, bytes, out));
  }

  /** The integer or splat for the lowest bits of {@code value}, as integer arithmetic wraps. */
  public static Attribute ofBigIntegerWrapping(Type type, BigInteger value) {
    byte[] bytes = WideInts.encode(value);
    return make(type, (handle, out) -> graftIntegerAttrGetWrapping(handle, bytes, out));
  }

  /**
   * The float of any width that is nearest to {@code value}, or a splat of it for a static tensor
   * or vector type.
   *
   * @throws MlirException if it is too large, or has a sign or is a zero that the type lacks
   */
  public static Attribute ofBigDecimal(Type type, BigDecimal value) {
    String decimal = value.toString();
    return make(type, (handle, out) -> graftFloatAttrGetFromDecimal(handle, decimal, out));
  }

  /**
   * The float of any width whose encoding is the unsigned number {@code bits}, or a splat of it for
   * a static tensor or vector type.
   */
  public static Attribute ofFloatBits(Type type, BigInteger bits) {
    // The encoding of tf32 is narrower than the type, so this asks a value for its size.
    long one = ofBigDecimal(type, BigDecimal.ONE).raw;
    int size = (int) graftAttributeGetFloatBits(one, new byte[0]);
    if (bits.signum() < 0 || bits.bitLength() > size * Byte.SIZE) {
      throw new IllegalArgumentException(
          Messages.brief("0x" + bits.toString(16)) + " encodes no " + type.brief());
    }
    byte[] bytes = Arrays.copyOf(WideInts.encode(bits), size);
    return make(type, (handle, out) -> graftFloatAttrGetFromBits(handle, bytes, out));
  }

  private static Attribute make(Type type, Operation.Query function) {
    long handle = type.handle();
    return new Attribute(type.scope, type.scope.ask(out -> function.ask(handle, out)));
  }

  public static Attribute ofFloat(Type type, double value) {
    if (!type.isFloat()) {
      throw new IllegalArgumentException(type.brief() + " is not a float type");
    }
    return new Attribute(type.scope, mlirFloatAttrDoubleGet(type.contextHandle(), type.raw, value));
  }

  public static Attribute ofBool(Context context, boolean value) {
    return new Attribute(context.scope, mlirBoolAttrGet(context.handle(), value ? 1 : 0));
  }

  public static Attribute ofString(Context context, String value) {
    return new Attribute(context.scope, mlirStringAttrGet(context.handle(), value));
  }

  /** A flat symbol reference. {@code name} leaves out the at sign. */
  public static Attribute ofSymbol(Context context, String name) {
    return new Attribute(context.scope, mlirFlatSymbolRefAttrGet(context.handle(), name));
  }

  public static Attribute ofType(Type type) {
    return new Attribute(type.scope, mlirTypeAttrGet(type.handle()));
  }

  public static Attribute ofList(Context context, List<Attribute> elements) {
    long[] handles = handlesFor(context.raw, elements);
    return new Attribute(
        context.scope, mlirArrayAttrGet(context.handle(), handles.length, handles));
  }

  /** A dictionary. */
  public static Attribute ofMap(Context context, Map<String, Attribute> entries) {
    Map<String, Attribute> copy = Map.copyOf(entries);
    long[] pairs = new long[2 * copy.size()];
    int next = 0;
    for (Map.Entry<String, Attribute> entry : copy.entrySet()) {
      pairs[next++] = mlirIdentifierGet(context.handle(), requireName(entry.getKey()));
      pairs[next++] = entry.getValue().handleFor(context.raw);
    }
    return new Attribute(
        context.scope, mlirDictionaryAttrGet(context.handle(), copy.size(), pairs));
  }

  /** An {@code array<i32>}. */
  public static Attribute ofInts(Context context, int... values) {
    long[] words = Arrays.stream(values).asLongStream().toArray();
    return new Attribute(
        context.scope, mlirDenseI32ArrayGet(context.handle(), words.length, words));
  }

  /** An {@code array<i64>}. */
  public static Attribute ofLongs(Context context, long... values) {
    return new Attribute(
        context.scope, mlirDenseI64ArrayGet(context.handle(), values.length, values));
  }

  public static Attribute unit(Context context) {
    return new Attribute(context.scope, mlirUnitAttrGet(context.handle()));
  }

  public Context context() {
    return Context.of(scope, contextHandle());
  }

  /** The full name of the kind, as in {@code builtin.string}. */
  public String kindName() {
    return graftAttributeGetKindName(handle());
  }

  /**
   * This attribute as a generated class.
   *
   * @throws IllegalStateException if it is of another kind
   * @throws MlirException if its kind has that name, and other parameters
   */
  public <T extends TypedAttribute> T as(Class<T> view) {
    return KindClass.ofAttribute(view).cast(this);
  }

  /**
   * This attribute as a generated class, unless it is of another kind.
   *
   * @throws MlirException if its kind has that name, and other parameters
   */
  public <T extends TypedAttribute> Optional<T> tryAs(Class<T> view) {
    return KindClass.ofAttribute(view).tryCast(this);
  }

  /** The former name of {@link #kindName}. */
  @Deprecated(since = "0.2")
  public String kind() {
    return kindName();
  }

  /** Throws unless the kind was defined through this library. */
  public Parameters parameters() {
    return parameters(graftAttributeGetParameters(handle()));
  }

  /** The type of a typed attribute, and {@code none} for any other. */
  public Type type() {
    return new Type(scope, mlirAttributeGetType(handle()));
  }

  /**
   * Reads an integer or a splat of one. Empty for anything else, and for a number outside {@code
   * long}. Signless integers are read as signed, so {@code true} is -1.
   */
  public OptionalLong findLong() {
    long peeked = Native.peekInt(handle());
    if (peeked != AMBIGUOUS) {
      return fromPeeked(peeked);
    }
    long[] number = new long[1];
    graftAttributeGetInt(raw, number);
    return OptionalLong.of(number[0]);
  }

  static OptionalLong fromPeeked(long peeked) {
    return peeked == Long.MIN_VALUE ? OptionalLong.empty() : OptionalLong.of(peeked);
  }

  /** Throws where {@link #findLong} is empty. */
  public long asLong() {
    OptionalLong number = findLong();
    require(number.isPresent(), "an integer of at most 64 bits");
    return number.getAsLong();
  }

  /**
   * Reads an integer of any width, or a splat of one. Empty for anything else. Signless integers
   * are read as signed.
   */
  public Optional<BigInteger> findBigInteger() {
    return wideInt(GraftSignlessAsSigned);
  }

  /** Throws where {@link #findBigInteger} is empty. */
  public BigInteger asBigInteger() {
    return required(findBigInteger(), "an integer");
  }

  /** Reads an integer or a splat of one, and takes a signless one or an index as unsigned. */
  public BigInteger asUnsignedBigInteger() {
    return required(wideInt(GraftSignlessAsUnsigned), "an integer");
  }

  private Optional<BigInteger> wideInt(int signless) {
    return WideInts.read(bytes -> graftAttributeGetWideInt(handle(), signless, bytes))
        .map(BigInteger::new);
  }

  private <T> T required(Optional<T> found, String expected) {
    require(found.isPresent(), expected);
    return found.get();
  }

  public boolean asBool() {
    require(mlirAttributeIsABool(handle()), "a bool");
    return mlirBoolAttrGetValue(raw);
  }

  public boolean isFloat() {
    return mlirAttributeIsAFloat(handle());
  }

  /** The nearest {@code double}. {@link #findDouble} never rounds. */
  public double asDouble() {
    require(isFloat(), "a float");
    return mlirFloatAttrGetValueDouble(raw);
  }

  /**
   * Reads a float or a splat of one. Empty for anything else, and for a number that a {@code
   * double} would have to round.
   */
  public OptionalDouble findDouble() {
    long[] bits = new long[1];
    return graftAttributeGetFloat(handle(), bits)
        ? OptionalDouble.of(Double.longBitsToDouble(bits[0]))
        : OptionalDouble.empty();
  }

  /** All the digits of a finite float or a splat of one. Empty for anything else. */
  public Optional<BigDecimal> findBigDecimal() {
    byte[][] digits = new byte[1][];
    return graftAttributeGetFloatDecimal(handle(), digits)
        ? Optional.of(new BigDecimal(Strings.decode(digits[0])))
        : Optional.empty();
  }

  /** Throws where {@link #findBigDecimal} is empty. */
  public BigDecimal asBigDecimal() {
    return required(findBigDecimal(), "a finite float");
  }

  /** The encoding of a float or a splat of one, as an unsigned number. */
  public BigInteger asFloatBits() {
    return new BigInteger(
        1,
        required(WideInts.read(bytes -> graftAttributeGetFloatBits(handle(), bytes)), "a float"));
  }

  public boolean isString() {
    return mlirAttributeIsAString(handle());
  }

  public String asString() {
    require(isString(), "a string");
    return mlirStringAttrGetValue(raw);
  }

  /** Flat or nested. */
  public boolean isSymbol() {
    return mlirAttributeIsASymbolRef(handle());
  }

  /** The last name in a symbol reference, without the at sign. */
  public String asSymbol() {
    require(isSymbol(), "a symbol reference");
    return mlirSymbolRefAttrGetLeafReference(raw);
  }

  public boolean isType() {
    return mlirAttributeIsAType(handle());
  }

  public Type asType() {
    require(isType(), "a type");
    return new Type(scope, mlirTypeAttrGetValue(raw));
  }

  public boolean isList() {
    return mlirAttributeIsAArray(handle());
  }

  /** The elements of an array attribute. */
  public List<Attribute> asList() {
    require(isList(), "an array");
    return Lists.of(
        mlirArrayAttrGetNumElements(raw),
        i -> new Attribute(scope, mlirArrayAttrGetElement(raw, i)));
  }

  /** The elements of an {@code array<i32>} or an {@code array<i64>}. */
  public List<Long> asLongs() {
    if (mlirAttributeIsADenseI32Array(handle())) {
      return Lists.of(
          mlirDenseArrayGetNumElements(raw), i -> (long) mlirDenseI32ArrayGetElement(raw, i));
    }
    require(mlirAttributeIsADenseI64Array(raw), "a dense array of i32 or i64");
    return Lists.of(mlirDenseArrayGetNumElements(raw), i -> mlirDenseI64ArrayGetElement(raw, i));
  }

  /** As in {@code array<f32: 1.0>}, of any element type. */
  public boolean isDenseArray() {
    return kindName().equals("builtin.dense_array");
  }

  /**
   * The numbers in dense elements, a dense resource or a dense array.
   *
   * @throws MlirException for any other attribute, and for a resource whose bytes are missing
   */
  public DenseElements asElements() {
    return new DenseElements(this);
  }

  public boolean isMap() {
    return mlirAttributeIsADictionary(handle());
  }

  /** The entries of a dictionary. */
  public Map<String, Attribute> asMap() {
    require(isMap(), "a dictionary");
    return named(
        scope, mlirDictionaryAttrGetNumElements(raw), i -> mlirDictionaryAttrGetElement(raw, i));
  }

  /** Whether the attribute has an interface or a trait, in whatever language it is implemented. */
  public boolean hasInterface(Interface<Attribute> iface) {
    return graftAttributeHasInterface(handle(), iface.raw);
  }

  /**
   * The object that implements an interface of your own for this attribute, if it has the
   * interface.
   *
   * @throws MlirException {@code UNSUPPORTED} if the implementation is no instance of the Java
   *     interface, as when it is another language's
   */
  public <T> Optional<T> implementation(UserInterface<Attribute, T> iface) {
    return iface.objectIn(graftAttributeGetImplementation(handle(), iface.raw));
  }

  @Override
  public String toString() {
    return text(out -> graftAttributePrint(raw, out));
  }

  @Override
  String brief() {
    return text(out -> graftAttributePrintBriefly(raw, out));
  }

  @Override
  long contextHandle() {
    return mlirAttributeGetContext(handle());
  }
}
