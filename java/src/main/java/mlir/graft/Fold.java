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
   * The value of an operand. It may be known where no constant op defines the operand.
   *
   * @throws MlirException if the op declares no such operand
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
   * The value of an operand, as a generated class gives it: {@code fold.constant(div.rhs())}.
   *
   * @throws IllegalArgumentException if it is no operand of the op
   */
  public Optional<Attribute> constant(Value operand) {
    return constant(op.positionOf(operand));
  }

  public Optional<Attribute> constant(int operand) {
    return Attribute.optional(scope, graftFoldGetConstantAt(handle(), operand));
  }

  /** The constant, read as by {@link Attribute#findLong}. */
  public OptionalLong constantInt(String operand) {
    long peeked = Native.peekFoldedOperand(handle(), op.raw, operand);
    return peeked == Attribute.AMBIGUOUS
        ? constant(operand).orElseThrow().findLong()
        : Attribute.fromPeeked(peeked);
  }

  /** The constant of one of the op's operands, read as by {@link Attribute#findLong}. */
  public OptionalLong constantInt(Value operand) {
    return constant(operand).map(Attribute::findLong).orElse(OptionalLong.empty());
  }

  /** The constant of one of the op's operands, read as by {@link Attribute#findBigInteger}. */
  public Optional<BigInteger> constantBigInteger(Value operand) {
    return constant(operand).flatMap(Attribute::findBigInteger);
  }

  /** The constant if it is an integer of any width, read as by {@link Attribute#findBigInteger}. */
  public Optional<BigInteger> constantBigInteger(String operand) {
    return constant(operand).flatMap(Attribute::findBigInteger);
  }

  /** Replaces the next result by a value of its type. */
  public Fold result(Value value) {
    graftFoldAppendValue(handle(), value.handleIn(scope));
    return this;
  }

  /** Replaces the next result by a constant, which the dialect's {@link Materializer} builds. */
  public Fold result(Attribute constant) {
    graftFoldAppendConstant(handle(), constant.handleFor(op.contextHandle()));
    return this;
  }

  /** This and the next two fold in place. They take effect once the callback has returned. */
  public Fold setOperand(int index, Value value) {
    graftFoldSetOperand(handle(), index, value.handleIn(scope));
    return this;
  }

  public Fold setAttribute(String name, Attribute value) {
    graftFoldSetAttribute(handle(), name, value.handleFor(op.contextHandle()));
    return this;
  }

  public Fold removeAttribute(String name) {
    graftFoldSetAttribute(handle(), name, 0);
    return this;
  }
}
