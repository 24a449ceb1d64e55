// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.function.Function;
import mlir.graft.internal.*;

/**
 * SelectLikeOpInterface: the op's one result is one of two operands, as a third decides. A shaped
 * condition decides for each element.
 */
public final class SelectLike {
  /** SelectLikeOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetSelectLike());

  /**
   * Where the three are among the op's operands.
   *
   * @param condition the position of the operand that decides
   * @param trueValue the position of the operand that is chosen if it is true
   * @param falseValue the position of the operand that is chosen if it is false
   */
  public record Positions(int condition, int trueValue, int falseValue) {}

  /**
   * The three operands of a selection.
   *
   * @param condition what decides
   * @param trueValue the result where the condition is true
   * @param falseValue the result where the condition is false
   */
  public record Operands(Value condition, Value trueValue, Value falseValue) {}

  /** Makes an op a selection. */
  public static final class Model extends OpModel {
    private final GraftSelectLikeModel callbacks;

    private Model(GraftSelectLikeModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddSelectLike));
      this.callbacks = callbacks;
    }

    /**
     * Says where the operands are. By default they are at 0, 1 and 2.
     *
     * @param callback gives the three positions, each of which the op must have
     * @return a new model with that callback
     */
    public Model locateOperands(Function<Operation, Positions> callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.locateOperands(
              (scope, op, condition, trueValue, falseValue) -> {
                Positions positions = Answers.given(callback.apply(new Operation(scope, op)));
                writeWord(condition, positions.condition());
                writeWord(trueValue, positions.trueValue());
                writeWord(falseValue, positions.falseValue());
              }));
    }
  }

  private SelectLike() {}

  /** {@return a model with the defaults} */
  public static Model model() {
    return new Model(new GraftSelectLikeModel());
  }

  /**
   * {@return the condition, and what it chooses between}
   *
   * @param op a selection
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     it is not valid, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if {@code op} has ended
   */
  public static Operands operands(Operation op) {
    long[] ifTrue = new long[1];
    long[] ifFalse = new long[1];
    long condition =
        op.ask((raw, out) -> graftOperationGetSelectOperands(raw, out, ifTrue, ifFalse));
    return new Operands(
        new Value(op.scope, condition),
        new Value(op.scope, ifTrue[0]),
        new Value(op.scope, ifFalse[0]));
  }
}
