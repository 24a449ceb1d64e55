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

  /** Where the three are among the op's operands. */
  public record Positions(int condition, int trueValue, int falseValue) {}

  /** The three operands of a selection. */
  public record Operands(Value condition, Value trueValue, Value falseValue) {}

  /** Makes an op a selection. */
  public static final class Model extends OpModel {
    private final GraftSelectLikeModel callbacks;

    private Model(GraftSelectLikeModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddSelectLike));
      this.callbacks = callbacks;
    }

    /** Says where the operands are. By default they are at 0, 1 and 2. */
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

  /** A model with the defaults. */
  public static Model model() {
    return new Model(new GraftSelectLikeModel());
  }

  /**
   * The condition, and what it chooses between.
   *
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface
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
