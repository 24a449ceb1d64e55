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
     * Says whether the op can cast its inputs to its outputs, of which there is at least one. It is
     * part of verifying.
     *
     * @param condition is given the input types and then the output types
     * @return a new model with this callback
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

  /** {@return a model with which only the op's constraints limit its types} */
  public static Model model() {
    return new Model(new GraftCastModel());
  }

  /**
   * {@return whether ops of the name of {@code op} can cast between these types} A C++ op is asked
   * only about as many types as {@code op} has.
   *
   * @param op any op of that name
   * @param inputs the types to cast from
   * @param outputs the types to cast to
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, or {@code INVALID_IR}
   *     if it is malformed
   * @throws IllegalArgumentException if one of the types belongs to another context
   * @throws IllegalStateException if the view of {@code op} or of a type has ended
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
