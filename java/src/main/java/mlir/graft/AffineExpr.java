// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.function.LongBinaryOperator;
import mlir.graft.internal.*;

/**
 * An affine expression, over the dimensions and symbols of an {@link AffineMap} or an {@link
 * IntegerSet}, or over the values of a running {@link ValueBounds} analysis. MLIR simplifies each
 * as it is made, so {@code d0 + 0} is {@code d0}.
 *
 * <p>What is built here has at most 2,048 operators and operands, as MLIR recurses over them. Each
 * product has a factor without dimensions, and each divisor has none, and is positive if it is a
 * constant. An expression that breaks one of these rules is <em>unsound</em>.
 */
public final class AffineExpr extends Uniqued {
  /** What an expression is made of: see {@link #structure}. */
  public sealed interface Structure {}

  /**
   * A dimension, as in {@code d0}.
   *
   * @param position among the dimensions, from 0
   */
  public record Dimension(int position) implements Structure {}

  /**
   * A symbol, as in {@code s0}.
   *
   * @param position among the symbols, from 0
   */
  public record Symbol(int position) implements Structure {}

  /**
   * A number.
   *
   * @param value of any sign
   */
  public record Constant(long value) implements Structure {}

  /**
   * Two expressions that are combined. A difference is a sum with a product by -1.
   *
   * @param operator how they are combined
   * @param lhs the left one
   * @param rhs the right one
   */
  public record Binary(Operator operator, AffineExpr lhs, AffineExpr rhs) implements Structure {}

  /** How two expressions are combined. */
  public enum Operator {
    /** The sum. */
    ADD,
    /** The product. */
    MUL,
    /** The remainder, which is not negative. */
    MOD,
    /** The quotient, rounded down. */
    FLOOR_DIV,
    /** The quotient, rounded up. */
    CEIL_DIV
  }

  AffineExpr(Scope scope, long raw) {
    super(scope, raw);
  }

  /**
   * {@return a dimension, as in {@code d0}}
   *
   * @param context owns it
   * @param position from 0 to 65,535
   * @throws IllegalArgumentException if the position is out of range
   * @throws IllegalStateException if the context is closed
   */
  public static AffineExpr dimension(Context context, int position) {
    return new AffineExpr(
        context.scope, mlirAffineDimExprGet(context.handle(), AffineInputs.position(position)));
  }

  /**
   * {@return a symbol, as in {@code s0}}
   *
   * @param context owns it
   * @param position from 0 to 65,535
   * @throws IllegalArgumentException if the position is out of range
   * @throws IllegalStateException if the context is closed
   */
  public static AffineExpr symbol(Context context, int position) {
    return new AffineExpr(
        context.scope, mlirAffineSymbolExprGet(context.handle(), AffineInputs.position(position)));
  }

  /**
   * {@return a number as an expression}
   *
   * @param context owns it
   * @param value of any sign
   * @throws IllegalStateException if the context is closed
   */
  public static AffineExpr constant(Context context, long value) {
    return new AffineExpr(context.scope, mlirAffineConstantExprGet(context.handle(), value));
  }

  /**
   * {@return the sum of this and another expression}
   *
   * @param other what is added
   * @throws IllegalArgumentException if {@code other} belongs to another context or callback, or if
   *     the result is unsound
   * @throws IllegalStateException if a view has ended
   */
  public AffineExpr plus(AffineExpr other) {
    return with(Native::mlirAffineAddExprGet, other);
  }

  /**
   * {@return the sum of this and a number}
   *
   * @param constant what is added
   * @throws IllegalArgumentException if the result is unsound
   * @throws IllegalStateException if the view has ended
   */
  public AffineExpr plus(long constant) {
    return plus(number(constant));
  }

  /**
   * {@return this less another expression}
   *
   * @param other what is subtracted
   * @throws IllegalArgumentException if {@code other} belongs to another context or callback, or if
   *     the result is unsound
   * @throws IllegalStateException if a view has ended
   */
  public AffineExpr minus(AffineExpr other) {
    return plus(other.times(-1));
  }

