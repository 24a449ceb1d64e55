// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.function.LongSupplier;
import java.util.function.Predicate;
import mlir.graft.internal.*;

/**
 * ODS's type constraints, with its names and summaries. A constraint is immutable and belongs to no
 * context. One that is made from bad arguments makes the definition that uses it invalid.
 */
public final class TypeConstraint {
  /** Every type. */
  public static final TypeConstraint ANY_TYPE = of(GraftTypeAny);

  /** An integer type of any width and signedness. */
  public static final TypeConstraint ANY_INTEGER = of(GraftTypeInteger);

  /** A signless integer type of any width, such as {@code i32}. */
  public static final TypeConstraint ANY_SIGNLESS_INTEGER = of(GraftTypeSignlessInteger);

  /** A signed integer type of any width, such as {@code si32}. */
  public static final TypeConstraint ANY_SIGNED_INTEGER = of(GraftTypeSignedInteger);

  /** An unsigned integer type of any width, such as {@code ui32}. */
  public static final TypeConstraint ANY_UNSIGNED_INTEGER = of(GraftTypeUnsignedInteger);

  /** A signless integer type of any width, or {@code index}. */
  public static final TypeConstraint ANY_SIGNLESS_INTEGER_OR_INDEX =
      of(GraftTypeSignlessIntegerOrIndex);

  /** The type {@code index}. */
  public static final TypeConstraint INDEX = of(GraftTypeIndex);

  /** The type {@code i1}. */
  public static final TypeConstraint I1 = signlessInteger(1);

  /** The type {@code i8}. */
  public static final TypeConstraint I8 = signlessInteger(8);

  /** The type {@code i16}. */
  public static final TypeConstraint I16 = signlessInteger(16);

  /** The type {@code i32}. */
  public static final TypeConstraint I32 = signlessInteger(32);

  /** The type {@code i64}. */
  public static final TypeConstraint I64 = signlessInteger(64);

  /** Every floating-point type. */
  public static final TypeConstraint ANY_FLOAT = of(GraftTypeFloat);

  /** The type {@code f16}. */
  public static final TypeConstraint F16 = of(GraftTypeF16);

  /** The type {@code bf16}. */
  public static final TypeConstraint BF16 = of(GraftTypeBF16);

  /** The type {@code f32}. */
  public static final TypeConstraint F32 = of(GraftTypeF32);

  /** The type {@code f64}. */
  public static final TypeConstraint F64 = of(GraftTypeF64);

  /** The type {@code none}. */
  public static final TypeConstraint NONE_TYPE = of(GraftTypeNone);

  /** Every function type. */
  public static final TypeConstraint FUNCTION_TYPE = of(GraftTypeFunction);

  /** Every complex type. */
  public static final TypeConstraint ANY_COMPLEX = of(GraftTypeComplex);

  /** The type {@code i1}, or a vector or a tensor of it. */
  public static final TypeConstraint BOOL_LIKE = of(GraftTypeBoolLike);

  /** A signless integer type, or a vector or a tensor of one. */
  public static final TypeConstraint SIGNLESS_INTEGER_LIKE = of(GraftTypeSignlessIntegerLike);

  /** A signless integer type or {@code index}, or a vector or a tensor of one. */
  public static final TypeConstraint SIGNLESS_INTEGER_OR_INDEX_LIKE =
      of(GraftTypeSignlessIntegerOrIndexLike);

  /** A floating-point type, or a vector or a tensor of one. */
  public static final TypeConstraint FLOAT_LIKE = of(GraftTypeFloatLike);

  /** Every {@link ShapedType}. */
  public static final TypeConstraint ANY_SHAPED = shapedOf(ANY_TYPE);

  /** Every tensor type, ranked or not. */
  public static final TypeConstraint ANY_TENSOR = tensorOf(ANY_TYPE);

  /** Every ranked tensor type. */
  public static final TypeConstraint ANY_RANKED_TENSOR = rankedTensorOf(ANY_TYPE);

  /** Every ranked memref type. */
  public static final TypeConstraint ANY_MEMREF = memRefOf(ANY_TYPE);

  /** Every memref type, ranked or not. */
  public static final TypeConstraint ANY_RANKED_OR_UNRANKED_MEMREF =
      rankedOrUnrankedMemRefOf(ANY_TYPE);

  private final LongSupplier factory;

  TypeConstraint(LongSupplier factory) {
    this.factory = factory;
  }

