// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.function.ToIntFunction;
import mlir.graft.internal.*;

/**
 * ViewLikeOpInterface: an op's first result is always a view of one of its operands, and of nothing
 * else. {@link OpDefinition#viewSource} says so with no callback. For a result that only may be an
 * operand, see {@link BufferViewFlow}.
 */
public final class ViewLike {
  /** The interface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetViewLike());

  private ViewLike() {}

  /**
   * {@return a model for an op whose first result is neither optional nor variadic}
   *
   * @param source gives the position of the operand that is viewed; one that the op lacks fails the
   *     callback
   */
  public static OpModel model(ToIntFunction<Operation> source) {
    requireNonNull(source);
    return OpModel.of(
        Native::graftOpDefinitionAddViewLike,
        new GraftViewLikeModel()
            .getSource(
                (scope, op, operand) ->
                    writeWord(operand, source.applyAsInt(new Operation(scope, op)))));
  }

  /**
   * {@return the value that the first result of {@code op} views}
   *
   * @param op an op that makes a view
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     it is not valid, or {@code CALLBACK_FAILED} if its model names no operand of it
   * @throws IllegalStateException if {@code op} has ended
   */
  public static Value viewSource(Operation op) {
    return new Value(op.scope, op.ask(Native::graftOperationGetViewSource));
  }
}
