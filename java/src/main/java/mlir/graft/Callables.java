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
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetCallable());

  /** The op's verifier checks the region's arguments against the signature. */
  public static final class Model extends OpModel {
    private final GraftCallableModel callbacks;

    private Model(GraftCallableModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddCallable));
      this.callbacks = callbacks;
    }

    /**
     * One of the op's regions, or none if its body is elsewhere. By default the first, if that has
     * a block.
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

  public static Model model(Function<Operation, Signature> signature) {
    requireNonNull(signature);
    return new Model(
        new GraftCallableModel()
            .getSignature(
                (scope, op, inputs, results) ->
                    Answers.given(signature.apply(new Operation(scope, op)))
                        .write(mlirOperationGetContext(op), inputs, results)));
  }

  public static Signature signature(Operation op) {
    try (Owned inputs = Owned.typeList();
        Owned results = Owned.typeList()) {
      op.call(raw -> graftOperationGetSignature(raw, inputs.raw(), results.raw()));
      return Signature.read(op.scope, inputs.raw(), results.raw());
    }
  }

  /** Empty for a declaration. */
  public static Optional<Region> region(Operation op) {
    long region = op.ask(Native::graftOperationGetCallableRegion);
    return region == 0 ? Optional.empty() : Optional.of(new Region(op.scope, region));
  }
}
