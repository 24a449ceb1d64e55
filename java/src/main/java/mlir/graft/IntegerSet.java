// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import mlir.graft.internal.*;

/**
 * The points that meet some affine constraints, as in {@code (d0)[s0] : (s0 - d0 >= 0)}. {@link
 * Attribute#ofIntegerSet} makes an attribute of it. Sets are equal if their constraints are, and
 * {@link AffineExpr} says which expressions are unsound.
 */
public final class IntegerSet extends Uniqued {
  /**
   * What each point of a set meets.
   *
   * @param expression is compared to 0
   * @param isEquality whether it must be 0, and not just at least 0
   */
  public record Constraint(AffineExpr expression, boolean isEquality) {
    /**
     * Refuses null.
     *
     * @param expression is compared to 0
     * @param isEquality whether it must be 0, and not just at least 0
     */
    public Constraint {
      requireNonNull(expression);
    }

    /**
     * {@return {@code expression == 0}}
     *
     * @param expression the left side
     */
    public static Constraint zero(AffineExpr expression) {
      return new Constraint(expression, true);
    }

    /**
     * {@return {@code expression >= 0}}
     *
     * @param expression the left side
     */
    public static Constraint notNegative(AffineExpr expression) {
      return new Constraint(expression, false);
    }
  }

  IntegerSet(Scope scope, long raw) {
    super(scope, raw);
  }

  /**
   * {@return the set of the points that meet all the constraints}
   *
   * @param context owns it
   * @param dimensionCount from 0 to 65,536
   * @param symbolCount from 0 to 65,536
   * @param constraints none stands for {@code 0 == 0}, as in MLIR's syntax
   * @throws IllegalArgumentException if a count is out of range, or if an expression is unsound,
   *     needs more dimensions or symbols, or belongs to another context
   * @throws IllegalStateException if the context is closed, or a view has ended
   */
  public static IntegerSet of(
      Context context, int dimensionCount, int symbolCount, List<Constraint> constraints) {
    List<Constraint> copy = List.copyOf(constraints);
    if (copy.isEmpty()) {
      copy = List.of(Constraint.zero(AffineExpr.constant(context, 0)));
    }
    long[] handles =
        new AffineInputs(dimensionCount, symbolCount)
            .handlesFor(context.handle(), copy.stream().map(Constraint::expression).toList());
    long[] equalities = copy.stream().mapToLong(each -> each.isEquality() ? 1 : 0).toArray();
    return new IntegerSet(
        context.scope,
        mlirIntegerSetGet(
            context.raw, dimensionCount, symbolCount, handles.length, handles, equalities));
  }

  /**
   * {@return the canonical empty set, whose constraint is {@code 1 == 0}}
   *
   * @param context owns it
   * @param dimensionCount from 0 to 65,536
   * @param symbolCount from 0 to 65,536
   * @throws IllegalArgumentException if a count is out of range
   * @throws IllegalStateException if the context is closed
   */
  public static IntegerSet empty(Context context, int dimensionCount, int symbolCount) {
    return new IntegerSet(
        context.scope,
        mlirIntegerSetEmptyGet(
            context.handle(), AffineInputs.count(dimensionCount), AffineInputs.count(symbolCount)));
  }

  /**
   * {@return the number of dimensions}
   *
   * @throws IllegalStateException if the view has ended
   */
  public int dimensionCount() {
    return (int) mlirIntegerSetGetNumDims(handle());
  }

  /**
   * {@return the number of symbols}
   *
   * @throws IllegalStateException if the view has ended
   */
  public int symbolCount() {
    return (int) mlirIntegerSetGetNumSymbols(handle());
  }

  /**
   * {@return the constraints, in order}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Constraint> constraints() {
    return Lists.of(
        mlirIntegerSetGetNumConstraints(handle()),
        i ->
            new Constraint(
                new AffineExpr(scope, mlirIntegerSetGetConstraint(raw, i)),
                mlirIntegerSetIsConstraintEq(raw, i)));
  }

  /**
   * {@return whether this is what {@link #empty} gives} Other sets may have no point either.
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isCanonicalEmpty() {
    return mlirIntegerSetIsCanonicalEmpty(handle());
  }

  /**
   * {@return this set with expressions in place of its dimensions and symbols}
   *
   * @param dimensions one for each dimension
   * @param symbols one for each symbol
   * @param dimensionCount of the new set
   * @param symbolCount of the new set
   * @throws IllegalArgumentException if a list has another length, if a count is out of range or
   *     too low, or if an expression is unsound or belongs to another context
   * @throws IllegalStateException if a view has ended
   */
  public IntegerSet replace(
      List<AffineExpr> dimensions, List<AffineExpr> symbols, int dimensionCount, int symbolCount) {
    long context = contextHandle();
    AffineInputs inputs = new AffineInputs(dimensionCount, symbolCount);
    long[] forDimensions = inputs.handlesFor(context, dimensions);
    long[] forSymbols = inputs.handlesFor(context, symbols);
    if (forDimensions.length != dimensionCount() || forSymbols.length != symbolCount()) {
      throw new IllegalArgumentException(
          brief() + " needs one expression for each dimension and symbol");
    }
    checkSound();
    IntegerSet made =
        new IntegerSet(
            scope,
            mlirIntegerSetReplaceGet(raw, forDimensions, forSymbols, dimensionCount, symbolCount));
    made.checkSound();
    return made;
  }

  @Override
  public String toString() {
    return plainText(out -> mlirIntegerSetPrint(raw, out));
  }

  @Override
  long contextHandle() {
    return mlirIntegerSetGetContext(handle());
  }

  private void checkSound() {
    constraints().forEach(each -> each.expression().inputs());
  }
}
