// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Optional;
import java.util.function.Function;
import mlir.graft.internal.*;

/**
 * CallableOpInterface, for an op that can be called, such as a lambda. For a function, see {@link
 * Functions}. The queries throw for an op that is not callable.
 */
public final class Callables {
  /** CallableOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetCallable());

  /**
   * Makes an op callable. The op's verifier checks the region's arguments against the signature.
   */
  public static final class Model extends OpModel {
    private final GraftCallableModel callbacks;

    private Model(GraftCallableModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddCallable));
      this.callbacks = callbacks;
    }

    /**
     * Says which region is the body. By default it is the first, if that has a block.
     *
     * @param callback gives one of the op's regions, or empty if its body is elsewhere
     * @return a new model with this callback
     */
    public Model region(Function<Operation, Optional<Region>> callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.getRegion(
              (scope, op, answer) -> {
                Optional<Region> region = Answers.given(callback.apply(new Operation(scope, op)));
                writeWord(answer, region.isPresent() ? region.get().handleIn(scope) : 0);
              }));
    }
  }

  private Callables() {}

  /**
   * {@return a model whose body is the op's first region}
   *
   * @param signature gives the types of the op's arguments and results
   */
  public static Model model(Function<Operation, Signature> signature) {
    requireNonNull(signature);
    return new Model(
        new GraftCallableModel()
            .getSignature(
                (scope, op, inputs, results) ->
                    Answers.given(signature.apply(new Operation(scope, op)))
                        .write(mlirOperationGetContext(op), inputs, results)));
  }

  /**
   * {@return the types that a callable takes and returns}
   *
   * @param op a callable or a function
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     it is malformed, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if the view of {@code op} has ended
   */
  public static Signature signature(Operation op) {
    try (Owned inputs = Owned.typeList();
        Owned results = Owned.typeList()) {
      op.call(raw -> graftOperationGetSignature(raw, inputs.raw(), results.raw()));
      return Signature.read(op.scope, inputs.raw(), results.raw());
    }
  }

  /**
   * {@return the body of a callable, or empty for a declaration}
   *
   * @param op a callable or a function
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     it is malformed, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if the view of {@code op} has ended
   */
  public static Optional<Region> region(Operation op) {
    long region = op.ask(Native::graftOperationGetCallableRegion);
    return region == 0 ? Optional.empty() : Optional.of(new Region(op.scope, region));
  }
}
