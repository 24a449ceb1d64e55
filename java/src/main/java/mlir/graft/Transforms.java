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
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetTransform());
  public static final OpInterface PATTERN_DESCRIPTOR =
      new OpInterface(graftInterfaceGetPatternDescriptor());

  /** Every type of handle to ops, and so on. */
  public static final TypeConstraint OP_HANDLE = handle(GraftHandleOps);

  public static final TypeConstraint VALUE_HANDLE = handle(GraftHandleValues);
  public static final TypeConstraint PARAM_HANDLE = handle(GraftHandleParams);

  /**
   * {@code rewriter} keeps the script's other handles up to date. A rejection is a definite
   * failure, unless it is made {@link Verdict#silenceable}.
   */
  @FunctionalInterface
  public interface Application {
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

    public List<Operation> ops(Value handle) {
      try (Owned list = Owned.operationList()) {
        access(Native::graftTransformStateGetOps, handle, list);
        return Lists.of(
            graftOperationListGetSize(list.raw()),
            i -> new Operation(scope, graftOperationListGet(list.raw(), i)));
      }
    }

    public List<Value> values(Value handle) {
      try (Owned list = Owned.valueList()) {
        access(Native::graftTransformStateGetValues, handle, list);
        return Lists.readValues(scope, list.raw());
      }
    }

    public List<Attribute> params(Value handle) {
      try (Owned list = Owned.attributeList()) {
        access(Native::graftTransformStateGetParams, handle, list);
        return Lists.readAttributes(scope, list.raw());
      }
    }

    public void setOps(Value handle, List<Operation> ops) {
      try (Owned list = Owned.operationList()) {
        Lists.writeOperations(scope, list.raw(), ops);
        access(Native::graftTransformStateSetOps, handle, list);
      }
    }

    public void setValues(Value handle, List<Value> values) {
      try (Owned list = Owned.valueList(scope, values)) {
        access(Native::graftTransformStateSetValues, handle, list);
      }
    }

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

  /** The op only reads its operands' handles and the payload, until it is said to do more. */
  public static final class Model extends OpModel {
    private Model(LongConsumer steps) {
      super(steps);
    }

    /** The op consumes this operand. It must if it erases or replaces the operand's payload. */
    public Model consumesHandle(String operand) {
      requireNonNull(operand);
      return new Model(addTo.andThen(op -> graftOpDefinitionConsumeHandle(op, operand)));
    }

    /** The former name of {@link #consumesHandle}. */
    @Deprecated(since = "0.2")
    public Model consuming(String operand) {
      return consumesHandle(operand);
    }

    public Model consumesHandles() {
      return consuming("");
    }

    /** The former name of {@link #consumesHandles}. */
    @Deprecated(since = "0.2")
    public Model consumingAll() {
      return consumesHandles();
    }

    public Model modifiesPayload() {
      return new Model(addTo.andThen(Native::graftOpDefinitionModifyPayload));
    }

    /** The former name of {@link #modifiesPayload}. */
    @Deprecated(since = "0.2")
    public Model modifyingPayload() {
      return modifiesPayload();
    }
  }

  private Transforms() {}

  /** Makes an op a transform op, and gives it its memory effects. */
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

  /** Lets an op stand for these patterns in the region of {@code transform.apply_patterns}. */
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
