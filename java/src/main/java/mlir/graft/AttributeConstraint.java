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
  /** Any attribute: ODS's {@code AnyAttr}. */
  public static final AttributeConstraint ANY_ATTR = of(GraftAttributeAny);

  /** ODS's {@code UnitAttr}. An attribute with this constraint is always optional. */
  public static final AttributeConstraint UNIT_ATTR = of(GraftAttributeUnit);

  /** {@code true} or {@code false}: ODS's {@code BoolAttr}. */
  public static final AttributeConstraint BOOL_ATTR = of(GraftAttributeBool);

  /** An integer of any type: ODS's {@code APIntAttr}. */
  public static final AttributeConstraint INTEGER_ATTR = of(GraftAttributeInteger);

  /** An integer of type {@code index}: ODS's {@code IndexAttr}. */
  public static final AttributeConstraint INDEX_ATTR = of(GraftAttributeIndex);

  /** An integer of type {@code i32}: ODS's {@code I32Attr}. */
  public static final AttributeConstraint I32_ATTR = signlessInteger(32);

  /** An integer of type {@code i64}: ODS's {@code I64Attr}. */
  public static final AttributeConstraint I64_ATTR = signlessInteger(64);

  /** A float of any type. */
  public static final AttributeConstraint FLOAT_ATTR = of(GraftAttributeFloat);

  /** A float of type {@code f16}. */
  public static final AttributeConstraint F16_ATTR = of(GraftAttributeF16);

  /** A float of type {@code bf16}. */
  public static final AttributeConstraint BF16_ATTR = of(GraftAttributeBF16);

  /** A float of type {@code f32}: ODS's {@code F32Attr}. */
  public static final AttributeConstraint F32_ATTR = of(GraftAttributeF32);

  /** A float of type {@code f64}: ODS's {@code F64Attr}. */
  public static final AttributeConstraint F64_ATTR = of(GraftAttributeF64);

  /** A float of type {@code f80}. */
  public static final AttributeConstraint F80_ATTR = of(GraftAttributeF80);

  /** A float of type {@code f128}. */
  public static final AttributeConstraint F128_ATTR = of(GraftAttributeF128);

  /** A string: ODS's {@code StrAttr}. */
  public static final AttributeConstraint STR_ATTR = of(GraftAttributeString);

  /** A string that names a symbol: ODS's {@code SymbolNameAttr}. */
  public static final AttributeConstraint SYMBOL_NAME_ATTR = of(GraftAttributeSymbolName);

  /** A symbol reference, which may be nested: ODS's {@code SymbolRefAttr}. */
  public static final AttributeConstraint SYMBOL_REF_ATTR = of(GraftAttributeSymbolRef);

  /** A symbol reference that is not nested: ODS's {@code FlatSymbolRefAttr}. */
  public static final AttributeConstraint FLAT_SYMBOL_REF_ATTR = of(GraftAttributeFlatSymbolRef);

  /** An attribute that holds any type: ODS's {@code TypeAttr}. */
  public static final AttributeConstraint TYPE_ATTR = of(GraftAttributeType);

  /** An array of any attributes: ODS's {@code ArrayAttr}. */
  public static final AttributeConstraint ARRAY_ATTR = of(GraftAttributeArray);

  /** A dictionary: ODS's {@code DictionaryAttr}. */
  public static final AttributeConstraint DICTIONARY_ATTR = of(GraftAttributeDictionary);

  /** An {@code array<i1>}: ODS's {@code DenseBoolArrayAttr}. */
  public static final AttributeConstraint DENSE_BOOL_ARRAY_ATTR = of(GraftAttributeDenseBoolArray);

  /** An {@code array<i8>}: ODS's {@code DenseI8ArrayAttr}. */
  public static final AttributeConstraint DENSE_I8_ARRAY_ATTR = of(GraftAttributeDenseI8Array);

  /** An {@code array<i16>}: ODS's {@code DenseI16ArrayAttr}. */
  public static final AttributeConstraint DENSE_I16_ARRAY_ATTR = of(GraftAttributeDenseI16Array);

  /** An {@code array<i32>}: ODS's {@code DenseI32ArrayAttr}. */
  public static final AttributeConstraint DENSE_I32_ARRAY_ATTR = of(GraftAttributeDenseI32Array);

  /** An {@code array<i64>}: ODS's {@code DenseI64ArrayAttr}. */
  public static final AttributeConstraint DENSE_I64_ARRAY_ATTR = of(GraftAttributeDenseI64Array);

  /** An {@code array<f32>}: ODS's {@code DenseF32ArrayAttr}. */
  public static final AttributeConstraint DENSE_F32_ARRAY_ATTR = of(GraftAttributeDenseF32Array);

  /** An {@code array<f64>}: ODS's {@code DenseF64ArrayAttr}. */
  public static final AttributeConstraint DENSE_F64_ARRAY_ATTR = of(GraftAttributeDenseF64Array);

  /** A {@code dense_resource}: ODS's {@code Builtin_DenseResourceElementsAttr}. */
  public static final AttributeConstraint DENSE_RESOURCE_ATTR = of(GraftAttributeDenseResource);

  /** The elements of a shaped type, in any form: ODS's {@code ElementsAttr}. */
  public static final AttributeConstraint ELEMENTS_ATTR = of(GraftAttributeElements);

  /** Any attribute that has a type: ODS's {@code TypedAttrInterface}. */
  public static final AttributeConstraint TYPED_ATTR = of(GraftAttributeTyped);

  /** An affine map: ODS's {@code AffineMapAttr}. */
  public static final AttributeConstraint AFFINE_MAP_ATTR = of(GraftAttributeAffineMap);

  /** An integer set: ODS's {@code IntegerSetAttr}. */
  public static final AttributeConstraint INTEGER_SET_ATTR = of(GraftAttributeIntegerSet);

  /** A location: ODS's {@code LocationAttr}. */
  public static final AttributeConstraint LOCATION_ATTR = of(GraftAttributeLocation);

  private final LongSupplier factory;

  private AttributeConstraint(LongSupplier factory) {
    this.factory = factory;
  }

  /**
   * {@return the constraint for a signless integer, as ODS's {@code I32Attr} and its like}
   *
   * @param width in bits
   */
  public static AttributeConstraint signlessInteger(int width) {
    return new AttributeConstraint(() -> graftAttributeConstraintCreateSignlessInteger(width));
  }

  // Without their suffix, these two would make TypeConstraint's ambiguous in a program that imports
  // the static members of both classes.

  /**
   * {@return the constraint for a signed integer, as ODS's {@code SI32Attr} and its like}
   *
   * @param width in bits
   */
  public static AttributeConstraint signedIntegerAttr(int width) {
    return new AttributeConstraint(() -> graftAttributeConstraintCreateSignedInteger(width));
  }

  /**
   * {@return the constraint for an unsigned integer, as ODS's {@code UI32Attr} and its like}
   *
   * @param width in bits
   */
  public static AttributeConstraint unsignedIntegerAttr(int width) {
    return new AttributeConstraint(() -> graftAttributeConstraintCreateUnsignedInteger(width));
  }

  /**
   * {@code I32EnumAttr}, {@code I32BitEnumAttr} and their like: the enum as a signless integer. On
   * a parameter it is an {@code EnumParameter}.
   *
   * @param cases the enum or bit enum
   * @return the constraint
   */
  public static AttributeConstraint fromEnum(EnumDefinition cases) {
    requireNonNull(cases);
    return new AttributeConstraint(() -> cases.use(Native::graftAttributeConstraintCreateFromEnum));
  }

  /**
   * {@code IntEnumAttr}: a signless integer whose cases count up from 0.
   *
   * @param width in bits
   * @param keywords those of the cases, in the order of their values
   * @return the constraint
   */
  public static AttributeConstraint intEnum(int width, String... keywords) {
    return intEnum(width, List.of(keywords), LongStream.range(0, keywords.length).toArray());
  }

  /**
   * {@code IntEnumAttr}: a signless integer, with the value of each case by its keyword.
   *
   * @param width in bits
   * @param cases the value for each keyword
   * @return the constraint
   */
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
   *
   * @param kind as in {@code calc.rate}
   * @return the constraint
   */
  public static AttributeConstraint ofKind(String kind) {
    requireNonNull(kind);
    return new AttributeConstraint(() -> graftAttributeConstraintCreateKind(kind));
  }

  /**
   * Every attribute that has an interface or a trait. The dialect that declares it must be the
   * op's, or a dependency.
   *
   * @param iface one of MLIR's, or of your own
   * @return the constraint
   */
  public static AttributeConstraint ofInterface(Interface<Attribute> iface) {
    long raw = iface.raw;
    return new AttributeConstraint(() -> graftAttributeConstraintCreateInterface(raw));
  }

  /**
   * Every attribute of the same kind as {@code example}, whatever its parameters.
   *
   * @param example the text of one, as in {@code #arith.overflow<none>}
   * @param summary what messages and documentation call such an attribute
   * @return the constraint
   */
  public static AttributeConstraint sameKindAs(String example, String summary) {
    requireNonNull(example);
    requireNonNull(summary);
    return new AttributeConstraint(
        () -> graftAttributeConstraintCreateSameKindAs(example, summary));
  }

  /**
   * The attributes that {@code predicate} accepts. Its answer must depend on the attribute alone.
   *
   * @param summary what messages and documentation call such an attribute
   * @param predicate says whether an attribute meets the constraint
   * @return the constraint
   */
  public static AttributeConstraint predicate(String summary, Predicate<Attribute> predicate) {
    requireNonNull(summary);
    GraftAttributePredicateModel callbacks = Predicates.ofAttribute(predicate);
    return new AttributeConstraint(
        () -> callbacks.exchange(model -> graftAttributeConstraintCreatePredicate(summary, model)));
  }

  /**
   * The former name of {@link #predicate}.
   *
   * @param summary what messages and documentation call such an attribute
   * @param predicate says whether an attribute meets the constraint
   * @return the constraint
   * @deprecated Use {@link #predicate}.
   */
  @Deprecated(since = "0.2")
  public static AttributeConstraint matching(String summary, Predicate<Attribute> predicate) {
    return predicate(summary, predicate);
  }

  /**
   * {@return the constraint for an attribute that holds a type, as ODS's {@code TypeAttrOf}}
   *
   * @param type what that type must meet
   */
  public static AttributeConstraint typeOf(TypeConstraint type) {
    requireNonNull(type);
    return new AttributeConstraint(() -> graftAttributeConstraintCreateTypeOf(type.create()));
  }

  /**
   * {@return the constraint for an array of attributes, as ODS's {@code TypedArrayAttrBase}}
   *
   * @param element what each of them must meet
   */
  public static AttributeConstraint arrayOf(AttributeConstraint element) {
    requireNonNull(element);
    return new AttributeConstraint(() -> graftAttributeConstraintCreateArrayOf(element.create()));
  }

  /**
   * {@return this constraint on an integer, with a lower bound}
   *
   * @param minimum the least value that is allowed
   */
  public AttributeConstraint atLeast(long minimum) {
    return confined(GraftConfineIntMinValue, minimum);
  }

  /**
   * {@return this constraint on an integer, with an upper bound}
   *
   * @param maximum the greatest value that is allowed
   */
  public AttributeConstraint atMost(long maximum) {
    return confined(GraftConfineIntMaxValue, maximum);
  }

  /** {@return this constraint on an integer, confined to values above 0} */
  public AttributeConstraint positive() {
    return confined(GraftConfineIntPositive, 0);
  }

  /** {@return this constraint on an integer, confined to values from 0 on} */
  public AttributeConstraint nonNegative() {
    return confined(GraftConfineIntNonNegative, 0);
  }

  /** {@return this constraint on an integer, confined to positive powers of two} */
  public AttributeConstraint powerOfTwo() {
    return confined(GraftConfineIntPowerOf2, 0);
  }

  /**
   * {@return this constraint on an array, confined to one length}
   *
   * @param count the number of elements
   */
  public AttributeConstraint count(int count) {
    return confined(GraftConfineArrayCount, count);
  }

  /**
   * The former name of {@link #count}.
   *
   * @param count the number of elements
   * @return this constraint on an array, confined to one length
   * @deprecated Use {@link #count}.
   */
  @Deprecated(since = "0.2")
  public AttributeConstraint withCount(int count) {
    return count(count);
  }

  /**
   * {@return this constraint on an array, with a lower bound on its length}
   *
   * @param count the fewest elements that are allowed
   */
  public AttributeConstraint minCount(int count) {
    return confined(GraftConfineArrayMinCount, count);
  }

  /**
   * The former name of {@link #minCount}.
   *
   * @param count the fewest elements that are allowed
   * @return this constraint on an array, with a lower bound on its length
   * @deprecated Use {@link #minCount}.
   */
  @Deprecated(since = "0.2")
  public AttributeConstraint withMinCount(int count) {
    return minCount(count);
  }

  /**
   * {@return this constraint on an array, with an upper bound on its length}
   *
   * @param count the most elements that are allowed
   */
  public AttributeConstraint maxCount(int count) {
    return confined(GraftConfineArrayMaxCount, count);
  }

  /**
   * The former name of {@link #maxCount}.
   *
   * @param count the most elements that are allowed
   * @return this constraint on an array, with an upper bound on its length
   * @deprecated Use {@link #maxCount}.
   */
  @Deprecated(since = "0.2")
  public AttributeConstraint withMaxCount(int count) {
    return maxCount(count);
  }

  /**
   * {@return the constraint that this one or another is met, as ODS's {@code AnyAttrOf}}
   *
   * @param other the alternative
   */
  public AttributeConstraint or(AttributeConstraint other) {
    requireNonNull(other);
    return new AttributeConstraint(
        () -> graftAttributeConstraintCreateAnyOf(create(), other.create()));
  }

  /**
   * {@return the constraint that this one and another are both met, as ODS's {@code AllAttrOf}}
   *
   * @param other the further constraint
   */
  public AttributeConstraint and(AttributeConstraint other) {
    requireNonNull(other);
    return new AttributeConstraint(
        () -> graftAttributeConstraintCreateAllOf(create(), other.create()));
  }

  /**
   * {@return this constraint under another summary}
   *
   * @param summary what messages and documentation call such an attribute
   */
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
