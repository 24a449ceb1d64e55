// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import mlir.graft.internal.*;

/** ODS's attribute constraints, with its names and summaries. See {@link TypeConstraint}. */
public final class AttributeConstraint {
  public static final AttributeConstraint ANY_ATTR = of(GraftAttributeAny);

  /** An attribute with this constraint is always optional. */
  public static final AttributeConstraint UNIT_ATTR = of(GraftAttributeUnit);

  public static final AttributeConstraint BOOL_ATTR = of(GraftAttributeBool);

  /** An integer of any type: ODS's {@code APIntAttr}. */
  public static final AttributeConstraint INTEGER_ATTR = of(GraftAttributeInteger);

  public static final AttributeConstraint INDEX_ATTR = of(GraftAttributeIndex);
  public static final AttributeConstraint I32_ATTR = signlessInteger(32);
  public static final AttributeConstraint I64_ATTR = signlessInteger(64);

  /** A float of any type. */
  public static final AttributeConstraint FLOAT_ATTR = of(GraftAttributeFloat);

  public static final AttributeConstraint F16_ATTR = of(GraftAttributeF16);
  public static final AttributeConstraint BF16_ATTR = of(GraftAttributeBF16);
  public static final AttributeConstraint F32_ATTR = of(GraftAttributeF32);
  public static final AttributeConstraint F64_ATTR = of(GraftAttributeF64);
  public static final AttributeConstraint F80_ATTR = of(GraftAttributeF80);
  public static final AttributeConstraint F128_ATTR = of(GraftAttributeF128);
  public static final AttributeConstraint STR_ATTR = of(GraftAttributeString);
  public static final AttributeConstraint SYMBOL_NAME_ATTR = of(GraftAttributeSymbolName);
  public static final AttributeConstraint SYMBOL_REF_ATTR = of(GraftAttributeSymbolRef);
  public static final AttributeConstraint FLAT_SYMBOL_REF_ATTR = of(GraftAttributeFlatSymbolRef);
  public static final AttributeConstraint TYPE_ATTR = of(GraftAttributeType);
  public static final AttributeConstraint ARRAY_ATTR = of(GraftAttributeArray);
  public static final AttributeConstraint DICTIONARY_ATTR = of(GraftAttributeDictionary);
  public static final AttributeConstraint DENSE_BOOL_ARRAY_ATTR = of(GraftAttributeDenseBoolArray);
  public static final AttributeConstraint DENSE_I8_ARRAY_ATTR = of(GraftAttributeDenseI8Array);
  public static final AttributeConstraint DENSE_I16_ARRAY_ATTR = of(GraftAttributeDenseI16Array);
  public static final AttributeConstraint DENSE_I32_ARRAY_ATTR = of(GraftAttributeDenseI32Array);
  public static final AttributeConstraint DENSE_I64_ARRAY_ATTR = of(GraftAttributeDenseI64Array);
  public static final AttributeConstraint DENSE_F32_ARRAY_ATTR = of(GraftAttributeDenseF32Array);
  public static final AttributeConstraint DENSE_F64_ARRAY_ATTR = of(GraftAttributeDenseF64Array);
  public static final AttributeConstraint DENSE_RESOURCE_ATTR = of(GraftAttributeDenseResource);
  public static final AttributeConstraint ELEMENTS_ATTR = of(GraftAttributeElements);
  public static final AttributeConstraint TYPED_ATTR = of(GraftAttributeTyped);
  public static final AttributeConstraint AFFINE_MAP_ATTR = of(GraftAttributeAffineMap);
  public static final AttributeConstraint INTEGER_SET_ATTR = of(GraftAttributeIntegerSet);
  public static final AttributeConstraint LOCATION_ATTR = of(GraftAttributeLocation);

  private final LongSupplier factory;

  private AttributeConstraint(LongSupplier factory) {
    this.factory = factory;
  }

  public static AttributeConstraint signlessInteger(int width) {
    return new AttributeConstraint(() -> graftAttributeConstraintCreateSignlessInteger(width));
  }

  // Without their suffix, these two would make TypeConstraint's ambiguous in a program that imports
  // the static members of both classes.

  /** {@code SI32Attr} and its like. */
  public static AttributeConstraint signedIntegerAttr(int width) {
    return new AttributeConstraint(() -> graftAttributeConstraintCreateSignedInteger(width));
  }

  /** {@code UI32Attr} and its like. */
  public static AttributeConstraint unsignedIntegerAttr(int width) {
    return new AttributeConstraint(() -> graftAttributeConstraintCreateUnsignedInteger(width));
  }

  /**
   * {@code I32EnumAttr}, {@code I32BitEnumAttr} and their like: the enum as a signless integer. On
   * a parameter it is an {@code EnumParameter}.
   */
  public static AttributeConstraint fromEnum(EnumDefinition cases) {
    requireNonNull(cases);
    return new AttributeConstraint(() -> cases.use(Native::graftAttributeConstraintCreateFromEnum));
  }

  /** {@code IntEnumAttr}: a signless integer whose cases count up from 0. */
  public static AttributeConstraint intEnum(int width, String... keywords) {
    return intEnum(width, List.of(keywords), LongStream.range(0, keywords.length).toArray());
  }

