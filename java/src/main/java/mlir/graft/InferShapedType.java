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
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetInferShapedType());

  /** Describes each result, declines with an empty list, or rejects the operands. */
  @FunctionalInterface
  public interface Components {
    List<ShapeComponents> infer(Adaptor op, Verdict verdict);
  }

  /**
   * Builds a {@code tensor<Nxindex>} of sizes for each result, or declines with an empty list. It
   * computes them from {@code operands}, which stand in for the op's own.
   */
  @FunctionalInterface
  public interface ShapeTensors {
    List<Value> reify(Operation op, Builder builder, List<Value> operands);
  }

  /** Either callback is enough. */
  public static final class Model extends OpModel {
    private final GraftInferShapedTypeModel callbacks;

    private Model(GraftInferShapedTypeModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddInferShapedType));
      this.callbacks = callbacks;
    }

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

  /** A model with no callback yet. */
  public static Model model() {
    return new Model(new GraftInferShapedTypeModel());
  }

  public static List<ShapeComponents> components(Operation op) {
    try (Owned list =
        new Owned(graftShapeComponentsCreate(), Native::graftShapeComponentsDestroy)) {
      op.call(raw -> graftOperationInferShapeComponents(raw, list.raw()));
      return Lists.of(
          graftShapeComponentsGetSize(list.raw()),
          result -> ShapeComponents.read(op.scope, list.raw(), result));
    }
  }

  /** Adds the ops that compute them through {@code builder}. */
  public static List<Value> shapeTensors(Operation op, Builder builder) {
    try (Owned list = Owned.valueList()) {
      builder.query(op, (raw, at) -> graftOperationReifyShapeTensors(raw, at, list.raw()));
      return Lists.of(
          graftValueListGetSize(list.raw()),
          i -> new Value(builder.scope, graftValueListGet(list.raw(), i)));
    }
  }
}
