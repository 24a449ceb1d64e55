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
  /** InferTypeOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetInferType());

  /** Gives a type for each result, or rejects the operands. */
  @FunctionalInterface
  public interface Inference {
    /**
     * Works out the types of the op's results.
     *
     * @param op the op, which may not exist yet
     * @param verdict takes a rejection of the operands
     * @return a type for each result
     */
    List<Type> infer(Adaptor op, Verdict verdict);
  }

  /** Makes the types that the op has more precise, or rejects them. */
  @FunctionalInterface
  public interface Refinement {
    /**
     * Works out more precise types for the op's results.
     *
     * @param op the op, which may not exist yet
     * @param results the types that the op has
     * @param verdict takes a rejection of them
     * @return a type for each result
     */
    List<Type> refine(Adaptor op, List<Type> results, Verdict verdict);
  }

  /** An inference, and what counts as agreeing with it. */
  public static final class Model extends OpModel {
    private final GraftInferTypeModel callbacks;

    private Model(GraftInferTypeModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddInferType));
      this.callbacks = callbacks;
    }

    /**
     * Checks and refines the types that the op has. By default they must be compatible with the
     * inferred ones.
     *
     * @param callback takes the place of that check
     * @return a new model with this callback
     */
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

    /**
     * Lets the op have other types than the inferred ones. By default they must be equal.
     *
     * @param callback is given the inferred types and then the op's, if they are unequal
     * @return a new model with this callback
     */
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

  /**
   * {@return a model with which the op's types must equal the inferred ones}
   *
   * @param inference gives the type of each result
   */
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

  /**
   * {@return the result types that an op infers from its operands}
   *
   * @param op the op to ask
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     it is malformed or rejects its operands, or {@code CALLBACK_FAILED} if its model gives a
   *     wrong answer
   * @throws IllegalStateException if the view of {@code op} has ended
   */
  public static List<Type> resultTypes(Operation op) {
    try (Owned list = Owned.typeList()) {
      op.call(raw -> graftOperationInferResultTypes(raw, list.raw()));
      return Lists.readTypes(op.scope, list.raw());
    }
  }
}
