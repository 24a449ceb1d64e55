// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;
import static mlir.graft.internal.SharedSecrets.ACCESS;

import java.math.BigInteger;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import mlir.graft.Attribute;
import mlir.graft.Context;
import mlir.graft.EnumDefinition;
import mlir.graft.Type;
import mlir.graft.internal.Errors;
import mlir.graft.internal.Lists;
import mlir.graft.internal.Native;
import mlir.graft.internal.Scope;
import org.jspecify.annotations.Nullable;

/**
 * How generated code turns a Java value into an attribute, and back.
 *
 * @param <V> the class of the value
 */
public final class Codec<V> {
  /** Any attribute, as itself. */
  public static final Codec<Attribute> ATTRIBUTE = new Codec<>(any -> any, (context, any) -> any);

  /** A unit attribute, which is absent for false. C++ gives a property's false as a bool. */
  public static final Codec<Boolean> UNIT =
      new Codec<>(
          unit -> mlirAttributeIsAUnit(ACCESS.handle(unit)) ? Boolean.TRUE : readBool(unit),
          (context, isSet) -> isSet ? Attribute.unit(context) : null);

  /** An {@code i1}. */
  public static final Codec<Boolean> BOOL = new Codec<>(Codec::readBool, Attribute::ofBool);

  /** An {@code f32}. */
  public static final Codec<Float> F32 =
      new Codec<>(
          number ->
              number.isFloat() && mlirTypeIsAF32(ACCESS.handle(number.type()))
                  ? (float) number.asDouble()
                  : null,
          (context, number) -> ofFloat(context, Native::mlirF32TypeGet, number));

  /** An {@code f64}. */
  public static final Codec<Double> F64 =
      new Codec<>(
          number ->
              number.isFloat() && mlirTypeIsAF64(ACCESS.handle(number.type()))
                  ? number.asDouble()
                  : null,
          (context, number) -> ofFloat(context, Native::mlirF64TypeGet, number));

  /** A string. */
  public static final Codec<String> STRING =
      new Codec<>(text -> text.isString() ? text.asString() : null, Attribute::ofString);

  /** A flat symbol reference, without its at sign. */
  public static final Codec<String> SYMBOL =
      new Codec<>(
          symbol -> mlirAttributeIsAFlatSymbolRef(ACCESS.handle(symbol)) ? symbol.asSymbol() : null,
          Attribute::ofSymbol);

  /** A type attribute. */
  public static final Codec<Type> TYPE =
      new Codec<>(
          type -> type.isType() ? type.asType() : null, (context, type) -> Attribute.ofType(type));

  /** A dictionary. */
  public static final Codec<Map<String, Attribute>> DICTIONARY =
      new Codec<>(map -> map.isMap() ? map.asMap() : null, Attribute::ofMap);

  /** An {@code array<i1>}. */
  public static final Codec<List<Boolean>> BOOL_ARRAY =
      dense(
          Native::mlirAttributeIsADenseBoolArray,
          Native::mlirDenseBoolArrayGetElement,
          Native::mlirDenseBoolArrayGet,
          truth -> truth ? 1 : 0);

  /** An {@code array<i8>}. */
  public static final Codec<List<Byte>> I8_ARRAY =
      dense(
          Native::mlirAttributeIsADenseI8Array,
          Native::mlirDenseI8ArrayGetElement,
          Native::mlirDenseI8ArrayGet,
          Byte::longValue);

  /** An {@code array<i16>}. */
  public static final Codec<List<Short>> I16_ARRAY =
      dense(
          Native::mlirAttributeIsADenseI16Array,
          Native::mlirDenseI16ArrayGetElement,
          Native::mlirDenseI16ArrayGet,
          Short::longValue);

  /** An {@code array<i32>}. */
  public static final Codec<List<Integer>> I32_ARRAY =
      dense(
          Native::mlirAttributeIsADenseI32Array,
          Native::mlirDenseI32ArrayGetElement,
          Native::mlirDenseI32ArrayGet,
          Integer::longValue);

  /** An {@code array<i64>}. */
  public static final Codec<List<Long>> I64_ARRAY =
      dense(
          Native::mlirAttributeIsADenseI64Array,
          Native::mlirDenseI64ArrayGetElement,
          Native::mlirDenseI64ArrayGet,
          Long::longValue);

  private interface Element<E> {
    E at(long array, long index);
  }

  private interface ArrayMaker {
    long make(long context, long size, long[] words);
  }

