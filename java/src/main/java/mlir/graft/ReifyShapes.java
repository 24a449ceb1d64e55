// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import mlir.graft.internal.*;

/**
 * ReifyRankedShapedTypeOpInterface: the sizes of an op's results, in terms of its operands.
 *
 * <p>The queries add the ops that compute their answer through {@code builder}, and leave the IR as
 * it was if all sizes are unknown.
 */
public final class ReifyShapes {
  /** ReifyRankedShapedTypeOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetReifyShapes());

  /** Gives one dimension of one result, or declines with {@link Size#UNKNOWN}. */
  @FunctionalInterface
  public interface OfDimension {
    /**
     * Gives one dimension of one result. A size is a constant that fits the result's type, or an
     * {@code index} value.
     *
     * @param op the op that is asked about
     * @param builder adds the ops that compute the answer
     * @param result the position of a ranked result
     * @param dimension counts from 0
     * @return the size, or {@link Size#UNKNOWN} to decline
     */
    Size reify(Operation op, Builder builder, int result, int dimension);
  }

  /** Gives every dimension of one result, or declines with an empty list. */
  @FunctionalInterface
  public interface OfResult {
    /**
     * Gives every dimension of one result. A size is a constant that fits the result's type, or an
     * {@code index} value.
     *
     * @param op the op that is asked about
     * @param builder adds the ops that compute the answer
     * @param result the position of a ranked result
     * @return a size for each dimension, or an empty list to decline
     */
    List<? extends Size> reify(Operation op, Builder builder, int result);
  }

  /**
   * Gives the shape of every result, or declines with an empty list. A result that is not ranked
   * gets an empty shape.
   */
  @FunctionalInterface
  public interface OfAllResults {
    /**
     * Gives the shape of every result. A size is a constant that fits the result's type, or an
     * {@code index} value.
     *
     * @param op the op that is asked about
     * @param builder adds the ops that compute the answer
     * @return a shape for each result, which is empty for one that is not ranked; or an empty list
     *     to decline
     */
    List<? extends List<? extends Size>> reify(Operation op, Builder builder);
  }

  /**
   * Says how to compute the sizes of an op's results. Any one callback is enough. A question goes
   * to the callback of its own level, or else to the narrowest there is. What a callback builds is
   * removed unless its answer is used.
   */
  public static final class Model extends OpModel {
    private final GraftReifyShapesModel callbacks;

