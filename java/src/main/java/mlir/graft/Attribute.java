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
import java.util.Objects;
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

  /**
   * The elements of a tensor or a vector that need not be zero.
   *
   * @param indices dense {@code i64}, with a row of indices for each of {@code values}
   * @param values a dense row of elements
   */
  public record Sparse(Attribute indices, Attribute values) {}

  /**
   * An attribute of a dialect that the context does not know.
   *
   * @param dialect as {@code other} in {@code #other.thing<4>}
   * @param data as {@code thing<4>} there
   */
  public record Opaque(String dialect, String data) {}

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
   * {@return the instance of a kind that was defined through this library}
   *
   * @param context has loaded the kind's dialect
   * @param kind the full name, as in {@code calc.mode}
   * @param parameters in the order of their declaration
   * @throws MlirException if there is no such kind, and {@code INVALID_IR} if the parameters do not
   *     verify
   * @throws IllegalArgumentException if a parameter belongs to another context
   * @throws IllegalStateException if the context is closed, or a view has ended
   */
  public static Attribute of(Context context, String kind, Attribute... parameters) {
    return new Attribute(
        context.scope, context.instantiate(Native::graftAttributeGet, kind, parameters));
  }

  /**
   * {@return the instance of a kind that was defined through this library, from Java values}
   *
   * @param context has loaded the kind's dialect
   * @param kind the full name, as in {@code calc.mode}
   * @param parameters values that {@link Parameters} lists. The last ones may be left out if they
   *     are optional or have defaults.
   * @throws MlirException if there is no such kind, or if the parameters do not verify
   * @throws IllegalArgumentException if a value can be no parameter, or belongs to another context
   * @throws IllegalStateException if the context is closed, or a view has ended
   */
  public static Attribute of(Context context, String kind, Object... parameters) {
    try (Owned list = ParameterList.of(context.handle(), parameters)) {
      return new Attribute(
          context.scope,
          context.scope.ask(out -> graftAttributeGetWith(context.raw, kind, list.raw(), out)));
    }
  }

  /**
   * {@return an integer}
   *
   * @param type an integer type or {@code index}
   * @param value wraps to the type's width
   * @throws IllegalArgumentException if the type is of another kind
   * @throws IllegalStateException if {@code type} has ended
   */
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
   * {@return an integer of any width, or a splat of one}
   *
   * @param type an integer type or {@code index}, or a static tensor or vector of one
   * @param value for a signless type, in either the signed or the unsigned range
   * @throws MlirException if the value does not fit, or the type is of another kind
   * @throws IllegalStateException if {@code type} has ended
   */
  public static Attribute ofBigInteger(Type type, BigInteger value) {
    byte[] bytes = WideInts.encode(value);
    return make(type, (handle, out) -> graftIntegerAttrGet(handle, bytes, out));
  }

  /**
   * {@return the integer or splat for the lowest bits of a number, as integer arithmetic wraps}
   *
   * @param type an integer type or {@code index}, or a static tensor or vector of one
   * @param value of any size
   * @throws MlirException if the type is of another kind
   * @throws IllegalStateException if {@code type} has ended
   */
  public static Attribute ofBigIntegerWrapping(Type type, BigInteger value) {
    byte[] bytes = WideInts.encode(value);
    return make(type, (handle, out) -> graftIntegerAttrGetWrapping(handle, bytes, out));
  }

  /**
   * {@return the float that is nearest to a number, or a splat of it}
   *
   * @param type a float type of any width, or a static tensor or vector of one
   * @param value is rounded
   * @throws MlirException if it is too large, or has a sign or is a zero that the type lacks, or if
   *     the type is of another kind
   * @throws IllegalStateException if {@code type} has ended
   */
  public static Attribute ofBigDecimal(Type type, BigDecimal value) {
    String decimal = value.toString();
    return make(type, (handle, out) -> graftFloatAttrGetFromDecimal(handle, decimal, out));
  }

  /**
   * {@return the float with a given encoding, or a splat of it}
   *
   * @param type a float type of any width, or a static tensor or vector of one
   * @param bits the encoding, as an unsigned number
   * @throws IllegalArgumentException if {@code bits} is negative or too wide
   * @throws MlirException if the type is of another kind
   * @throws IllegalStateException if {@code type} has ended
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

  /**
   * {@return a float}
   *
   * @param type a float type of any width
   * @param value is rounded to the type
   * @throws IllegalArgumentException if the type is of another kind
   * @throws IllegalStateException if {@code type} has ended
   */
  public static Attribute ofFloat(Type type, double value) {
    if (!type.isFloat()) {
      throw new IllegalArgumentException(type.brief() + " is not a float type");
    }
    return new Attribute(type.scope, mlirFloatAttrDoubleGet(type.contextHandle(), type.raw, value));
  }

  /**
   * {@return {@code true} or {@code false}, which are integers of {@code i1}}
   *
   * @param context owns it
   * @param value which of the two
   * @throws IllegalStateException if the context is closed
   */
  public static Attribute ofBool(Context context, boolean value) {
    return new Attribute(context.scope, mlirBoolAttrGet(context.handle(), value ? 1 : 0));
  }

  /**
   * {@return a string}
   *
   * @param context owns it
   * @param value is stored in UTF-8
   * @throws IllegalStateException if the context is closed
   */
  public static Attribute ofString(Context context, String value) {
    return new Attribute(context.scope, mlirStringAttrGet(context.handle(), value));
  }

  /**
   * {@return a string with a type, as in {@code "text" : i8}}
   *
   * @param type any type
   * @param value any text
   * @throws IllegalStateException if {@code type} has ended
   */
  public static Attribute ofTypedString(Type type, String value) {
    return new Attribute(type.scope, mlirStringAttrTypedGet(type.handle(), value));
  }

  /**
   * {@return a symbol reference through nested tables, as in <code>&#64;outer::&#64;inner</code>}
   *
   * @param context owns it
   * @param names from the outermost on, without at signs
   * @throws IllegalArgumentException if there is no name
   * @throws IllegalStateException if the context is closed
   */
  public static Attribute ofSymbolPath(Context context, List<String> names) {
    List<String> path = List.copyOf(names);
    if (path.isEmpty()) {
      throw new IllegalArgumentException("a symbol reference needs a name");
    }
    long[] nested = path.stream().skip(1).mapToLong(name -> ofSymbol(context, name).raw).toArray();
    return new Attribute(
        context.scope, mlirSymbolRefAttrGet(context.handle(), path.get(0), nested.length, nested));
  }

  /**
   * {@return a flat symbol reference}
   *
   * @param context owns it
   * @param name without the at sign
   * @throws IllegalStateException if the context is closed
   */
  public static Attribute ofSymbol(Context context, String name) {
    return new Attribute(context.scope, mlirFlatSymbolRefAttrGet(context.handle(), name));
  }

  /**
   * {@return a type as an attribute}
   *
   * @param type what it holds
   * @throws IllegalStateException if {@code type} has ended
   */
  public static Attribute ofType(Type type) {
    return new Attribute(type.scope, mlirTypeAttrGet(type.handle()));
  }

  /**
   * {@return an array attribute, as in {@code [1, "a"]}}
   *
   * @param context owns it
   * @param elements of any kinds
   * @throws IllegalArgumentException if one belongs to another context
   * @throws IllegalStateException if the context is closed, or a view has ended
   */
  public static Attribute ofList(Context context, List<Attribute> elements) {
    long[] handles = handlesFor(context.raw, elements);
    return new Attribute(
        context.scope, mlirArrayAttrGet(context.handle(), handles.length, handles));
  }

  /**
   * {@return a dictionary}
   *
   * @param context owns it
   * @param entries are sorted by name
   * @throws IllegalArgumentException if a name is empty, or a value belongs to another context
   * @throws IllegalStateException if the context is closed, or a view has ended
   */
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

  /**
   * {@return an {@code array<i1>}}
   *
   * @param context owns it
   * @param values the elements
   * @throws IllegalStateException if the context is closed
   */
  public static Attribute ofBooleans(Context context, boolean... values) {
    long[] words = new long[values.length];
    Arrays.setAll(words, i -> values[i] ? 1 : 0);
    return new Attribute(
        context.scope, mlirDenseBoolArrayGet(context.handle(), words.length, words));
  }

  /**
   * {@return an {@code array<i8>}}
   *
   * @param context owns it
   * @param values the elements
   * @throws IllegalStateException if the context is closed
   */
  public static Attribute ofBytes(Context context, byte... values) {
    long[] words = new long[values.length];
    Arrays.setAll(words, i -> values[i]);
    return new Attribute(context.scope, mlirDenseI8ArrayGet(context.handle(), words.length, words));
  }

  /**
   * {@return an {@code array<i16>}}
   *
   * @param context owns it
   * @param values the elements
   * @throws IllegalStateException if the context is closed
   */
  public static Attribute ofShorts(Context context, short... values) {
    long[] words = new long[values.length];
    Arrays.setAll(words, i -> values[i]);
    return new Attribute(
        context.scope, mlirDenseI16ArrayGet(context.handle(), words.length, words));
  }

  /**
   * {@return an {@code array<i32>}}
   *
   * @param context owns it
   * @param values the elements
   * @throws IllegalStateException if the context is closed
   */
  public static Attribute ofInts(Context context, int... values) {
    long[] words = Arrays.stream(values).asLongStream().toArray();
    return new Attribute(
        context.scope, mlirDenseI32ArrayGet(context.handle(), words.length, words));
  }

  /**
   * {@return an {@code array<i64>}}
   *
   * @param context owns it
   * @param values the elements
   * @throws IllegalStateException if the context is closed
   */
  public static Attribute ofLongs(Context context, long... values) {
    return new Attribute(
        context.scope, mlirDenseI64ArrayGet(context.handle(), values.length, values));
  }

  /**
   * {@return an {@code array<f32>}}
   *
   * @param context owns it
   * @param values the elements
   * @throws IllegalStateException if the context is closed
   */
  public static Attribute ofFloats(Context context, float... values) {
    long[] words = new long[values.length];
    Arrays.setAll(words, i -> Float.floatToRawIntBits(values[i]));
    return new Attribute(
        context.scope, mlirDenseF32ArrayGet(context.handle(), words.length, words));
  }

  /**
   * {@return an {@code array<f64>}}
   *
   * @param context owns it
   * @param values the elements
   * @throws IllegalStateException if the context is closed
   */
  public static Attribute ofDoubles(Context context, double... values) {
    long[] words = new long[values.length];
    Arrays.setAll(words, i -> Double.doubleToRawLongBits(values[i]));
    return new Attribute(
        context.scope, mlirDenseF64ArrayGet(context.handle(), words.length, words));
  }

  /**
   * {@return {@code dense<...>} of elements that are attributes} {@link DenseElements} is faster
   * for numbers.
   *
   * @param type a static tensor or vector type
   * @param elements in row-major order, or one for a splat. A number has the element type, a
   *     complex one is a list of its two parts, and an element of any other type is a string.
   * @throws IllegalArgumentException if the type is of another kind, if the number of elements is
   *     wrong, or if one does not fit or belongs to another context. None fits {@code i0}, or a
   *     complex type whose parts have less than 8 bits.
   * @throws IllegalStateException if a view has ended
   */
  public static Attribute ofElements(Type type, List<Attribute> elements) {
    return new Attribute(type.scope, ElementAttributes.dense(type, elements));
  }

  /**
   * {@return {@code sparse<...>}, whose other elements are zero}
   *
   * @param type a static tensor or vector type of rank 1 or more, and not scalable
   * @param indices dense {@code i64}, with a row of indices for each of {@code values}
   * @param values a dense row of the type's elements
   * @throws IllegalArgumentException if an argument is not so or belongs to another context, or if
   *     an index lies outside the type
   * @throws IllegalStateException if a view has ended
   */
  public static Attribute ofSparse(Type type, Attribute indices, Attribute values) {
    return new Attribute(type.scope, ElementAttributes.sparse(type, indices, values));
  }

  /**
   * {@return an {@code affine_map<...>}}
   *
   * @param map what it holds
   * @throws IllegalStateException if {@code map} has ended
   */
  public static Attribute ofAffineMap(AffineMap map) {
    return new Attribute(map.scope, mlirAffineMapAttrGet(map.handle()));
  }

  /**
   * {@return an {@code affine_set<...>}}
   *
   * @param set what it holds
   * @throws IllegalStateException if {@code set} has ended
   */
  public static Attribute ofIntegerSet(IntegerSet set) {
    return new Attribute(set.scope, mlirIntegerSetAttrGet(set.handle()));
  }

  /**
   * {@return a {@code strided<...>}, for {@link ShapedType#withLayout}}
   *
   * @param context owns it
   * @param layout the strides and the offset
   * @throws IllegalStateException if the context is closed
   */
  public static Attribute ofStridedLayout(Context context, StridedLayout layout) {
    long[] strides = layout.strides().stream().mapToLong(Long::longValue).toArray();
    return new Attribute(
        context.scope,
        mlirStridedLayoutAttrGet(context.handle(), layout.offset(), strides.length, strides));
  }

  /**
   * {@return a location as an attribute}
   *
   * @param location what it holds
   * @throws IllegalStateException if {@code location} has ended
   */
  public static Attribute ofLocation(Location location) {
    return new Attribute(location.scope, mlirLocationGetAttribute(location.handle()));
  }

  /**
   * {@return a new {@code distinct[...]<...>}, which equals no other attribute}
   *
   * @param referenced what it holds
   * @throws IllegalStateException if {@code referenced} has ended
   */
  public static Attribute distinct(Attribute referenced) {
    return new Attribute(referenced.scope, mlirDisctinctAttrCreate(referenced.handle()));
  }

  /**
   * {@return an attribute of a dialect that the context does not know, as in {@code
   * #other.thing<4>}}
   *
   * @param type its type, or {@link Type#none}
   * @param dialect as in {@code other}
   * @param data as in {@code thing<4>}; it is printed as it is
   * @throws IllegalArgumentException if no dialect can have that name, or the context allows no
   *     unregistered dialects
   * @throws IllegalStateException if {@code type} has ended
   */
  public static Attribute opaque(Type type, String dialect, String data) {
    long context = type.contextHandle();
    Type.checkOpaque(context, dialect);
    return new Attribute(
        type.scope,
        mlirOpaqueAttrGet(context, dialect, Strings.encode(data).length, data, type.raw));
  }

  /**
   * {@return the attribute {@code unit}, which only says that it is there}
   *
   * @param context owns it
   * @throws IllegalStateException if the context is closed
   */
  public static Attribute unit(Context context) {
    return new Attribute(context.scope, mlirUnitAttrGet(context.handle()));
  }

  /**
   * {@return the context that owns this attribute}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Context context() {
    return Context.of(scope, contextHandle());
  }

  /**
   * {@return the full name of the kind, as in {@code builtin.string}}
   *
   * @throws IllegalStateException if the view has ended
   */
  public String kindName() {
    return graftAttributeGetKindName(handle());
  }

  /**
   * {@return this attribute as a generated class}
   *
   * @param <T> the generated class
   * @param view its class object
   * @throws MlirException if its kind has that name, and other parameters
   * @throws IllegalStateException if it is of another kind, or if the view has ended
   */
  public <T extends TypedAttribute> T as(Class<T> view) {
    return KindClass.ofAttribute(view).cast(this);
  }

  /**
   * {@return this attribute as a generated class, unless it is of another kind}
   *
   * @param <T> the generated class
   * @param view its class object
   * @throws MlirException if its kind has that name, and other parameters
   * @throws IllegalStateException if the view has ended
   */
  public <T extends TypedAttribute> Optional<T> tryAs(Class<T> view) {
    return KindClass.ofAttribute(view).tryCast(this);
  }

  /**
   * {@return the full name of the kind}
   *
   * @deprecated Use {@link #kindName}.
   */
  @Deprecated(since = "0.2")
  public String kind() {
    return kindName();
  }

  /**
   * {@return the parameters of a kind that was defined through this library}
   *
   * @throws IllegalStateException if the kind is another's, or if the view has ended
   */
  public Parameters parameters() {
    return parameters(graftAttributeGetParameters(handle()));
  }

  /**
   * {@return the type of a typed attribute, and {@code none} for any other}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Type type() {
    return new Type(scope, mlirAttributeGetType(handle()));
  }

  /**
   * {@return the value of an integer or a splat of one} It is empty for anything else, and for a
   * number outside {@code long}. Signless integers are read as signed, so {@code true} is -1.
   *
   * @throws IllegalStateException if the view has ended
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

  /**
   * {@return the value of an integer or a splat of one, read as by {@link #findLong}}
   *
   * @throws IllegalStateException if that is empty, or if the view has ended
   */
  public long asLong() {
    OptionalLong number = findLong();
    require(number.isPresent(), "an integer of at most 64 bits");
    return number.getAsLong();
  }

  /**
   * {@return the value of an integer of any width, or a splat of one} It is empty for anything
   * else. Signless integers are read as signed.
   *
   * @throws IllegalStateException if the view has ended
   */
  public Optional<BigInteger> findBigInteger() {
    return wideInt(GraftSignlessAsSigned);
  }

  /**
   * {@return the value of an integer of any width or a splat of one, with a signless one read as
   * signed}
   *
   * @throws IllegalStateException if this is of another kind, or if the view has ended
   */
  public BigInteger asBigInteger() {
    return required(findBigInteger(), "an integer");
  }

  /**
   * {@return the value of an integer or a splat of one, with a signless one or an index read as
   * unsigned}
   *
   * @throws IllegalStateException if this is of another kind, or if the view has ended
   */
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

  /**
   * {@return the value of {@code true} or {@code false}}
   *
   * @throws IllegalStateException if this is neither, or if the view has ended
   */
  public boolean asBool() {
    require(mlirAttributeIsABool(handle()), "a bool");
    return mlirBoolAttrGetValue(raw);
  }

  /**
   * {@return whether this is one float, of any width}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isFloat() {
    return mlirAttributeIsAFloat(handle());
  }

  /**
   * {@return the {@code double} that is nearest to a float} {@link #findDouble} never rounds.
   *
   * @throws IllegalStateException if this is no float, or if the view has ended
   */
  public double asDouble() {
    require(isFloat(), "a float");
    return mlirFloatAttrGetValueDouble(raw);
  }

  /**
   * {@return the value of a float or a splat of one} It is empty for anything else, and for a
   * number that a {@code double} would have to round.
   *
   * @throws IllegalStateException if the view has ended
   */
  public OptionalDouble findDouble() {
    long[] bits = new long[1];
    return graftAttributeGetFloat(handle(), bits)
        ? OptionalDouble.of(Double.longBitsToDouble(bits[0]))
        : OptionalDouble.empty();
  }

  /**
   * {@return all the digits of a finite float or a splat of one} It is empty for anything else.
   *
   * @throws IllegalStateException if the view has ended
   */
  public Optional<BigDecimal> findBigDecimal() {
    byte[][] digits = new byte[1][];
    return graftAttributeGetFloatDecimal(handle(), digits)
        ? Optional.of(new BigDecimal(Strings.decode(digits[0])))
        : Optional.empty();
  }

  /**
   * {@return all the digits of a finite float or a splat of one}
   *
   * @throws IllegalStateException if this is anything else, or if the view has ended
   */
  public BigDecimal asBigDecimal() {
    return required(findBigDecimal(), "a finite float");
  }

  /**
   * {@return the encoding of a float or a splat of one, as an unsigned number}
   *
   * @throws IllegalStateException if this is of another kind, or if the view has ended
   */
  public BigInteger asFloatBits() {
    return new BigInteger(
        1,
        required(WideInts.read(bytes -> graftAttributeGetFloatBits(handle(), bytes)), "a float"));
  }

  /**
   * {@return whether this is a string}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isString() {
    return mlirAttributeIsAString(handle());
  }

  /**
   * {@return the text of a string, read as UTF-8}
   *
   * @throws IllegalStateException if this is no string, or if the view has ended
   */
  public String asString() {
    require(isString(), "a string");
    return mlirStringAttrGetValue(raw);
  }

  /**
   * {@return whether this is a symbol reference, flat or nested}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isSymbol() {
    return mlirAttributeIsASymbolRef(handle());
  }

  /**
   * {@return the last name in a symbol reference, without the at sign}
   *
   * @throws IllegalStateException if this is no symbol reference, or if the view has ended
   */
  public String asSymbol() {
    require(isSymbol(), "a symbol reference");
    return mlirSymbolRefAttrGetLeafReference(raw);
  }

  /**
   * {@return all the names in a symbol reference, from the outermost on, without at signs}
   *
   * @throws IllegalStateException if this is no symbol reference, or if the view has ended
   */
  public List<String> asSymbolPath() {
    require(isSymbol(), "a symbol reference");
    return Lists.of(
        1 + mlirSymbolRefAttrGetNumNestedReferences(raw),
        i ->
            mlirSymbolRefAttrGetRootReference(
                i == 0 ? raw : mlirSymbolRefAttrGetNestedReference(raw, i - 1)));
  }

  /**
   * {@return whether this holds a type}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isType() {
    return mlirAttributeIsAType(handle());
  }

  /**
   * {@return the type that this holds}
   *
   * @throws IllegalStateException if this is of another kind, or if the view has ended
   */
  public Type asType() {
    require(isType(), "a type");
    return new Type(scope, mlirTypeAttrGetValue(raw));
  }

  /**
   * {@return whether this is an array attribute, as in {@code [1, "a"]}}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isList() {
    return mlirAttributeIsAArray(handle());
  }

  /**
   * {@return the elements of an array attribute}
   *
   * @throws IllegalStateException if this is of another kind, or if the view has ended
   */
  public List<Attribute> asList() {
    require(isList(), "an array");
    return Lists.of(
        mlirArrayAttrGetNumElements(raw),
        i -> new Attribute(scope, mlirArrayAttrGetElement(raw, i)));
  }

  /**
   * {@return the elements of an {@code array<i32>} or an {@code array<i64>}}
   *
   * @throws IllegalStateException if this is neither, or if the view has ended
   */
  public List<Long> asLongs() {
    if (mlirAttributeIsADenseI32Array(handle())) {
      return Lists.of(
          mlirDenseArrayGetNumElements(raw), i -> (long) mlirDenseI32ArrayGetElement(raw, i));
    }
    require(mlirAttributeIsADenseI64Array(raw), "a dense array of i32 or i64");
    return Lists.of(mlirDenseArrayGetNumElements(raw), i -> mlirDenseI64ArrayGetElement(raw, i));
  }

  /**
   * {@return whether this is a dense array of any element type, as in {@code array<f32: 1.0>}}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isDenseArray() {
    return kindName().equals("builtin.dense_array");
  }

  /**
   * {@return the numbers in dense elements, a dense resource or a dense array}
   *
   * @throws MlirException for any other attribute, and for a resource whose bytes are missing
   * @throws IllegalStateException if the view has ended
   */
  public DenseElements asElements() {
    return new DenseElements(this);
  }

  /**
   * {@return whether this is {@code dense<...>}, of numbers or of strings}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isDenseElements() {
    return mlirAttributeIsADenseElements(handle());
  }

  /**
   * {@return whether this is {@code dense<...>} with one value for all its elements}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isSplat() {
    return isDenseElements() && mlirDenseElementsAttrIsSplat(raw);
  }

  /**
   * {@return one element of {@code dense<...>}, in the form that {@link #ofElements} takes}
   *
   * @param indices one for each dimension, from 0
   * @throws IndexOutOfBoundsException if there is no such element
   * @throws IllegalStateException if this is of another kind, or if the view has ended
   */
  public Attribute element(long... indices) {
    require(isDenseElements(), "dense elements");
    long[] at = indices.clone();
    List<Long> sizes = type().asShaped().sizes();
    if (at.length != sizes.size()) {
      throw new IndexOutOfBoundsException(at.length + " indices for " + type().brief());
    }
    for (int i = 0; i < at.length; i++) {
      Objects.checkIndex(at[i], sizes.get(i));
    }
    return new Attribute(scope, mlirElementsAttrGetValue(raw, at.length, at));
  }

  /**
   * {@return the same {@code dense<...>} elements, in row-major order, with another shape}
   *
   * @param type a static tensor or vector type
   * @throws IllegalArgumentException if the type is of another kind or context, or has other
   *     elements or another number of them
   * @throws IllegalStateException if this is of another kind, or if a view has ended
   */
  public Attribute reshape(Type type) {
    require(isDenseElements(), "dense elements");
    return new Attribute(scope, ElementAttributes.reshape(this, type));
  }

  /**
   * {@return whether this is sparse elements}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isSparse() {
    return mlirAttributeIsASparseElements(handle());
  }

  /**
   * {@return the indices and the values of {@code sparse<...>}}
   *
   * @throws IllegalStateException if this is of another kind, or if the view has ended
   */
  public Sparse asSparse() {
    require(isSparse(), "sparse elements");
    return new Sparse(
        new Attribute(scope, mlirSparseElementsAttrGetIndices(raw)),
        new Attribute(scope, mlirSparseElementsAttrGetValues(raw)));
  }

  /**
   * {@return whether this is an affine map}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isAffineMap() {
    return mlirAttributeIsAAffineMap(handle());
  }

  /**
   * {@return the map in {@code affine_map<...>}}
   *
   * @throws IllegalStateException if this is of another kind, or if the view has ended
   */
  public AffineMap asAffineMap() {
    require(isAffineMap(), "an affine map");
    return new AffineMap(scope, mlirAffineMapAttrGetValue(raw));
  }

  /**
   * {@return whether this is an integer set}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isIntegerSet() {
    return mlirAttributeIsAIntegerSet(handle());
  }

  /**
   * {@return the set in {@code affine_set<...>}}
   *
   * @throws IllegalStateException if this is of another kind, or if the view has ended
   */
  public IntegerSet asIntegerSet() {
    require(isIntegerSet(), "an integer set");
    return new IntegerSet(scope, mlirIntegerSetAttrGetValue(raw));
  }

  /**
   * {@return whether this is a strided layout}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isStridedLayout() {
    return mlirAttributeIsAStridedLayout(handle());
  }

  /**
   * {@return the strides and the offset in {@code strided<...>}}
   *
   * @throws IllegalStateException if this is of another kind, or if the view has ended
   */
  public StridedLayout asStridedLayout() {
    require(isStridedLayout(), "a strided layout");
    return new StridedLayout(
        Lists.of(
            mlirStridedLayoutAttrGetNumStrides(raw), i -> mlirStridedLayoutAttrGetStride(raw, i)),
        mlirStridedLayoutAttrGetOffset(raw));
  }

  /**
   * {@return whether this is a location}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isLocation() {
    return mlirAttributeIsALocation(handle());
  }

  /**
   * {@return the location that this attribute is}
   *
   * @throws IllegalStateException if this is of another kind, or if the view has ended
   */
  public Location asLocation() {
    require(isLocation(), "a location");
    return new Location(scope, mlirLocationFromAttribute(raw));
  }

  /**
   * {@return whether this is an opaque attribute}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isOpaque() {
    return mlirAttributeIsAOpaque(handle());
  }

  /**
   * {@return the dialect and the text of an opaque attribute}
   *
   * @throws IllegalStateException if this is of another kind, or if the view has ended
   */
  public Opaque asOpaque() {
    require(isOpaque(), "an opaque attribute");
    return new Opaque(mlirOpaqueAttrGetDialectNamespace(raw), mlirOpaqueAttrGetData(raw));
  }

  /**
   * {@return whether this is {@code distinct[...]<...>}}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isDistinct() {
    return kindName().equals("builtin.distinct");
  }

  /**
   * {@return whether this is the attribute {@code unit}}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isUnit() {
    return mlirAttributeIsAUnit(handle());
  }

  /**
   * {@return whether this is one integer, of any width or of {@code index}}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isInteger() {
    return mlirAttributeIsAInteger(handle());
  }

  /**
   * {@return whether this is {@code true} or {@code false}}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isBool() {
    return mlirAttributeIsABool(handle());
  }

  /**
   * {@return whether this is a dictionary}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isMap() {
    return mlirAttributeIsADictionary(handle());
  }

  /**
   * {@return the entries of a dictionary, sorted by name}
   *
   * @throws IllegalStateException if this is no dictionary, or if the view has ended
   */
  public Map<String, Attribute> asMap() {
    require(isMap(), "a dictionary");
    return named(
        scope, mlirDictionaryAttrGetNumElements(raw), i -> mlirDictionaryAttrGetElement(raw, i));
  }

  /**
   * {@return whether the attribute has an interface or a trait, in whatever language it is
   * implemented}
   *
   * @param iface the interface or the trait
   * @throws IllegalStateException if a view has ended
   */
  public boolean hasInterface(Interface<Attribute> iface) {
    return graftAttributeHasInterface(handle(), iface.raw);
  }

  /**
   * {@return the object that implements an interface of your own for this attribute, if it has the
   * interface}
   *
   * @param <T> the Java interface
   * @param iface your interface
   * @throws MlirException {@code UNSUPPORTED} if the implementation is no instance of the Java
   *     interface, as when it is another language's
   * @throws IllegalStateException if the view has ended
   */
  public <T> Optional<T> implementation(UserInterface<Attribute, T> iface) {
    return iface.objectIn(graftAttributeGetImplementation(handle(), iface.raw));
  }

  /** {@return the whole attribute in MLIR's syntax} */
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
