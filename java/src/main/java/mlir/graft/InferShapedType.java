// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import mlir.graft.internal.*;

/**
 * InferShapedTypeOpInterface: the shapes of an op's results, as far as they are static, and as
 * tensors of sizes at run time.
 *
 * <p>The queries give an empty list if the op declines or rejects its operands, and throw if it
 * lacks the interface.
 */
public final class InferShapedType {
  /** InferShapedTypeOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetInferShapedType());

  /** Describes each result, declines with an empty list, or rejects the operands. */
  @FunctionalInterface
  public interface Components {
    /**
     * Works out what is static of the results' shapes.
     *
     * @param op the op, which may not exist yet
     * @param verdict takes a rejection of the operands
     * @return an entry for each result, or an empty list to decline
     */
    List<ShapeComponents> infer(Adaptor op, Verdict verdict);
  }

  /**
   * Builds a {@code tensor<Nxindex>} of sizes for each result, or declines with an empty list. It
   * computes them from {@code operands}, which stand in for the op's own.
   */
  @FunctionalInterface
  public interface ShapeTensors {
    /**
     * Builds the sizes of the results. What it has built is removed if it declines.
     *
     * @param op the op whose results are meant
     * @param builder adds the ops that compute the sizes
     * @param operands stand in for the op's own
     * @return a {@code tensor<Nxindex>} for each result, or an empty list to decline
     */
    List<Value> reify(Operation op, Builder builder, List<Value> operands);
  }

  /** Lets an op tell the shapes of its results. Either callback is enough. */
  public static final class Model extends OpModel {
    private final GraftInferShapedTypeModel callbacks;

    private Model(GraftInferShapedTypeModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddInferShapedType));
      this.callbacks = callbacks;
    }

    /**
     * Tells the shapes as far as they are static.
     *
     * @param callback describes each result
     * @return a new model with this callback
     */
    public Model components(Components callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.inferComponents(
              (scope, adaptor, list, verdict) -> {
                long context = graftAdaptorGetContext(adaptor);
                for (ShapeComponents result :
                    Answers.given(
                        callback.infer(
                            new Adaptor(scope, adaptor), new Verdict(scope, verdict, context)))) {
                  Answers.given(result).appendTo(list, context);
                }
              }));
    }

    /**
     * Tells the shapes as tensors of sizes at run time.
     *
     * @param callback builds those tensors
     * @return a new model with this callback
     */
    public Model shapeTensors(ShapeTensors callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.reifyShapeTensors(
              (scope, op, builder, operands, shapes) ->
                  Lists.writeValues(
                      scope,
                      shapes,
                      callback.reify(
                          new Operation(scope, op),
                          Builder.lent(scope, builder, op),
                          Lists.readValues(scope, operands)))));
    }
  }

  private InferShapedType() {}

  /** {@return a model with no callback yet} */
  public static Model model() {
    return new Model(new GraftInferShapedTypeModel());
  }

  /**
   * {@return what is static of each result's shape, or an empty list if the op declines or rejects
   * its operands}
   *
   * @param op the op to ask
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     it is malformed, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if the view of {@code op} has ended
   */
  public static List<ShapeComponents> components(Operation op) {
    try (Owned list =
        new Owned(graftShapeComponentsCreate(), Native::graftShapeComponentsDestroy)) {
      op.call(raw -> graftOperationInferShapeComponents(raw, list.raw()));
      return Lists.of(
          graftShapeComponentsGetSize(list.raw()),
          result -> ShapeComponents.read(op.scope, list.raw(), result));
    }
  }

  /**
   * Builds the ops that compute the sizes of an op's results.
   *
   * @param op the op to ask
   * @param builder adds those ops
   * @return a {@code tensor<Nxindex>} for each result, or an empty list if the op declines
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     it is malformed, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalArgumentException if {@code op} belongs to another module or callback than
   *     {@code builder}
   * @throws IllegalStateException if {@code op} or {@code builder} has ended
   */
  public static List<Value> shapeTensors(Operation op, Builder builder) {
    try (Owned list = Owned.valueList()) {
      builder.query(op, (raw, at) -> graftOperationReifyShapeTensors(raw, at, list.raw()));
      return Lists.of(
          graftValueListGetSize(list.raw()),
          i -> new Value(builder.scope, graftValueListGet(list.raw(), i)));
    }
  }
}
