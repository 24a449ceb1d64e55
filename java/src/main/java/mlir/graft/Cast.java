// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.BiPredicate;
import mlir.graft.internal.*;

/**
 * CastOpInterface: the op turns its operands into values of other types, and does nothing where the
 * types are equal. An op that is defined with it then folds to its operands.
 */
public final class Cast {
  /** CastOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetCast());

  /** Makes an op a cast. */
  public static final class Model extends OpModel {
    private final GraftCastModel callbacks;

    private Model(GraftCastModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddCast));
      this.callbacks = callbacks;
    }

    /**
     * Whether the op can cast its inputs to its outputs, of which there is at least one. It is part
     * of verifying.
     */
    public Model compatibleIf(BiPredicate<List<Type>, List<Type>> condition) {
      requireNonNull(condition);
      return new Model(
          callbacks.areCompatible(
              (scope, inputs, outputs, compatible) ->
                  writeBool(
                      compatible,
                      condition.test(
                          Lists.readTypes(scope, inputs), Lists.readTypes(scope, outputs)))));
    }
  }

  private Cast() {}

  /** A model with which only the op's constraints limit its types. */
  public static Model model() {
    return new Model(new GraftCastModel());
  }

  /**
   * Whether ops of the name of {@code op} can cast between these types. A C++ op is asked only
   * about as many types as {@code op} has.
   *
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface
   */
  public static boolean areCompatible(Operation op, List<Type> inputs, List<Type> outputs) {
    try (Owned from = Owned.typeList();
        Owned to = Owned.typeList()) {
      new Signature(inputs, outputs).write(op.contextHandle(), from.raw(), to.raw());
      return op.ask((raw, out) -> graftOperationAreCastCompatible(raw, from.raw(), to.raw(), out))
          != 0;
    }
  }
}
