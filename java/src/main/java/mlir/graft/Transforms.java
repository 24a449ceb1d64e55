// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;
import mlir.graft.internal.*;

/** Ops for transform scripts. */
public final class Transforms {
  /** TransformOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetTransform());

  /** PatternDescriptorOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface PATTERN_DESCRIPTOR =
      new OpInterface(graftInterfaceGetPatternDescriptor());

  /** Every type of handle to ops. */
  public static final TypeConstraint OP_HANDLE = handle(GraftHandleOps);

  /** Every type of handle to values. */
  public static final TypeConstraint VALUE_HANDLE = handle(GraftHandleValues);

  /** Every type of handle to parameters, which are attributes. */
  public static final TypeConstraint PARAM_HANDLE = handle(GraftHandleParams);

  /** What a transform op does when its script runs. */
  @FunctionalInterface
  public interface Application {
    /**
     * Applies the op to its payload. It is not called with an op twice in a consumed handle.
     *
     * @param op the transform op
     * @param state gives the payload of its operands, and takes that of its results
     * @param rewriter changes the payload, and keeps the script's other handles up to date
     * @param verdict takes a rejection, which is a definite failure unless it is made {@link
     *     Verdict#silenceable}
     */
    void apply(Operation op, State state, Rewriter rewriter, Verdict verdict);
  }

  /**
   * What the handles of a running script stand for. The transform op's operands can be read, and
   * its results set. A result that is not set is empty.
   */
  public static final class State extends View {
    /** A C function that reads or writes the payload of a handle. */
    private interface Access {
      long access(long state, long handle, long list);
    }

    private State(Scope scope, long raw) {
      super(scope, raw, false);
    }

    /**
     * {@return the ops that a handle stands for}
     *
     * @param handle an operand of the transform op
     * @throws MlirException {@code INVALID_ARGUMENT} if it is no operand of the transform op, or no
     *     handle to ops
     * @throws IllegalArgumentException if the handle belongs to another callback
     * @throws IllegalStateException if the view or {@code handle} has ended
     */
    public List<Operation> ops(Value handle) {
      try (Owned list = Owned.operationList()) {
        access(Native::graftTransformStateGetOps, handle, list);
        return Lists.of(
            graftOperationListGetSize(list.raw()),
            i -> new Operation(scope, graftOperationListGet(list.raw(), i)));
      }
    }

    /**
     * {@return the values that a handle stands for}
     *
     * @param handle an operand of the transform op
     * @throws MlirException {@code INVALID_ARGUMENT} if it is no operand of the transform op, or no
     *     handle to values
     * @throws IllegalArgumentException if the handle belongs to another callback
     * @throws IllegalStateException if the view or {@code handle} has ended
     */
    public List<Value> values(Value handle) {
      try (Owned list = Owned.valueList()) {
        access(Native::graftTransformStateGetValues, handle, list);
        return Lists.readValues(scope, list.raw());
      }
    }

    /**
     * {@return the parameters that a handle stands for}
     *
     * @param handle an operand of the transform op
     * @throws MlirException {@code INVALID_ARGUMENT} if it is no operand of the transform op, or no
     *     handle to parameters
     * @throws IllegalArgumentException if the handle belongs to another callback
     * @throws IllegalStateException if the view or {@code handle} has ended
     */
    public List<Attribute> params(Value handle) {
      try (Owned list = Owned.attributeList()) {
        access(Native::graftTransformStateGetParams, handle, list);
        return Lists.readAttributes(scope, list.raw());
      }
    }

    /**
     * Says which ops a result stands for. One that the callback erases afterwards is dropped again.
     *
     * @param handle a result of the transform op
     * @param ops its payload
     * @throws MlirException {@code INVALID_ARGUMENT} if the handle is no result of the transform
     *     op, or no handle to ops
     * @throws IllegalArgumentException if the handle or an op belongs to another callback
     * @throws IllegalStateException if the view or an argument has ended
     */
    public void setOps(Value handle, List<Operation> ops) {
      try (Owned list = Owned.operationList()) {
        Lists.writeOperations(scope, list.raw(), ops);
        access(Native::graftTransformStateSetOps, handle, list);
      }
    }