  /**
   * {@return the constraint that accepts one signless integer type, such as {@code i32}}
   *
   * @param width in bits, from 0 to 16,777,215
   */
  public static TypeConstraint signlessInteger(int width) {
    return new TypeConstraint(() -> graftTypeConstraintCreateSignlessInteger(width));
  }

  /**
   * {@return the constraint that accepts one signed integer type, such as {@code si32}}
   *
   * @param width in bits, from 0 to 16,777,215
   */
  public static TypeConstraint signedInteger(int width) {
    return new TypeConstraint(() -> graftTypeConstraintCreateSignedInteger(width));
  }

  /**
   * {@return the constraint that accepts one unsigned integer type, such as {@code ui32}}
   *
   * @param width in bits, from 0 to 16,777,215
   */
  public static TypeConstraint unsignedInteger(int width) {
    return new TypeConstraint(() -> graftTypeConstraintCreateUnsignedInteger(width));
  }

  /**
   * {@return the constraint that accepts the one type that {@code text} spells} The op's dialect
   * must depend on the type's.
   *
   * @param text a type as MLIR prints it, such as {@code !llvm.ptr}
   */
  public static TypeConstraint exactly(String text) {
    requireNonNull(text);
    return new TypeConstraint(() -> graftTypeConstraintCreateExact(text));
  }

  /**
   * {@return the constraint that accepts every type of one kind} Its dialect must be the op's, or a
   * dependency.
   *
   * @param kind the kind's full name, with its dialect
   */
  public static TypeConstraint ofKind(String kind) {
    requireNonNull(kind);
    return new TypeConstraint(() -> graftTypeConstraintCreateKind(kind));
  }

  /**
   * {@return the constraint that accepts every type that has an interface or a trait}
   *
   * @param iface the interface or the trait; the dialect that declares it must be the op's, or a
   *     dependency
   */
  public static TypeConstraint ofInterface(Interface<Type> iface) {
    long raw = iface.raw;
    return new TypeConstraint(() -> graftTypeConstraintCreateInterface(raw));
  }

  /**
   * {@return the constraint that accepts every type of the same kind as {@code example}, whatever
   * its parameters}
   *
   * @param example a type as MLIR prints it
   * @param summary completes "operand #0 must be ..."
   */
  public static TypeConstraint sameKindAs(String example, String summary) {
    requireNonNull(example);
    requireNonNull(summary);
    return new TypeConstraint(() -> graftTypeConstraintCreateSameKindAs(example, summary));
  }

  /**
   * Makes a constraint of a test in Java.
   *
   * @param summary completes "operand #0 must be ..."
   * @param predicate says whether a type will do; its answer must depend on the type alone
   * @return the constraint that accepts what the predicate does
   */
  public static TypeConstraint predicate(String summary, Predicate<Type> predicate) {
    requireNonNull(summary);
    GraftTypePredicateModel callbacks = Predicates.ofType(predicate);
    return new TypeConstraint(
        () -> callbacks.exchange(model -> graftTypeConstraintCreatePredicate(summary, model)));
  }

  /**
   * The former name of {@link #predicate}.
   *
   * @param summary completes "operand #0 must be ..."
   * @param predicate says whether a type will do; its answer must depend on the type alone
   * @return the constraint that accepts what the predicate does
   * @deprecated Use {@link #predicate}.
   */
  @Deprecated(since = "0.2")
  public static TypeConstraint matching(String summary, Predicate<Type> predicate) {
    return predicate(summary, predicate);
  }

  /**
   * {@return the constraint that accepts any {@link ShapedType} of such elements}
   *
   * @param element what the type of the elements must meet
   */
  public static TypeConstraint shapedOf(TypeConstraint element) {
    return element.in(GraftContainerShaped);
  }

  /**
   * {@return the constraint that accepts tensors of such elements, ranked or not}
   *
   * @param element what the type of the elements must meet
   */
  public static TypeConstraint tensorOf(TypeConstraint element) {
    return element.in(GraftContainerTensor);
  }

  /**
   * {@return the constraint that accepts ranked tensors of such elements}
   *
   * @param element what the type of the elements must meet
   */
  public static TypeConstraint rankedTensorOf(TypeConstraint element) {
    return element.in(GraftContainerRankedTensor);
  }

  /**
   * {@return the constraint that accepts unranked tensors of such elements}
   *
   * @param element what the type of the elements must meet
   */
  public static TypeConstraint unrankedTensorOf(TypeConstraint element) {
    return element.in(GraftContainerUnrankedTensor);
  }

