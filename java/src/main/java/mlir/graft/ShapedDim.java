// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.Function;
import mlir.graft.internal.*;

/**
 * ShapedDimOpInterface: the op's one {@code index} result is the size of a dimension of an operand,
 * as in {@code memref.dim}. It can then be an affine symbol.
 */
public final class ShapedDim {
  /** ShapedDimOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetShapedDim());

  /**
   * Where an op keeps what it measures.
   *
   * @param shaped the position of the measured operand
   * @param dimension a constant, or an operand
   */
  public record Place(int shaped, Index dimension) {
    /**
     * Makes a place.
     *
     * @param shaped the position of the measured operand
     * @param dimension a constant, or an operand
     */
    public Place {
      requireNonNull(dimension);
    }
  }

  /**
   * One dimension of a shaped value.
   *
   * @param shaped the value that is measured
   * @param dimension the number of the dimension, as a constant or a value
   */
  public record Dimension(Value shaped, Index dimension) {}

  /** Makes an op one that measures. */
  public static final class Model extends OpModel {
    private final GraftShapedDimModel callbacks;

    private Model(GraftShapedDimModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddShapedDim));
      this.callbacks = callbacks;
    }

    /**
     * Says what the op measures. By default the op measures operand 0, in the dimension that
     * operand 1 gives.
     *
     * @param callback gives the operand and its dimension
     * @return a new model with that callback
     */
    public Model locateDimension(Function<Operation, Place> callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.locateDimension(
              (scope, op, shaped, dimension) -> {
                Place place = Answers.given(callback.apply(new Operation(scope, op)));
                writeWord(shaped, place.shaped());
                Lists.writeIndices(scope, dimension, List.of(place.dimension()));
              }));
    }
  }

  private ShapedDim() {}

  /** {@return a model with the defaults} */
  public static Model model() {
    return new Model(new GraftShapedDimModel());
  }

  /**
   * {@return what the op measures}
   *
   * @param op an op that measures a dimension
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     it is not valid, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if {@code op} has ended
   */
  public static Dimension of(Operation op) {
    try (Owned dimension = Owned.indexList()) {
      long shaped = op.ask((raw, out) -> graftOperationGetShapedDim(raw, out, dimension.raw()));
      return new Dimension(
          new Value(op.scope, shaped), Lists.readIndices(op.scope, dimension.raw()).get(0));
    }
  }
}
