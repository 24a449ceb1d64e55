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
  public static final TypeConstraint ANY_TYPE = of(GraftTypeAny);
  public static final TypeConstraint ANY_INTEGER = of(GraftTypeInteger);
  public static final TypeConstraint ANY_SIGNLESS_INTEGER = of(GraftTypeSignlessInteger);
  public static final TypeConstraint ANY_SIGNED_INTEGER = of(GraftTypeSignedInteger);
  public static final TypeConstraint ANY_UNSIGNED_INTEGER = of(GraftTypeUnsignedInteger);
  public static final TypeConstraint ANY_SIGNLESS_INTEGER_OR_INDEX =
      of(GraftTypeSignlessIntegerOrIndex);
  public static final TypeConstraint INDEX = of(GraftTypeIndex);
  public static final TypeConstraint I1 = signlessInteger(1);
  public static final TypeConstraint I8 = signlessInteger(8);
  public static final TypeConstraint I16 = signlessInteger(16);
  public static final TypeConstraint I32 = signlessInteger(32);
  public static final TypeConstraint I64 = signlessInteger(64);
  public static final TypeConstraint ANY_FLOAT = of(GraftTypeFloat);
  public static final TypeConstraint F16 = of(GraftTypeF16);
  public static final TypeConstraint BF16 = of(GraftTypeBF16);
  public static final TypeConstraint F32 = of(GraftTypeF32);
  public static final TypeConstraint F64 = of(GraftTypeF64);
  public static final TypeConstraint NONE_TYPE = of(GraftTypeNone);
  public static final TypeConstraint FUNCTION_TYPE = of(GraftTypeFunction);
  public static final TypeConstraint ANY_COMPLEX = of(GraftTypeComplex);
  public static final TypeConstraint BOOL_LIKE = of(GraftTypeBoolLike);
  public static final TypeConstraint SIGNLESS_INTEGER_LIKE = of(GraftTypeSignlessIntegerLike);
  public static final TypeConstraint SIGNLESS_INTEGER_OR_INDEX_LIKE =
      of(GraftTypeSignlessIntegerOrIndexLike);
  public static final TypeConstraint FLOAT_LIKE = of(GraftTypeFloatLike);
  public static final TypeConstraint ANY_SHAPED = shapedOf(ANY_TYPE);
  public static final TypeConstraint ANY_TENSOR = tensorOf(ANY_TYPE);
  public static final TypeConstraint ANY_RANKED_TENSOR = rankedTensorOf(ANY_TYPE);
  public static final TypeConstraint ANY_MEMREF = memRefOf(ANY_TYPE);
  public static final TypeConstraint ANY_RANKED_OR_UNRANKED_MEMREF =
      rankedOrUnrankedMemRefOf(ANY_TYPE);

  private final LongSupplier factory;

  TypeConstraint(LongSupplier factory) {
    this.factory = factory;
  }

  public static TypeConstraint signlessInteger(int width) {
    return new TypeConstraint(() -> graftTypeConstraintCreateSignlessInteger(width));
  }

  public static TypeConstraint signedInteger(int width) {
    return new TypeConstraint(() -> graftTypeConstraintCreateSignedInteger(width));
  }

  public static TypeConstraint unsignedInteger(int width) {
    return new TypeConstraint(() -> graftTypeConstraintCreateUnsignedInteger(width));
  }

  /** The one type that {@code text} spells. The op's dialect must depend on the type's. */
  public static TypeConstraint exactly(String text) {
    requireNonNull(text);
    return new TypeConstraint(() -> graftTypeConstraintCreateExact(text));
  }

  /** Every type of the kind with this full name. Its dialect must be the op's, or a dependency. */
  public static TypeConstraint ofKind(String kind) {
    requireNonNull(kind);
    return new TypeConstraint(() -> graftTypeConstraintCreateKind(kind));
  }

  /**
   * Every type that has an interface or a trait. The dialect that declares it must be the op's, or
   * a dependency.
   */
  public static TypeConstraint ofInterface(Interface<Type> iface) {
    long raw = iface.raw;
    return new TypeConstraint(() -> graftTypeConstraintCreateInterface(raw));
  }

  /** Every type of the same kind as {@code example}, whatever its parameters. */
  public static TypeConstraint sameKindAs(String example, String summary) {
    requireNonNull(example);
    requireNonNull(summary);
    return new TypeConstraint(() -> graftTypeConstraintCreateSameKindAs(example, summary));
  }

  /**
   * The types that {@code predicate} accepts. Its answer must depend on the type alone. {@code
   * summary} completes "operand #0 must be ...".
   */
  public static TypeConstraint predicate(String summary, Predicate<Type> predicate) {
    requireNonNull(summary);
    GraftTypePredicateModel callbacks = Predicates.ofType(predicate);
    return new TypeConstraint(
        () -> callbacks.exchange(model -> graftTypeConstraintCreatePredicate(summary, model)));
  }

  /** The former name of {@link #predicate}. */
  @Deprecated(since = "0.2")
  public static TypeConstraint matching(String summary, Predicate<Type> predicate) {
    return predicate(summary, predicate);
  }

  public static TypeConstraint shapedOf(TypeConstraint element) {
    return element.in(GraftContainerShaped);
  }

  /** Ranked or not. */
  public static TypeConstraint tensorOf(TypeConstraint element) {
    return element.in(GraftContainerTensor);
  }

  public static TypeConstraint rankedTensorOf(TypeConstraint element) {
    return element.in(GraftContainerRankedTensor);
  }

  public static TypeConstraint unrankedTensorOf(TypeConstraint element) {
    return element.in(GraftContainerUnrankedTensor);
  }

  public static TypeConstraint staticShapeTensorOf(TypeConstraint element) {
    return element.in(GraftContainerStaticShapeTensor);
  }

  /** Ranked. */
  public static TypeConstraint memRefOf(TypeConstraint element) {
    return element.in(GraftContainerMemRef);
  }

  public static TypeConstraint unrankedMemRefOf(TypeConstraint element) {
    return element.in(GraftContainerUnrankedMemRef);
  }

  public static TypeConstraint rankedOrUnrankedMemRefOf(TypeConstraint element) {
    return element.in(GraftContainerRankedOrUnrankedMemRef);
  }

  public static TypeConstraint staticShapeMemRefOf(TypeConstraint element) {
    return element.in(GraftContainerStaticShapeMemRef);
  }

  /** Of any rank. */
  public static TypeConstraint vectorOf(TypeConstraint element) {
    return element.in(GraftContainerVector);
  }

  public static TypeConstraint complexOf(TypeConstraint element) {
    return element.in(GraftContainerComplex);
  }

  public static TypeConstraint tupleOf(TypeConstraint element) {
    return element.in(GraftContainerTuple);
  }

  public TypeConstraint withRank(int rank) {
    return withRank(rank, rank);
  }

  /** Both bounds are included. {@link Integer#MAX_VALUE} stands for no maximum. */
  public TypeConstraint withRank(int minimum, int maximum) {
    return new TypeConstraint(
        () -> graftTypeConstraintCreateRanked(create(), minimum, upperBound(maximum)));
  }

  /** {@code AnyTypeOf}. */
  public TypeConstraint or(TypeConstraint other) {
    requireNonNull(other);
    return new TypeConstraint(() -> graftTypeConstraintCreateAnyOf(create(), other.create()));
  }

  /** {@code AllOfType}. */
  public TypeConstraint and(TypeConstraint other) {
    requireNonNull(other);
    return new TypeConstraint(() -> graftTypeConstraintCreateAllOf(create(), other.create()));
  }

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
