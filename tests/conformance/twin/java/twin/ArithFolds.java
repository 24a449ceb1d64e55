// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import java.util.Optional;
import java.util.OptionalLong;
import mlir.graft.Attribute;
import mlir.graft.Builder;
import mlir.graft.Fold;
import mlir.graft.Operation;
import mlir.graft.Rewriter;
import mlir.graft.Type;
import mlir.graft.Value;

/**
 * The folds and patterns of {@link ArithOps}. They compute only with scalars of at most 64 bits.
 */
final class ArithFolds {
  /** The operands of a binary op, with their signs extended. */
  private record Constants(Type type, long lhs, long rhs) {
    static Optional<Constants> of(Type type, OptionalLong lhs, OptionalLong rhs) {
      return isScalar(type) && lhs.isPresent() && rhs.isPresent()
          ? Optional.of(new Constants(type, lhs.getAsLong(), rhs.getAsLong()))
          : Optional.empty();
    }

    static Optional<Constants> of(Operation op, Fold fold) {
      return of(op.operand("lhs").type(), fold.constantInt("lhs"), fold.constantInt("rhs"));
    }

    Attribute sum() {
      return Attribute.ofInteger(type, lhs + rhs);
    }

    boolean isDivisible() {
      return rhs != 0 && !(rhs == -1 && lhs == Long.MIN_VALUE >> (Long.SIZE - bits(type)));
    }
  }

  private ArithFolds() {}

  static void addi(Operation op, Fold fold) {
    if (rhsIs(0, fold)) {
      fold.result(op.operand("lhs"));
    } else {
      Constants.of(op, fold).ifPresent(constants -> fold.result(constants.sum()));
    }
  }

  static void divsi(Operation op, Fold fold) {
    Type type = op.result().type();
    // The 1 of an i1 reads as -1.
    if (rhsIs(isScalar(type) && bits(type) == 1 ? -1 : 1, fold)) {
      fold.result(op.operand("lhs"));
    } else {
      Constants.of(op, fold)
          .filter(Constants::isDivisible)
          .ifPresent(
              constants ->
                  fold.result(Attribute.ofInteger(type, constants.lhs() / constants.rhs())));
    }
  }

  static void cmpi(Operation op, Fold fold) {
    Comparison comparison = Comparison.of(op);
    Value lhs = op.operand("lhs");
    Value rhs = op.operand("rhs");
    if (lhs.equals(rhs) && !lhs.type().isShaped()) {
      fold.result(Attribute.ofBool(op.context(), comparison.holds(0, 0)));
    } else if (fold.constant("lhs").isPresent() && fold.constant("rhs").isEmpty()) {
      fold.setOperand(0, rhs)
          .setOperand(1, lhs)
          .setAttribute("predicate", comparison.mirrored().toAttribute(op.context()));
    } else {
      Constants.of(op, fold)
          .ifPresent(
              constants ->
                  fold.result(
                      Attribute.ofBool(
                          op.context(), comparison.holds(constants.lhs(), constants.rhs()))));
    }
  }

  static void adduiExtended(Operation op, Fold fold) {
    if (op.result("overflow").type().isShaped()) {
      return;
    }
    if (rhsIs(0, fold)) {
      fold.result(op.operand("lhs")).result(Attribute.ofBool(op.context(), false));
      return;
    }
    Constants.of(op, fold)
        .ifPresent(
            constants -> {
              Attribute sum = constants.sum();
              fold.result(sum)
                  .result(
                      Attribute.ofBool(
                          op.context(), Comparison.ULT.holds(sum.asLong(), constants.lhs())));
            });
  }

  /** {@code (x + c0) + c1} becomes {@code x + (c0 + c1)}. */
  static void combineConstants(Operation outer, Rewriter rewriter) {
    Optional<Operation> producer =
        outer.operand("lhs").definingOp().filter(op -> op.name().equals(outer.name()));
    if (producer.isEmpty() || !wraps(outer) || !wraps(producer.get())) {
      return;
    }
    Operation inner = producer.get();
    Constants.of(
            outer.result().type(),
            inner.operand("rhs").constantInt(),
            outer.operand("rhs").constantInt())
        .ifPresent(
            constants -> {
              Builder builder = rewriter.before(outer);
              rewriter.replace(
                  outer, add(builder, inner.operand("lhs"), builder.constant(constants.sum())));
            });
  }

  static void dropUnusedOverflow(Operation op, Rewriter rewriter) {
    if (!op.result("overflow").hasUses()) {
      rewriter.replaceAllUses(
          op.result("sum"), add(rewriter.before(op), op.operand("lhs"), op.operand("rhs")));
      rewriter.erase(op);
    }
  }

  private static Value add(Builder builder, Value lhs, Value rhs) {
    return builder.op("twin.arith.addi").operands(lhs, rhs).build().result();
  }

  private static boolean wraps(Operation addi) {
    return addi.attribute("overflowFlags").toString().equals(ArithOps.NO_OVERFLOW);
  }

  private static boolean rhsIs(long number, Fold fold) {
    return fold.constantInt("rhs").equals(OptionalLong.of(number));
  }

  private static boolean isScalar(Type type) {
    return !type.isShaped() && bits(type) >= 1 && bits(type) <= Long.SIZE;
  }

  private static int bits(Type type) {
    return type.isIndex() ? Long.SIZE : type.width();
  }
}