  private final Function<Attribute, @Nullable V> reader;
  private final BiFunction<Context, V, @Nullable Attribute> writer;

  private Codec(
      Function<Attribute, @Nullable V> reader, BiFunction<Context, V, @Nullable Attribute> writer) {
    this.reader = reader;
    this.writer = writer;
  }

  /**
   * {@return the codec of an integer whose values all fit an {@code int}}
   *
   * @param type as in {@code si8}
   * @throws IllegalArgumentException if it spells neither an integer type nor {@code index}
   */
  public static Codec<Integer> ofInt(String type) {
    return ofLong(type).map(Math::toIntExact, Integer::longValue);
  }

  /**
   * {@return the codec of an integer whose values all fit a {@code long}}
   *
   * @param type as in {@code index}
   * @throws IllegalArgumentException if it spells neither an integer type nor {@code index}
   */
  public static Codec<Long> ofLong(String type) {
    IntegerType integer = IntegerType.parse(type);
    return new Codec<>(integer::read, (context, number) -> integer.write(context, number));
  }

  /**
   * {@return the codec of an integer of any width}
   *
   * @param type as in {@code i128}
   * @throws IllegalArgumentException if it spells neither an integer type nor {@code index}
   */
  public static Codec<BigInteger> ofBigInteger(String type) {
    IntegerType integer = IntegerType.parse(type);
    return new Codec<>(
        number ->
            mlirAttributeIsAInteger(ACCESS.handle(number))
                    && number.type().equals(integer.in(number.context()))
                ? number.asBigInteger()
                : null,
        integer::write);
  }

  /**
   * {@return the codec of an enum that is stored as a signless integer}
   *
   * @param <E> the Java enum
   * @param type its class
   * @param width the bits of its integer, from 1 to 64
   * @throws IllegalArgumentException if no integer type has that width
   */
  public static <E extends Enum<E> & EnumDefinition.HasValue> Codec<E> ofEnum(
      Class<E> type, int width) {
    return cases(enumInteger(width), type, width);
  }

  /**
   * {@return the codec of an enum that is stored in an attribute of its own}
   *
   * @param <E> the Java enum
   * @param type its class
   * @param width the bits of its integer, from 1 to 64
   * @param kind the full name of that attribute
   */
  public static <E extends Enum<E> & EnumDefinition.HasValue> Codec<E> ofEnum(
      Class<E> type, int width, String kind) {
    return cases(enumAttribute(kind), type, width);
  }

  /**
   * {@return the codec of a bit enum that is stored as a signless integer} It is read as an {@link
   * EnumSet}.
   *
   * @param <E> the Java enum
   * @param type its class
   * @param width the bits of its integer, from 1 to 64
   * @throws IllegalArgumentException if no integer type has that width
   */
  public static <E extends Enum<E> & EnumDefinition.HasValue> Codec<Set<E>> ofFlags(
      Class<E> type, int width) {
    return flags(enumInteger(width), type, width);
  }

  /**
   * {@return the codec of a bit enum that is stored in an attribute of its own} It is read as an
   * {@link EnumSet}.
   *
   * @param <E> the Java enum
   * @param type its class
   * @param width the bits of its integer, from 1 to 64
   * @param kind the full name of the attribute, as in {@code arith.fastmath}
   */
  public static <E extends Enum<E> & EnumDefinition.HasValue> Codec<Set<E>> ofFlags(
      Class<E> type, int width, String kind) {
    return flags(enumAttribute(kind), type, width);
  }

  /**
   * {@return the set that a codec from {@link #ofFlags} has read, as the class that it has}
   *
   * @param <E> the Java enum
   * @param flags what the codec has read
   * @throws ClassCastException if it is another sort of set
   */
  public static <E extends Enum<E>> EnumSet<E> asEnumSet(Set<E> flags) {
    return (EnumSet<E>) flags;
  }

  /**
   * {@return the codec of a type attribute that holds a type of a generated class}
   *
   * @param <T> the generated class
   * @param type that class
   */
  public static <T extends TypedType> Codec<T> ofType(Class<T> type) {
    return TYPE.map(found -> found.tryAs(type).orElse(null), TypedType::asType);
  }

  /**
   * {@return the codec of an attribute of a generated class}
   *
   * @param <T> the generated class
   * @param type that class
   */
  public static <T extends TypedAttribute> Codec<T> ofAttribute(Class<T> type) {
    return ATTRIBUTE.map(found -> found.tryAs(type).orElse(null), TypedAttribute::asAttribute);
  }

