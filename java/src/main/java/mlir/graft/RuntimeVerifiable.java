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
     * @throws MlirException if the condition is no {@code i1}
     */
    public void add(Value condition, String message) {
      long value = condition.handleIn(scope);
      scope.call(() -> graftRuntimeChecksAdd(raw, value, message));
    }
  }

  /** Builds the checks of an op. */
  @FunctionalInterface
  public interface Generator {
    /** {@code builder} points before the op. */
    void generate(Operation op, Builder builder, Checks checks);
  }

  private RuntimeVerifiable() {}

  /** A model that builds the checks. It loads the {@code cf} dialect. */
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
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface
   */
  public static void generateChecks(Operation op, Builder builder) {
    builder.query(op, Native::graftOperationGenerateRuntimeChecks);
  }
}
