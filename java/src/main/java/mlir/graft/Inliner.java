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
    boolean isLegal(Operation call, Operation callable, boolean cloned);
  }

  /** Whether {@code source} may go into {@code destination}, a region of an op of this dialect. */
  @FunctionalInterface
  public interface RegionLegality {
    boolean isLegal(Region destination, Region source, boolean cloned);
  }

  /** Whether {@code op}, of this dialect, may go into {@code destination}. */
  @FunctionalInterface
  public interface OpLegality {
    boolean isLegal(Operation op, Region destination, boolean cloned);
  }

  /**
   * Gives the value for each result of the call. {@code builder} points before the terminator,
   * which the inliner then erases. It may also be called as a trial, in which an empty list says
   * that the terminator does not return.
   */
  @FunctionalInterface
  public interface ReturnedValues {
    List<Value> of(Operation terminator, Builder builder);
  }

  /**
   * If the terminator returns, builds a branch to {@code continuation}, which has an argument for
   * each result of the call; the library then erases the terminator. Otherwise builds nothing. It
   * may also be called as a trial, in which {@code continuation} is an empty stand-in.
   */
  @FunctionalInterface
  public interface Branching {
    void branch(Operation terminator, Builder builder, Block continuation);
  }

  /** What the library knows to be safe is legal, until a callback says otherwise. */
  public static final class Model extends DialectModel {
    private final GraftInlinerModel callbacks;

    private Model(GraftInlinerModel callbacks) {
      super(callbacks.addedBy(Native::graftDialectAddInliner));
      this.callbacks = callbacks;
    }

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

    /** For the terminator of an inlined body of one block. By default, its operands. */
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
     * For each terminator of an inlined body of several blocks. By default one that is {@link
     * Trait#RETURN_LIKE}, or pure and without successors, becomes a {@code cf.br}.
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
     * For a call of this dialect whose types are compatible with the callee's, but unequal. The
     * callback builds one op that turns its input into the type. If it declines, the call stays. It
     * may also be called as a trial.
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

  /** A model with all the defaults. */
  public static Model model() {
    return new Model(new GraftInlinerModel());
  }
}