    private Model(GraftReifyShapesModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddReifyShapes));
      this.callbacks = callbacks;
    }

    /**
     * Sets what gives one dimension of one result.
     *
     * @param callback answers, or declines
     * @return a new model, with this callback
     */
    public Model dimension(OfDimension callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.reifyDimension(
              (scope, op, builder, result, dimension, shapes) -> {
                Size size =
                    callback.reify(
                        new Operation(scope, op),
                        Builder.lent(scope, builder, op),
                        (int) result,
                        (int) dimension);
                write(scope, shapes, result, dimension, size);
              }));
    }

    /**
     * Sets what gives every dimension of one result.
     *
     * @param callback answers, or declines
     * @return a new model, with this callback
     */
    public Model shape(OfResult callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.reifyShape(
              (scope, op, builder, result, shapes) -> {
                List<? extends Size> shape =
                    callback.reify(
                        new Operation(scope, op), Builder.lent(scope, builder, op), (int) result);
                write(scope, shapes, result, shape);
              }));
    }

    /**
     * Sets what gives the shapes of all the results.
     *
     * @param callback answers, or declines
     * @return a new model, with this callback
     */
    public Model shapes(OfAllResults callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.reifyShapes(
              (scope, op, builder, shapes) -> {
                List<? extends List<? extends Size>> answer =
                    callback.reify(new Operation(scope, op), Builder.lent(scope, builder, op));
                int result = 0;
                for (List<? extends Size> shape :
                    Answers.allOrNone(answer, graftShapesGetNumResults(shapes), "shapes")) {
                  write(scope, shapes, result++, shape);
                }
              }));
    }
  }

  private ReifyShapes() {}

  /** {@return a model with no callback yet} */
  public static Model model() {
    return new Model(new GraftReifyShapesModel());
  }

  /**
   * Computes one dimension of one result.
   *
   * @param op an op with the interface
   * @param builder adds the ops that compute the answer
   * @param result the position of a ranked result
   * @param dimension counts from 0
   * @return its size, or {@link Size#UNKNOWN}
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code
   *     INVALID_ARGUMENT} if it has no such ranked result or dimension, {@code INVALID_IR} if the
   *     op does not verify, or {@code CALLBACK_FAILED} if a model gives a wrong answer
   * @throws IllegalArgumentException if {@code op} belongs to another module or callback than
   *     {@code builder}
   * @throws IllegalStateException if {@code op} or the builder's place has ended, or while a
   *     data-flow analysis is being solved
   */
  public static Size dimension(Operation op, Builder builder, int result, int dimension) {
    try (Owned shapes = newShapes()) {
      builder.query(
          op, (raw, at) -> graftOperationReifyDimension(raw, at, result, dimension, shapes.raw()));
      return read(builder, shapes.raw(), result, dimension);
    }
  }

  /**
   * Computes every dimension of one result.
   *
   * @param op an op with the interface
   * @param builder adds the ops that compute the answer
   * @param result the position of a ranked result
   * @return a size for each, which may be {@link Size#UNKNOWN}
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code
   *     INVALID_ARGUMENT} if it has no such ranked result, {@code INVALID_IR} if the op does not
   *     verify, or {@code CALLBACK_FAILED} if a model gives a wrong answer
   * @throws IllegalArgumentException if {@code op} belongs to another module or callback than
   *     {@code builder}
   * @throws IllegalStateException if {@code op} or the builder's place has ended, or while a
   *     data-flow analysis is being solved
   */
  public static List<Size> shape(Operation op, Builder builder, int result) {
    try (Owned shapes = newShapes()) {
      builder.query(op, (raw, at) -> graftOperationReifyShape(raw, at, result, shapes.raw()));
      return read(builder, shapes.raw(), result);
    }
  }

  /**
   * Computes every dimension of every result.
   *
   * @param op an op with the interface
   * @param builder adds the ops that compute the answer
   * @return one shape for each result, which is empty for one that is not ranked
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     the op does not verify, or {@code CALLBACK_FAILED} if a model gives a wrong answer
   * @throws IllegalArgumentException if {@code op} belongs to another module or callback than
   *     {@code builder}
   * @throws IllegalStateException if {@code op} or the builder's place has ended, or while a
   *     data-flow analysis is being solved
   */
  public static List<List<Size>> shapes(Operation op, Builder builder) {
    try (Owned shapes = newShapes()) {
      builder.query(op, (raw, at) -> graftOperationReifyShapes(raw, at, shapes.raw()));
      return Lists.of(
          graftShapesGetNumResults(shapes.raw()), result -> read(builder, shapes.raw(), result));
    }
  }

  private static Owned newShapes() {
    return new Owned(graftShapesCreate(), Native::graftShapesDestroy);
  }

  private static long countSizes(long shapes, long result) {
    return Math.max(0, graftShapesGetRank(shapes, result));
  }

  private static void write(Scope scope, long shapes, long result, List<? extends Size> shape) {
    int dimension = 0;
    for (Size size : Answers.allOrNone(shape, countSizes(shapes, result), "sizes")) {
      write(scope, shapes, result, dimension++, size);
    }
  }

  private static void write(Scope scope, long shapes, long result, long dimension, Size size) {
    if (Answers.given(size) instanceof Index.Constant constant) {
      graftShapesSetConstant(shapes, result, dimension, constant.value());
    } else if (size instanceof Index.Dynamic dynamic) {
      graftShapesSetValue(shapes, result, dimension, dynamic.value().handleIn(scope));
    }
  }

  private static List<Size> read(Builder builder, long shapes, long result) {
    return Lists.of(
        countSizes(shapes, result), dimension -> read(builder, shapes, result, dimension));
  }

  private static Size read(Builder builder, long shapes, long result, long dimension) {
    return switch (graftShapesGetKind(shapes, result, dimension)) {
      case GraftSizeConstant -> Index.of(graftShapesGetConstant(shapes, result, dimension));
      case GraftSizeValue ->
          Index.of(new Value(builder.scope, graftShapesGetValue(shapes, result, dimension)));
      default -> Size.UNKNOWN;
    };
  }
}
