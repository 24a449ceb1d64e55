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
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetDestinationStyle());

  private DestinationStyle() {}

  /** The inits are the declared operand of this name. It needs no callback. */
  public static OpModel destination(String operand) {
    requireNonNull(operand);
    return OpModel.of(op -> graftOpDefinitionSetDestination(op, operand));
  }

  /** The former name of {@link #destination}. */
  @Deprecated(since = "0.2")
  public static OpModel into(String operand) {
    return destination(operand);
  }

  public static OpModel model(Function<Operation, Selection> inits) {
    requireNonNull(inits);
    return OpModel.of(
        Native::graftOpDefinitionAddDestinationStyle,
        new GraftDestinationStyleModel()
            .getInits(
                (scope, op, selection) ->
                    Selection.write(selection, inits.apply(new Operation(scope, op)))));
  }

  /** Throws if the op lacks the interface. */
  public static Range destinations(Operation op) {
    return op.askRange(Native::graftOperationGetDestinations);
  }

  /** The former name of {@link #destinations}. */
  @Deprecated(since = "0.2")
  public static Range inits(Operation op) {
    return destinations(op);
  }
}
