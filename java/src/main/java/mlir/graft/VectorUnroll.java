// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.Function;
import mlir.graft.internal.*;

/**
 * VectorUnrollOpInterface: the shape over which an op on vectors can be split into smaller ones.
 * Stock patterns split an op that is also {@link Trait#ELEMENTWISE}, {@link Trait#SCALARIZABLE},
 * {@link Trait#VECTORIZABLE} and {@link Trait#TENSORIZABLE}.
 */
public final class VectorUnroll {
  /** VectorUnrollOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetVectorUnroll());

  /** Lets an op be unrolled. */
  public static final class Model extends OpModel {
    private final GraftVectorUnrollModel callbacks;

    private Model(GraftVectorUnrollModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddVectorUnroll));
      this.callbacks = callbacks;
    }

    /**
     * Says over which shape the op is unrolled. By default it is the shape of its only result.
     *
     * @param callback gives positive sizes, or none if the op cannot be unrolled
     * @return a new model with that callback
     */
    public Model shape(Function<Operation, List<Long>> callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.getShape(
              (scope, op, shape) ->
                  Lists.writeConstants(shape, callback.apply(new Operation(scope, op)))));
    }
  }

  private VectorUnroll() {}

  /** {@return a model with the default} */
  public static Model model() {
    return new Model(new GraftVectorUnrollModel());
  }

  /**
   * {@return the shape to unroll, or an empty list if there is none}
   *
   * @param op an op on vectors
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     it is not valid, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if {@code op} has ended
   */
  public static List<Long> shape(Operation op) {
    return op.askConstants(Native::graftOperationGetUnrollShape);
  }
}
