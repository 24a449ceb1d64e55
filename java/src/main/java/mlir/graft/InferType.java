// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.BiPredicate;
import mlir.graft.internal.*;

/**
 * InferTypeOpInterface: the types of an op's results, from its operands, attributes and regions.
 * The op's verifier compares them with those it has.
 *
 * <p>As in ODS, an op has the interface without a model if the type of each of its results is
 * fixed, or follows from its traits and type rules.
 */
public final class InferType {
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetInferType());

  /** Gives a type for each result, or rejects the operands. */
  @FunctionalInterface
  public interface Inference {
    List<Type> infer(Adaptor op, Verdict verdict);
  }

  /** Makes the types that the op has more precise, or rejects them. */
  @FunctionalInterface
  public interface Refinement {
    List<Type> refine(Adaptor op, List<Type> results, Verdict verdict);
  }

  /** An inference, and what counts as agreeing with it. */
  public static final class Model extends OpModel {
    private final GraftInferTypeModel callbacks;

    private Model(GraftInferTypeModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddInferType));
      this.callbacks = callbacks;
    }

    /** By default the op's types must be compatible with the inferred ones. */
    public Model refine(Refinement callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.refineResultTypes(
              (scope, adaptor, results, verdict) -> {
                long context = graftAdaptorGetContext(adaptor);
                List<Type> refined =
                    callback.refine(
                        new Adaptor(scope, adaptor),
                        Lists.readTypes(scope, results),
                        new Verdict(scope, verdict, context));
                graftTypeListClear(results);
                Lists.writeTypes(context, results, refined);
              }));
    }

    /** Given the inferred types and then the op's, if they are unequal. */
    public Model compatibleIf(BiPredicate<List<Type>, List<Type>> callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.areResultTypesCompatible(
              (scope, inferred, actual, answer) ->
                  writeBool(
                      answer,
                      callback.test(
                          Lists.readTypes(scope, inferred), Lists.readTypes(scope, actual)))));
    }
  }

  private InferType() {}

  public static Model model(Inference inference) {
    requireNonNull(inference);
    return new Model(
        new GraftInferTypeModel()
            .inferResultTypes(
                (scope, adaptor, results, verdict) -> {
                  long context = graftAdaptorGetContext(adaptor);
                  Lists.writeTypes(
                      context,
                      results,
                      inference.infer(
                          new Adaptor(scope, adaptor), new Verdict(scope, verdict, context)));
                }));
  }

  /** What the op infers from its operands. Throws if it lacks the interface, or rejects them. */
  public static List<Type> resultTypes(Operation op) {
    try (Owned list = Owned.typeList()) {
      op.call(raw -> graftOperationInferResultTypes(raw, list.raw()));
      return Lists.readTypes(op.scope, list.raw());
    }
  }
}