    /**
     * Says which values a result stands for. One that the callback erases afterwards is dropped
     * again.
     *
     * @param handle a result of the transform op
     * @param values its payload
     * @throws MlirException {@code INVALID_ARGUMENT} if the handle is no result of the transform
     *     op, or no handle to values
     * @throws IllegalArgumentException if the handle or a value belongs to another callback
     * @throws IllegalStateException if the view or an argument has ended
     */
    public void setValues(Value handle, List<Value> values) {
      try (Owned list = Owned.valueList(scope, values)) {
        access(Native::graftTransformStateSetValues, handle, list);
      }
    }

    /**
     * Says which parameters a result stands for.
     *
     * @param handle a result of the transform op
     * @param params its payload
     * @throws MlirException {@code INVALID_ARGUMENT} if the handle is no result of the transform
     *     op, or no handle to parameters
     * @throws IllegalArgumentException if the handle belongs to another callback, or a parameter to
     *     another context
     * @throws IllegalStateException if the view or an argument has ended
     */
    public void setParams(Value handle, List<Attribute> params) {
      try (Owned list = Owned.attributeList()) {
        Lists.writeAttributes(handle.type().contextHandle(), list.raw(), params);
        access(Native::graftTransformStateSetParams, handle, list);
      }
    }

    private void access(Access function, Value handle, Owned list) {
      long value = handle.handleIn(scope);
      scope.call(() -> function.access(raw, value, list.raw()));
    }
  }

  /**
   * Makes an op a transform op. The op only reads its operands' handles and the payload, until it
   * is said to do more.
   */
  public static final class Model extends OpModel {
    private Model(LongConsumer steps) {
      super(steps);
    }

    /**
     * Says that the op consumes an operand. It must if it erases or replaces the operand's payload.
     *
     * @param operand the name under which it is declared
     * @return a new model that says so
     */
    public Model consumesHandle(String operand) {
      requireNonNull(operand);
      return new Model(addTo.andThen(op -> graftOpDefinitionConsumeHandle(op, operand)));
    }

    /**
     * The former name of {@link #consumesHandle}.
     *
     * @param operand the name under which it is declared
     * @return a new model that says so
     * @deprecated Use {@link #consumesHandle}.
     */
    @Deprecated(since = "0.2")
    public Model consuming(String operand) {
      return consumesHandle(operand);
    }

    /**
     * Says that the op consumes all its operands.
     *
     * @return a new model that says so
     */
    public Model consumesHandles() {
      return consuming("");
    }

    /**
     * The former name of {@link #consumesHandles}.
     *
     * @return a new model that says so
     * @deprecated Use {@link #consumesHandles}.
     */
    @Deprecated(since = "0.2")
    public Model consumingAll() {
      return consumesHandles();
    }

    /**
     * Says that the op changes the payload.
     *
     * @return a new model that says so
     */
    public Model modifiesPayload() {
      return new Model(addTo.andThen(Native::graftOpDefinitionModifyPayload));
    }

    /**
     * The former name of {@link #modifiesPayload}.
     *
     * @return a new model that says so
     * @deprecated Use {@link #modifiesPayload}.
     */
    @Deprecated(since = "0.2")
    public Model modifyingPayload() {
      return modifiesPayload();
    }
  }

  private Transforms() {}

  /**
   * Makes an op a transform op, and gives it its memory effects.
   *
   * @param application what the op does when its script runs
   * @return a model of an op that only reads
   */
  public static Model model(Application application) {
    requireNonNull(application);
    GraftTransformModel callbacks =
        new GraftTransformModel()
            .apply(
                (scope, op, state, rewriter, verdict) ->
                    application.apply(
                        new Operation(scope, op),
                        new State(scope, state),
                        Rewriter.lent(scope, rewriter),
                        Verdict.on(scope, verdict, op)));
    return new Model(callbacks.addedBy(Native::graftOpDefinitionAddTransform));
  }

  /**
   * Lets an op stand for these patterns in the region of {@code transform.apply_patterns}.
   *
   * @param patterns gives the patterns for an instance of the op
   * @return a model of PatternDescriptorOpInterface
   */
  public static OpModel patternDescriptor(Function<Operation, PatternSet> patterns) {
    requireNonNull(patterns);
    return OpModel.of(
        Native::graftOpDefinitionAddPatternDescriptor,
        new GraftPatternDescriptorModel()
            .populatePatterns(
                (scope, op, set) ->
                    Answers.given(patterns.apply(new Operation(scope, op))).addTo(set)));
  }

  private static TypeConstraint handle(int kind) {
    return new TypeConstraint(() -> graftTypeConstraintCreateHandle(kind));
  }
}