  /**
   * {@return the product of this and a number}
   *
   * @param factor of any sign
   * @throws IllegalArgumentException if the result is unsound
   * @throws IllegalStateException if the view has ended
   */
  public AffineExpr times(long factor) {
    return times(number(factor));
  }

  /**
   * {@return the product of this and another expression}
   *
   * @param factor may have dimensions only if this has none
   * @throws IllegalArgumentException if {@code factor} belongs to another context or callback, or
   *     if the result is unsound
   * @throws IllegalStateException if a view has ended
   */
  public AffineExpr times(AffineExpr factor) {
    return with(Native::mlirAffineMulExprGet, factor);
  }

  /**
   * {@return the quotient by a number, rounded down}
   *
   * @param divisor 1 or more
   * @throws IllegalArgumentException if the divisor is not positive, or the result is unsound
   * @throws IllegalStateException if the view has ended
   */
  public AffineExpr floorDiv(long divisor) {
    return floorDiv(number(divisor));
  }

  /**
   * {@return the quotient by an expression, rounded down}
   *
   * @param divisor has no dimensions
   * @throws IllegalArgumentException if {@code divisor} belongs to another context or callback, or
   *     if the result is unsound
   * @throws IllegalStateException if a view has ended
   */
  public AffineExpr floorDiv(AffineExpr divisor) {
    return divided(Native::mlirAffineFloorDivExprGet, divisor);
  }

  /**
   * {@return the quotient by a number, rounded up}
   *
   * @param divisor 1 or more
   * @throws IllegalArgumentException if the divisor is not positive, or the result is unsound
   * @throws IllegalStateException if the view has ended
   */
  public AffineExpr ceilDiv(long divisor) {
    return ceilDiv(number(divisor));
  }

  /**
   * {@return the quotient by an expression, rounded up}
   *
   * @param divisor has no dimensions
   * @throws IllegalArgumentException if {@code divisor} belongs to another context or callback, or
   *     if the result is unsound
   * @throws IllegalStateException if a view has ended
   */
  public AffineExpr ceilDiv(AffineExpr divisor) {
    return divided(Native::mlirAffineCeilDivExprGet, divisor);
  }

  /**
   * {@return the remainder by a number, which is not negative}
   *
   * @param divisor 1 or more
   * @throws IllegalArgumentException if the divisor is not positive, or the result is unsound
   * @throws IllegalStateException if the view has ended
   */
  public AffineExpr mod(long divisor) {
    return mod(number(divisor));
  }

  /**
   * {@return the remainder by an expression, which is not negative}
   *
   * @param divisor has no dimensions
   * @throws IllegalArgumentException if {@code divisor} belongs to another context or callback, or
   *     if the result is unsound
   * @throws IllegalStateException if a view has ended
   */
  public AffineExpr mod(AffineExpr divisor) {
    return divided(Native::mlirAffineModExprGet, divisor);
  }

  /**
   * {@return the kind of this expression, with its parts}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Structure structure() {
    if (mlirAffineExprIsADim(handle())) {
      return new Dimension((int) mlirAffineDimExprGetPosition(raw));
    }
    if (mlirAffineExprIsASymbol(raw)) {
      return new Symbol((int) mlirAffineSymbolExprGetPosition(raw));
    }
    if (mlirAffineExprIsAConstant(raw)) {
      return new Constant(mlirAffineConstantExprGetValue(raw));
    }
    return new Binary(
        operator(raw),
        new AffineExpr(scope, mlirAffineBinaryOpExprGetLHS(raw)),
        new AffineExpr(scope, mlirAffineBinaryOpExprGetRHS(raw)));
  }

  /**
   * {@return whether this multiplies and divides only by constants}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isPureAffine() {
    return mlirAffineExprIsPureAffine(handle());
  }

  /**
   * {@return whether this has no dimension}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isSymbolicOrConstant() {
    return mlirAffineExprIsSymbolicOrConstant(handle());
  }

  /**
   * {@return whether a dimension occurs in this}
   *
   * @param position of the dimension
   * @throws IllegalArgumentException if the position is not from 0 to 65,535
   * @throws IllegalStateException if the view has ended
   */
  public boolean isFunctionOfDimension(int position) {
    return mlirAffineExprIsFunctionOfDim(handle(), AffineInputs.position(position));
  }

