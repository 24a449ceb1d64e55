// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import mlir.graft.internal.*;

/**
 * RuntimeVerifiableOpInterface: the checks that {@code generate-runtime-verification} puts before
 * an op.
 */
public final class RuntimeVerifiable {
  /** RuntimeVerifiableOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetRuntimeVerifiable());

  /** The checks of one op. They last until the callback returns. */
  public static final class Checks extends View {
    private Checks(Scope scope, long raw) {
      super(scope, raw, false);
    }

    /**
     * Builds a {@code cf.assert} of {@code condition}, whose text has {@code message}, the op and
     * its location.
     *
     * @param condition an {@code i1} that is true where all is well
     * @param message says what is wrong otherwise
     * @throws MlirException {@code INVALID_ARGUMENT} if the condition is no {@code i1}
     * @throws IllegalArgumentException if {@code condition} belongs to another module or callback
     * @throws IllegalStateException if the view or {@code condition} has ended
     */
    public void add(Value condition, String message) {
      long value = condition.handleIn(scope);
      scope.call(() -> graftRuntimeChecksAdd(raw, value, message));
    }
  }

  /** Builds the checks of an op. */
  @FunctionalInterface
  public interface Generator {
    /**
     * Builds the checks of an op. It may only add ops.
     *
     * @param op the op to check when it runs
     * @param builder points before the op, and computes the conditions
     * @param checks takes each condition
     */
    void generate(Operation op, Builder builder, Checks checks);
  }

  private RuntimeVerifiable() {}

  /**
   * {@return a model that builds an op's checks} It loads the {@code cf} dialect.
   *
   * @param generator builds the checks of one op
   */
  public static OpModel model(Generator generator) {
    requireNonNull(generator);
    return OpModel.of(
        Native::graftOpDefinitionAddRuntimeVerifiable,
        new GraftRuntimeVerifiableModel()
            .generate(
                (scope, op, builder, checks) ->
                    generator.generate(
                        new Operation(scope, op),
                        Builder.lent(scope, builder, op),
                        new Checks(scope, checks))));
  }

  /**
   * Builds one op's checks where {@code builder} points.
   *
   * @param op an op with the interface
   * @param builder adds the checks
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     the op does not verify, or {@code CALLBACK_FAILED} if a model gives a wrong answer
   * @throws IllegalArgumentException if {@code op} belongs to another module or callback than
   *     {@code builder}
   * @throws IllegalStateException if {@code op} or the builder's place has ended, or while a
   *     data-flow analysis is being solved
   */
  public static void generateChecks(Operation op, Builder builder) {
    builder.query(op, Native::graftOperationGenerateRuntimeChecks);
  }
}
