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
 * it was if all sizes are unknown. They throw for an op without the interface, and for a position
 * out of range.
 */
public final class ReifyShapes {
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetReifyShapes());

  /** Gives one dimension of one result, or declines with {@link Size#UNKNOWN}. */
  @FunctionalInterface
  public interface OfDimension {
    Size reify(Operation op, Builder builder, int result, int dimension);
  }

  /** Gives every dimension of one result, or declines with an empty list. */
  @FunctionalInterface
  public interface OfResult {
    List<? extends Size> reify(Operation op, Builder builder, int result);
  }

  /**
   * Gives the shape of every result, or declines with an empty list. A result that is not ranked
   * gets an empty shape.
   */
  @FunctionalInterface
  public interface OfAllResults {
    List<? extends List<? extends Size>> reify(Operation op, Builder builder);
  }

  /**
   * Any one callback is enough. A question goes to the callback of its own level, or else to the
   * narrowest there is. What a callback builds is removed unless its answer is used.
   */
  public static final class Model extends OpModel {
    private final GraftReifyShapesModel callbacks;

    private Model(GraftReifyShapesModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddReifyShapes));
      this.callbacks = callbacks;
    }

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

  /** A model with no callback yet. */
  public static Model model() {
    return new Model(new GraftReifyShapesModel());
  }

  public static Size dimension(Operation op, Builder builder, int result, int dimension) {
    try (Owned shapes = newShapes()) {
      builder.query(
          op, (raw, at) -> graftOperationReifyDimension(raw, at, result, dimension, shapes.raw()));
      return read(builder, shapes.raw(), result, dimension);
    }
  }

  public static List<Size> shape(Operation op, Builder builder, int result) {
    try (Owned shapes = newShapes()) {
      builder.query(op, (raw, at) -> graftOperationReifyShape(raw, at, result, shapes.raw()));
      return read(builder, shapes.raw(), result);
    }
  }

  /** One shape for each result. It is empty for one that is not ranked. */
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
