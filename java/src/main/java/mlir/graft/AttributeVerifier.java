// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import mlir.graft.internal.*;

/**
 * Verifies a dialect's discardable attributes, such as {@code calc.note}, wherever they stand: on
 * an op of any dialect, or on a function's arguments and results. Several verifiers of one dialect
 * run in order, until one rejects.
 */
public final class AttributeVerifier {
  /** Checks an attribute on an op. */
  @FunctionalInterface
  public interface OnOp {
    /** {@code name} has the dialect's prefix. */
    void verify(Operation op, String name, Attribute value, Verdict verdict);
  }

  /** Checks an attribute on one of a function's arguments or results. */
  @FunctionalInterface
  public interface OnPosition {
    /** {@code name} has the dialect's prefix. */
    void verify(Operation function, int position, String name, Attribute value, Verdict verdict);
  }

  /** Gives a dialect a verifier. It needs at least one callback. */
  public static final class Model extends DialectModel {
    private final GraftAttributeVerifierModel callbacks;

    private Model(GraftAttributeVerifierModel callbacks) {
      super(callbacks.addedBy(Native::graftDialectAddAttributeVerifier));
      this.callbacks = callbacks;
    }

    /** Runs once the op's own rules hold, before the ops in its regions are verified. */
    public Model onOp(OnOp callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.verifyOnOp(
              (scope, op, name, value, verdict) ->
                  callback.verify(
                      new Operation(scope, op),
                      mlirIdentifierStr(name),
                      new Attribute(scope, value),
                      Verdict.on(scope, verdict, op))));
    }

    /** Runs for an attribute of an argument, as part of verifying the function. */
    public Model onArgument(OnPosition callback) {
      return new Model(callbacks.verifyOnArgument(positioned(callback)::call));
    }

    /** Runs for an attribute of a result, as part of verifying the function. */
    public Model onResult(OnPosition callback) {
      return new Model(callbacks.verifyOnResult(positioned(callback)::call));
    }

    private static Upcalls.Of5 positioned(OnPosition callback) {
      requireNonNull(callback);
      return (scope, op, position, name, value, verdict) ->
          callback.verify(
              new Operation(scope, op),
              (int) position,
              mlirIdentifierStr(name),
              new Attribute(scope, value),
              Verdict.on(scope, verdict, op));
    }
  }

  private AttributeVerifier() {}

  /** A model with no callback yet. */
  public static Model model() {
    return new Model(new GraftAttributeVerifierModel());
  }
}
