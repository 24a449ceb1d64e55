// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.function.Function;
import mlir.graft.internal.*;

/**
 * DestinationStyleOpInterface: the operands that an op writes its results into. Each tensor among
 * them is tied to the result at the same place.
 */
public final class DestinationStyle {
  /** DestinationStyleOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetDestinationStyle());

  private DestinationStyle() {}

  /**
   * {@return a model whose inits are one declared operand} It needs no callback.
   *
   * @param operand its name
   */
  public static OpModel destination(String operand) {
    requireNonNull(operand);
    return OpModel.of(op -> graftOpDefinitionSetDestination(op, operand));
  }

  /**
   * The former name of {@link #destination}.
   *
   * @param operand its name
   * @return a model whose inits are one declared operand
   * @deprecated Use {@link #destination}.
   */
  @Deprecated(since = "0.2")
  public static OpModel into(String operand) {
    return destination(operand);
  }

  /**
   * {@return a model that selects the inits of each instance}
   *
   * @param inits gives the operands that the op writes its results into
   */
  public static OpModel model(Function<Operation, Selection> inits) {
    requireNonNull(inits);
    return OpModel.of(
        Native::graftOpDefinitionAddDestinationStyle,
        new GraftDestinationStyleModel()
            .getInits(
                (scope, op, selection) ->
                    Selection.write(selection, inits.apply(new Operation(scope, op)))));
  }

  /**
   * {@return the operands that an op writes its results into}
   *
   * @param op the op to ask
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     it is malformed, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if the view of {@code op} has ended
   */
  public static Range destinations(Operation op) {
    return op.askRange(Native::graftOperationGetDestinations);
  }

  /**
   * The former name of {@link #destinations}.
   *
   * @param op the op to ask
   * @return the operands that an op writes its results into
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     it is malformed, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if the view of {@code op} has ended
   * @deprecated Use {@link #destinations}.
   */
  @Deprecated(since = "0.2")
  public static Range inits(Operation op) {
    return destinations(op);
  }
}
