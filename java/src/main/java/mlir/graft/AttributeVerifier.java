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
    /**
     * Checks one attribute of the dialect on an op.
     *
     * @param op the op that carries it, of any dialect
     * @param name the attribute's name, with the dialect's prefix
     * @param value the attribute
     * @param verdict takes a rejection, and accepts if it is left alone
     */
    void verify(Operation op, String name, Attribute value, Verdict verdict);
  }

  /** Checks an attribute on one of a function's arguments or results. */
  @FunctionalInterface
  public interface OnPosition {
    /**
     * Checks one attribute of the dialect on an argument or a result.
     *
     * @param function the function that has that argument or result
     * @param position that of the argument or the result, from 0
     * @param name the attribute's name, with the dialect's prefix
     * @param value the attribute
     * @param verdict takes a rejection, and accepts if it is left alone
     */
    void verify(Operation function, int position, String name, Attribute value, Verdict verdict);
  }

  /** Gives a dialect a verifier. It needs at least one callback. */
  public static final class Model extends DialectModel {
    private final GraftAttributeVerifierModel callbacks;

    private Model(GraftAttributeVerifierModel callbacks) {
      super(callbacks.addedBy(Native::graftDialectAddAttributeVerifier));
      this.callbacks = callbacks;
    }

    /**
     * Checks the attributes on ops. It runs once the op's own rules hold, before the ops in its
     * regions are verified.
     *
     * @param callback the check
     * @return a new model with this callback
     */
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

    /**
     * Checks the attributes of a function's arguments, as part of verifying the function.
     *
     * @param callback the check
     * @return a new model with this callback
     */
    public Model onArgument(OnPosition callback) {
      return new Model(callbacks.verifyOnArgument(positioned(callback)::call));
    }

    /**
     * Checks the attributes of a function's results, as part of verifying the function.
     *
     * @param callback the check
     * @return a new model with this callback
     */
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

  /** {@return a model with no callback yet} */
  public static Model model() {
    return new Model(new GraftAttributeVerifierModel());
  }
}