  /** {@code IntEnumAttr}: a signless integer, with the value of each case by its keyword. */
  public static AttributeConstraint intEnum(int width, Map<String, Long> cases) {
    List<String> keywords =
        cases.keySet().stream().sorted(Comparator.comparing(cases::get)).toList();
    return intEnum(width, keywords, keywords.stream().mapToLong(cases::get).toArray());
  }

  private static AttributeConstraint intEnum(int width, List<String> keywords, long[] values) {
    String[] names = List.copyOf(keywords).toArray(new String[0]);
    return new AttributeConstraint(
        () -> graftAttributeConstraintCreateEnum(width, names.length, names, values));
  }

  /**
   * Every attribute of the kind with this full name. Its dialect must be the op's, or a dependency.
   */
  public static AttributeConstraint ofKind(String kind) {
    requireNonNull(kind);
    return new AttributeConstraint(() -> graftAttributeConstraintCreateKind(kind));
  }

  /**
   * Every attribute that has an interface or a trait. The dialect that declares it must be the
   * op's, or a dependency.
   */
  public static AttributeConstraint ofInterface(Interface<Attribute> iface) {
    long raw = iface.raw;
    return new AttributeConstraint(() -> graftAttributeConstraintCreateInterface(raw));
  }

  /** Every attribute of the same kind as {@code example}, whatever its parameters. */
  public static AttributeConstraint sameKindAs(String example, String summary) {
    requireNonNull(example);
    requireNonNull(summary);
    return new AttributeConstraint(
        () -> graftAttributeConstraintCreateSameKindAs(example, summary));
  }

  /**
   * The attributes that {@code predicate} accepts. Its answer must depend on the attribute alone.
   */
  public static AttributeConstraint predicate(String summary, Predicate<Attribute> predicate) {
    requireNonNull(summary);
    GraftAttributePredicateModel callbacks = Predicates.ofAttribute(predicate);
    return new AttributeConstraint(
        () -> callbacks.exchange(model -> graftAttributeConstraintCreatePredicate(summary, model)));
  }

  /** The former name of {@link #predicate}. */
  @Deprecated(since = "0.2")
  public static AttributeConstraint matching(String summary, Predicate<Attribute> predicate) {
    return predicate(summary, predicate);
  }

  /** {@code TypeAttrOf}. */
  public static AttributeConstraint typeOf(TypeConstraint type) {
    requireNonNull(type);
    return new AttributeConstraint(() -> graftAttributeConstraintCreateTypeOf(type.create()));
  }

  /** {@code TypedArrayAttrBase}. */
  public static AttributeConstraint arrayOf(AttributeConstraint element) {
    requireNonNull(element);
    return new AttributeConstraint(() -> graftAttributeConstraintCreateArrayOf(element.create()));
  }

  public AttributeConstraint atLeast(long minimum) {
    return confined(GraftConfineIntMinValue, minimum);
  }

  public AttributeConstraint atMost(long maximum) {
    return confined(GraftConfineIntMaxValue, maximum);
  }

  public AttributeConstraint positive() {
    return confined(GraftConfineIntPositive, 0);
  }

  public AttributeConstraint nonNegative() {
    return confined(GraftConfineIntNonNegative, 0);
  }

  public AttributeConstraint powerOfTwo() {
    return confined(GraftConfineIntPowerOf2, 0);
  }

  /** For an array, as are the next two. */
  public AttributeConstraint count(int count) {
    return confined(GraftConfineArrayCount, count);
  }

  /** The former name of {@link #count}. */
  @Deprecated(since = "0.2")
  public AttributeConstraint withCount(int count) {
    return count(count);
  }

  public AttributeConstraint minCount(int count) {
    return confined(GraftConfineArrayMinCount, count);
  }

  /** The former name of {@link #minCount}. */
  @Deprecated(since = "0.2")
  public AttributeConstraint withMinCount(int count) {
    return minCount(count);
  }

  public AttributeConstraint maxCount(int count) {
    return confined(GraftConfineArrayMaxCount, count);
  }

  /** The former name of {@link #maxCount}. */
  @Deprecated(since = "0.2")
  public AttributeConstraint withMaxCount(int count) {
    return maxCount(count);
  }

  /** {@code AnyAttrOf}. */
  public AttributeConstraint or(AttributeConstraint other) {
    requireNonNull(other);
    return new AttributeConstraint(
        () -> graftAttributeConstraintCreateAnyOf(create(), other.create()));
  }

  /** {@code AllAttrOf}. */
  public AttributeConstraint and(AttributeConstraint other) {
    requireNonNull(other);
    return new AttributeConstraint(
        () -> graftAttributeConstraintCreateAllOf(create(), other.create()));
  }

  public AttributeConstraint withSummary(String summary) {
    requireNonNull(summary);
    return new AttributeConstraint(
        () -> graftAttributeConstraintCreateWithSummary(create(), summary));
  }

  /** A new native constraint, for a function that consumes it. */
  long create() {
    return factory.getAsLong();
  }

  private static AttributeConstraint of(int kind) {
    return new AttributeConstraint(() -> graftAttributeConstraintCreate(kind));
  }

  private AttributeConstraint confined(int confinement, long bound) {
    return new AttributeConstraint(
        () -> graftAttributeConstraintCreateConfined(create(), confinement, bound));
  }
}