  /**
   * {@return the largest number that MLIR knows to divide every value of this} It is 0 for the
   * constant 0.
   *
   * @throws IllegalArgumentException if this is unsound
   * @throws IllegalStateException if the view has ended
   */
  public long largestKnownDivisor() {
    inputs();
    return mlirAffineExprGetLargestKnownDivisor(raw);
  }

  /**
   * {@return this with each dimension replaced by the map's result at its position}
   *
   * @param map shares its symbols with this
   * @throws IllegalArgumentException if the map has too few results or belongs to another context,
   *     or if an expression is unsound
   * @throws IllegalStateException if a view has ended
   */
  public AffineExpr compose(AffineMap map) {
    long other = map.handleFor(contextHandle());
    if (inputs().dimensions() > map.resultCount()) {
      throw new IllegalArgumentException(map.brief() + " has too few results for " + brief());
    }
    map.results().forEach(AffineExpr::inputs);
    return checked(mlirAffineExprCompose(raw, other));
  }

  /**
   * {@return this with higher positions for its dimensions}
   *
   * @param from the first position that changes
   * @param shift what is added to each, 0 or more
   * @throws IllegalArgumentException if a position would not be from 0 to 65,535, or if this is
   *     unsound
   * @throws IllegalStateException if the view has ended
   */
  public AffineExpr shiftDimensions(int from, int shift) {
    int count = Math.max(inputs().dimensions(), AffineInputs.position(from));
    return checked(mlirAffineExprShiftDims(raw, count, AffineInputs.count(shift), from));
  }

  /**
   * {@return this with higher positions for its symbols}
   *
   * @param from the first position that changes
   * @param shift what is added to each, 0 or more
   * @throws IllegalArgumentException if a position would not be from 0 to 65,535, or if this is
   *     unsound
   * @throws IllegalStateException if the view has ended
   */
  public AffineExpr shiftSymbols(int from, int shift) {
    int count = Math.max(inputs().symbols(), AffineInputs.position(from));
    return checked(mlirAffineExprShiftSymbols(raw, count, AffineInputs.count(shift), from));
  }

  /**
   * {@return an equal expression in which like terms are gathered}
   *
   * @throws IllegalArgumentException if this is unsound
   * @throws IllegalStateException if the view has ended
   */
  public AffineExpr simplify() {
    AffineInputs inputs = inputs();
    return checked(mlirSimplifyAffineExpr(raw, inputs.dimensions(), inputs.symbols()));
  }

  @Override
  public String toString() {
    return plainText(out -> mlirAffineExprPrint(raw, out));
  }

  @Override
  long contextHandle() {
    return mlirAffineExprGetContext(handle());
  }

  /** Throws if this is unsound. */
  AffineInputs inputs() {
    return AffineInputs.of(handle());
  }

  static Operator operator(long binary) {
    if (mlirAffineExprIsAAdd(binary)) {
      return Operator.ADD;
    }
    if (mlirAffineExprIsAMul(binary)) {
      return Operator.MUL;
    }
    if (mlirAffineExprIsAMod(binary)) {
      return Operator.MOD;
    }
    return mlirAffineExprIsAFloorDiv(binary) ? Operator.FLOOR_DIV : Operator.CEIL_DIV;
  }

  private AffineExpr number(long value) {
    return new AffineExpr(scope, mlirAffineConstantExprGet(contextHandle(), value));
  }

  private AffineExpr with(LongBinaryOperator operator, AffineExpr other) {
    other.handleFor(contextHandle());
    return checked(operator.applyAsLong(raw, other.handleIn(scope)));
  }

  /** MLIR may fold a division away, so the result would not show a wrong divisor. */
  private AffineExpr divided(LongBinaryOperator operator, AffineExpr divisor) {
    AffineInputs.checkDivisor(divisor.handle());
    return with(operator, divisor);
  }

  private AffineExpr checked(long made) {
    AffineInputs.of(made);
    return new AffineExpr(scope, made);
  }
}