  /**
   * {@return the codec of an array attribute}
   *
   * @param <E> the class of an element
   * @param element the codec of each
   */
  public static <E> Codec<List<E>> listOf(Codec<E> element) {
    return new Codec<>(
        array -> {
          if (!array.isList()) {
            return null;
          }
          List<E> values = array.asList().stream().map(element::read).toList();
          return values.stream().allMatch(Objects::nonNull) ? values : null;
        },
        (context, values) ->
            Attribute.ofList(
                context,
                List.copyOf(values).stream().map(each -> element.write(context, each)).toList()));
  }

  /** Null if the attribute is of another sort. */
  @Nullable V read(Attribute attribute) {
    return reader.apply(attribute);
  }

  /** Null if the value stands for an absent attribute. */
  @Nullable Attribute write(Context context, V value) {
    return writer.apply(context, value);
  }

  private <W> Codec<W> map(Function<V, @Nullable W> from, Function<W, V> to) {
    return new Codec<>(
        attribute -> {
          V value = read(attribute);
          return value == null ? null : from.apply(value);
        },
        (context, value) -> write(context, to.apply(value)));
  }

  private static @Nullable Boolean readBool(Attribute truth) {
    long handle = ACCESS.handle(truth);
    return mlirAttributeIsABool(handle) ? mlirBoolAttrGetValue(handle) : null;
  }

  private static Attribute ofFloat(Context context, LongUnaryOperator type, double number) {
    return Attribute.ofFloat(
        ACCESS.type(ACCESS.contextScope(context), type.applyAsLong(ACCESS.contextHandle(context))),
        number);
  }

  private static <E> Codec<List<E>> dense(
      LongPredicate is, Element<E> element, ArrayMaker maker, ToLongFunction<E> word) {
    return new Codec<>(
        array -> {
          long handle = ACCESS.handle(array);
          return is.test(handle)
              ? Lists.of(mlirDenseArrayGetNumElements(handle), i -> element.at(handle, i))
              : null;
        },
        (context, values) -> {
          long[] words = values.stream().mapToLong(word).toArray();
          return ACCESS.attribute(
              ACCESS.contextScope(context),
              maker.make(ACCESS.contextHandle(context), words.length, words));
        });
  }

  private static Codec<Long> enumInteger(int width) {
    IntegerType integer = IntegerType.parse("i" + width);
    return new Codec<>(
        integer::read, (context, value) -> Attribute.ofInteger(integer.in(context), value));
  }

  private static Codec<Long> enumAttribute(String kind) {
    requireNonNull(kind);
    return new Codec<>(
        attribute -> {
          long peeked = peekEnum(ACCESS.handle(attribute), kind);
          if (peeked != IntegerType.AMBIGUOUS) {
            return peeked == IntegerType.NONE ? null : peeked;
          }
          long[] value = new long[1];
          Errors.check(graftEnumAttributeGetValue(ACCESS.handle(attribute), value));
          return value[0];
        },
        (context, value) -> {
          ACCESS.loadDialectOf(context, kind);
          Scope scope = ACCESS.contextScope(context);
          long handle = ACCESS.contextHandle(context);
          return ACCESS.attribute(
              scope, scope.ask(out -> graftEnumAttributeGet(handle, kind, value, out)));
        });
  }

  private static <E extends Enum<E> & EnumDefinition.HasValue> Codec<E> cases(
      Codec<Long> stored, Class<E> type, int width) {
    Map<Long, E> byBits = new HashMap<>();
    for (E constant : type.getEnumConstants()) {
      byBits.put(lowest(constant.value(), width), constant);
    }
    return stored.map(value -> byBits.get(lowest(value, width)), constant -> constant.value());
  }

  private static <E extends Enum<E> & EnumDefinition.HasValue> Codec<Set<E>> flags(
      Codec<Long> stored, Class<E> type, int width) {
    E[] constants = type.getEnumConstants();
    return stored.map(
        value -> {
          EnumSet<E> set = EnumSet.noneOf(type);
          long left = lowest(value, width);
          for (E constant : constants) {
            if ((left & constant.value()) != 0) {
              set.add(constant);
              left &= ~constant.value();
            }
          }
          return left == 0 ? set : null;
        },
        set -> set.stream().mapToLong(constant -> constant.value()).reduce(0, (a, b) -> a | b));
  }

  private static long lowest(long value, int width) {
    return value & (-1L >>> (Long.SIZE - width));
  }
}
