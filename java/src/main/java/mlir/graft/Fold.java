// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.math.BigInteger;
import java.util.Optional;
import java.util.OptionalLong;
import mlir.graft.internal.*;

/**
 * What a folder knows of its op's operands, and its answer. Left alone, it declines. A folder
 * replaces all results, or else folds in place.
 */
public final class Fold extends View {
  private final Operation op;

  Fold(Operation op, long raw) {
    super(op.scope, raw, false);
    this.op = op;
  }

  /**
   * {@return the value of the operand of this name, or empty if it is not known or the operand is
   * absent} It may be known where no constant op defines the operand.
   *
   * @param operand its declared name; of a variadic one, the first value counts
   * @throws MlirException {@code NOT_FOUND} if the op declares no such operand
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Attribute> constant(String operand) {
    long packed = Native.peekOperandRange(op.handle(), operand);
    Range range =
        packed < 0
            ? op.operandRange(operand)
            : new Range((int) (packed >> Integer.SIZE), (int) packed);
    return range.count() == 0 ? Optional.empty() : constant(range.start());
  }

  /**
   * {@return the value of an operand, or empty if it is not known}
   *
   * @param operand as a generated class gives it: {@code fold.constant(div.rhs())}
   * @throws IllegalArgumentException if it is no operand of the op
   * @throws IllegalStateException if this view or an argument has ended
   */
  public Optional<Attribute> constant(Value operand) {
    return constant(op.positionOf(operand));
  }

  /**
   * {@return the value of the operand at a position, or empty if it is not known or there is no
   * such operand}
   *
   * @param operand counts all the operands, from 0
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Attribute> constant(int operand) {
    return Attribute.optional(scope, graftFoldGetConstantAt(handle(), operand));
  }

  /**
   * {@return the constant of the operand of this name, read as by {@link Attribute#findLong}} It is
   * empty if it is not known.
   *
   * @param operand its declared name; of a variadic one, the first value counts
   * @throws MlirException {@code NOT_FOUND} if the op declares no such operand
   * @throws IllegalStateException if the view has ended
   */
  public OptionalLong constantInt(String operand) {
    long peeked = Native.peekFoldedOperand(handle(), op.raw, operand);
    return peeked == Attribute.AMBIGUOUS
        ? constant(operand).orElseThrow().findLong()
        : Attribute.fromPeeked(peeked);
  }

  /**
   * {@return the constant of one of the op's operands, read as by {@link Attribute#findLong}} It is
   * empty if it is not known.
   *
   * @param operand as a generated class gives it, as in {@code div.rhs()}
   * @throws IllegalArgumentException if it is no operand of the op
   * @throws IllegalStateException if this view or an argument has ended
   */
  public OptionalLong constantInt(Value operand) {
    return constant(operand).map(Attribute::findLong).orElse(OptionalLong.empty());
  }

  /**
   * {@return the constant of one of the op's operands, read as by {@link Attribute#findBigInteger}}
   * It is empty if it is not known.
   *
   * @param operand as a generated class gives it, as in {@code div.rhs()}
   * @throws IllegalArgumentException if it is no operand of the op
   * @throws IllegalStateException if this view or an argument has ended
   */
  public Optional<BigInteger> constantBigInteger(Value operand) {
    return constant(operand).flatMap(Attribute::findBigInteger);
  }

  /**
   * {@return the constant of the operand of this name if it is an integer of any width, read as by
   * {@link Attribute#findBigInteger}}
   *
   * @param operand its declared name; of a variadic one, the first value counts
   * @throws MlirException {@code NOT_FOUND} if the op declares no such operand
   * @throws IllegalStateException if the view has ended
   */
  public Optional<BigInteger> constantBigInteger(String operand) {
    return constant(operand).flatMap(Attribute::findBigInteger);
  }

  /**
   * Replaces the next result by a value of its type.
   *
   * @param value one that exists already; one of another type fails the callback
   * @return this fold
   * @throws IllegalArgumentException if {@code value} belongs to another module or callback
   * @throws IllegalStateException if this view or an argument has ended
   */
  public Fold result(Value value) {
    graftFoldAppendValue(handle(), value.handleIn(scope));
    return this;
  }

  /**
   * Replaces the next result by a constant, which the dialect's {@link Materializer} builds.
   *
   * @param constant the result's value; for a result of a builtin type, a number of another type
   *     fails the callback
   * @return this fold
   * @throws IllegalArgumentException if {@code constant} belongs to another context
   * @throws IllegalStateException if this view or an argument has ended
   */
  public Fold result(Attribute constant) {
    graftFoldAppendConstant(handle(), constant.handleFor(op.contextHandle()));
    return this;
  }

  /**
   * Folds in place, by replacing an operand. It takes effect once the callback has returned.
   *
   * @param index counts all the operands, from 0
   * @param value the new operand
   * @return this fold
   * @throws IllegalArgumentException if {@code value} belongs to another module or callback
   * @throws IllegalStateException if this view or an argument has ended
   */
  public Fold setOperand(int index, Value value) {
    graftFoldSetOperand(handle(), index, value.handleIn(scope));
    return this;
  }

  /**
   * Folds in place, by setting an attribute. It takes effect once the callback has returned. Only
   * the greedy driver takes a fold that adds an inherent attribute, as {@code sccp} cannot undo
   * that.
   *
   * @param name that of the attribute
   * @param value its new value
   * @return this fold
   * @throws IllegalArgumentException if {@code value} belongs to another context
   * @throws IllegalStateException if this view or an argument has ended
   */
  public Fold setAttribute(String name, Attribute value) {
    graftFoldSetAttribute(handle(), name, value.handleFor(op.contextHandle()));
    return this;
  }

  /**
   * Folds in place, by removing an attribute. It takes effect once the callback has returned.
   *
   * @param name that of the attribute
   * @return this fold
   * @throws IllegalStateException if the view has ended
   */
  public Fold removeAttribute(String name) {
    graftFoldSetAttribute(handle(), name, 0);
    return this;
  }
}
