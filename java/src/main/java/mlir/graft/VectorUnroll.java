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
     * Gives positive sizes, or none if the op cannot be unrolled. By default, the shape of its only
     * result.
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

  /** A model with the default. */
  public static Model model() {
    return new Model(new GraftVectorUnrollModel());
  }

  /**
   * The shape to unroll, or an empty list if there is none.
   *
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface
   */
  public static List<Long> shape(Operation op) {
    return op.askConstants(Native::graftOperationGetUnrollShape);
  }
}
