// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import mlir.graft.internal.*;

/**
 * DialectInlinerInterface. Without it, no op of a dialect is inlined, and no call of that dialect
 * is inlined through.
 *
 * <p>A terminator without successors returns if it is {@link Trait#RETURN_LIKE} or pure. Any other
 * may be a trap or an exit, so a body with one is inlined only if {@link Model#returnedValues} or
 * {@link Model#branchToContinuation} says what it does. To find that out, the library tries the
 * callback before it inlines, and takes back what that builds. A call with regions is never
 * inlined.
 *
 * <p>In each question, {@code cloned} says whether the original stays where it is.
 */
public final class Inliner {
  /** Whether {@code callable} may be inlined at {@code call}, an op of this dialect. */
  @FunctionalInterface
  public interface CallLegality {
    /**
     * {@return whether {@code callable} may be inlined at {@code call}}
     *
     * @param call an op of this dialect
     * @param callable what it calls
     * @param cloned whether the original stays where it is
     */
    boolean isLegal(Operation call, Operation callable, boolean cloned);
  }

  /** Whether {@code source} may go into {@code destination}, a region of an op of this dialect. */
  @FunctionalInterface
  public interface RegionLegality {
    /**
     * {@return whether {@code source} may go into {@code destination}}
     *
     * @param destination a region of an op of this dialect
     * @param source the body that is to be inlined
     * @param cloned whether the original stays where it is
     */
    boolean isLegal(Region destination, Region source, boolean cloned);
  }

  /** Whether {@code op}, of this dialect, may go into {@code destination}. */
  @FunctionalInterface
  public interface OpLegality {
    /**
     * {@return whether {@code op} may go into {@code destination}}
     *
     * @param op an op of this dialect, in the body that is to be inlined
     * @param destination the region of the call
     * @param cloned whether the original stays where it is
     */
    boolean isLegal(Operation op, Region destination, boolean cloned);
  }

  /** Says what the terminator of an inlined body of one block returns. */
  @FunctionalInterface
  public interface ReturnedValues {
    /**
     * Gives the value for each result of the call. It may also be called as a trial.
     *
     * @param terminator an op of this dialect, which the inliner then erases
     * @param builder points before the terminator
     * @return those values; in a trial, an empty list says that the terminator does not return
     */
    List<Value> of(Operation terminator, Builder builder);
  }

  /** Says where a terminator of an inlined body of several blocks goes. */
  @FunctionalInterface
  public interface Branching {
    /**
     * Builds a branch to {@code continuation} if the terminator returns, and otherwise nothing. It
     * may also be called as a trial.
     *
     * @param terminator an op of this dialect, which the library erases if a branch is built
     * @param builder adds the branch
     * @param continuation has an argument for each result of the call; in a trial it is an empty
     *     stand-in
     */
    void branch(Operation terminator, Builder builder, Block continuation);
  }

  /**
   * Lets a dialect take part in inlining. What the library knows to be safe is legal, until a
   * callback says otherwise.
   */
  public static final class Model extends DialectModel {
    private final GraftInlinerModel callbacks;

    private Model(GraftInlinerModel callbacks) {
      super(callbacks.addedBy(Native::graftDialectAddInliner));
      this.callbacks = callbacks;
    }

    /**
     * Says which callables may be inlined at a call of this dialect.
     *
     * @param callback gives false to forbid it
     * @return a new model with this callback
     */
    public Model callLegalIf(CallLegality callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.isCallLegal(
              (scope, call, callable, cloned, legal) ->
                  writeBool(
                      legal,
                      callback.isLegal(
                          new Operation(scope, call),
                          new Operation(scope, callable),
                          cloned != 0))));
    }

    /**
     * Says which bodies may go into a region of an op of this dialect. Without this, one of several
     * blocks goes only into a callable, or into a region that has several already. It never goes
     * where the op's definition bounds the blocks.
     *
     * @param callback gives false to forbid it
     * @return a new model with this callback
     */
    public Model regionLegalIf(RegionLegality callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.isRegionLegal(
              (scope, owner, destination, source, cloned, legal) ->
                  writeBool(
                      legal,
                      callback.isLegal(
                          new Region(scope, destination),
                          new Region(scope, source),
                          cloned != 0))));
    }

    /**
     * Says which ops of this dialect may be inlined into a region.
     *
     * @param callback gives false to forbid it
     * @return a new model with this callback
     */
    public Model opLegalIf(OpLegality callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.isOpLegal(
              (scope, op, destination, cloned, legal) ->
                  writeBool(
                      legal,
                      callback.isLegal(
                          new Operation(scope, op), new Region(scope, destination), cloned != 0))));
    }

    /**
     * Says what the terminator of an inlined body of one block returns. By default, its operands.
     *
     * @param callback gives the value for each result of the call
     * @return a new model with this callback
     */
    public Model returnedValues(ReturnedValues callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.getReturnedValues(
              (scope, op, builder, returned) ->
                  Lists.writeValues(
                      scope,
                      returned,
                      callback.of(new Operation(scope, op), Builder.lent(scope, builder, op)))));
    }

    /**
     * Says where each terminator of an inlined body of several blocks goes. By default one that is
     * {@link Trait#RETURN_LIKE}, or pure and without successors, becomes a {@code cf.br}.
     *
     * @param callback builds the branch for one that returns
     * @return a new model with this callback
     */
    public Model branchToContinuation(Branching callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.branchToContinuation(
              (scope, op, builder, continuation) ->
                  callback.branch(
                      new Operation(scope, op),
                      Builder.lent(scope, builder, op),
                      // That of a trial is detached, and the real one is beside the terminator.
                      new Block(
                          scope,
                          continuation,
                          mlirBlockGetParentRegion(mlirOperationGetBlock(op))))));
    }

    /**
     * Converts the values of a call of this dialect whose types are compatible with the callee's,
     * but unequal.
     *
     * @param callback builds one op that turns its input into the type. If it declines, the call
     *     stays. It may also be called as a trial.
     * @return a new model with this callback
     */
    public Model materializeCallConversion(Materialization callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.materializeCallConversion(
              (scope, builder, location, value, type, converted) ->
                  Answers.write(
                      scope,
                      converted,
                      callback.materialize(
                          Builder.lentAt(scope, builder, location),
                          new Value(scope, value),
                          new Type(scope, type)))));
    }
  }

  private Inliner() {}

  /** {@return a model with all the defaults} */
  public static Model model() {
    return new Model(new GraftInlinerModel());
  }
}