  /**
   * {@return the constraint that accepts ranked tensors of such elements that have no dynamic size}
   *
   * @param element what the type of the elements must meet
   */
  public static TypeConstraint staticShapeTensorOf(TypeConstraint element) {
    return element.in(GraftContainerStaticShapeTensor);
  }

  /**
   * {@return the constraint that accepts ranked memrefs of such elements}
   *
   * @param element what the type of the elements must meet
   */
  public static TypeConstraint memRefOf(TypeConstraint element) {
    return element.in(GraftContainerMemRef);
  }

  /**
   * {@return the constraint that accepts unranked memrefs of such elements}
   *
   * @param element what the type of the elements must meet
   */
  public static TypeConstraint unrankedMemRefOf(TypeConstraint element) {
    return element.in(GraftContainerUnrankedMemRef);
  }

  /**
   * {@return the constraint that accepts memrefs of such elements, ranked or not}
   *
   * @param element what the type of the elements must meet
   */
  public static TypeConstraint rankedOrUnrankedMemRefOf(TypeConstraint element) {
    return element.in(GraftContainerRankedOrUnrankedMemRef);
  }

  /**
   * {@return the constraint that accepts ranked memrefs of such elements that have no dynamic size}
   *
   * @param element what the type of the elements must meet
   */
  public static TypeConstraint staticShapeMemRefOf(TypeConstraint element) {
    return element.in(GraftContainerStaticShapeMemRef);
  }

  /**
   * {@return the constraint that accepts vectors of such elements, of any rank}
   *
   * @param element what the type of the elements must meet
   */
  public static TypeConstraint vectorOf(TypeConstraint element) {
    return element.in(GraftContainerVector);
  }

  /**
   * {@return the constraint that accepts complex numbers of such parts}
   *
   * @param element what the type of the real and the imaginary part must meet
   */
  public static TypeConstraint complexOf(TypeConstraint element) {
    return element.in(GraftContainerComplex);
  }

  /**
   * {@return the constraint that accepts tuples of such elements}
   *
   * @param element what each type in the tuple must meet
   */
  public static TypeConstraint tupleOf(TypeConstraint element) {
    return element.in(GraftContainerTuple);
  }

  /**
   * {@return the constraint that accepts those of this one's types that have one rank}
   *
   * @param rank the number of dimensions, 0 or more
   */
  public TypeConstraint withRank(int rank) {
    return withRank(rank, rank);
  }

  /**
   * {@return the constraint that accepts those of this one's types whose rank is in a range} Both
   * bounds are included.
   *
   * @param minimum the least rank, 0 or more
   * @param maximum the greatest rank, no less than {@code minimum}, or {@link Integer#MAX_VALUE}
   *     for no maximum
   */
  public TypeConstraint withRank(int minimum, int maximum) {
    return new TypeConstraint(
        () -> graftTypeConstraintCreateRanked(create(), minimum, upperBound(maximum)));
  }

  /**
   * {@return the constraint that accepts what either of two does: {@code AnyTypeOf}}
   *
   * @param other the alternative to this one
   */
  public TypeConstraint or(TypeConstraint other) {
    requireNonNull(other);
    return new TypeConstraint(() -> graftTypeConstraintCreateAnyOf(create(), other.create()));
  }

  /**
   * {@return the constraint that accepts what both of two do: {@code AllOfType}}
   *
   * @param other what a type must meet besides this one
   */
  public TypeConstraint and(TypeConstraint other) {
    requireNonNull(other);
    return new TypeConstraint(() -> graftTypeConstraintCreateAllOf(create(), other.create()));
  }

  /**
   * {@return this constraint under another summary}
   *
   * @param summary completes "operand #0 must be ..."
   */
  public TypeConstraint withSummary(String summary) {
    requireNonNull(summary);
    return new TypeConstraint(() -> graftTypeConstraintCreateWithSummary(create(), summary));
  }

  /** A new native constraint, for a function that consumes it. */
  long create() {
    return factory.getAsLong();
  }

  static long upperBound(int maximum) {
    return maximum == Integer.MAX_VALUE ? Long.MAX_VALUE : maximum;
  }

  private static TypeConstraint of(int kind) {
    return new TypeConstraint(() -> graftTypeConstraintCreate(kind));
  }

  private TypeConstraint in(int container) {
    return new TypeConstraint(() -> graftTypeConstraintCreateContainer(container, create()));
  }
}
