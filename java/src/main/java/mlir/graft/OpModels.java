// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.function.Predicate;
import mlir.graft.internal.*;

/**
 * What an op can be given both at definition and later by name. {@link #implement} takes any model;
 * the rest are short for the commonest.
 *
 * @param <S> the subclass, so that calls chain
 */
public abstract sealed class OpModels<S extends OpModels<S>> extends Steps<S>
    permits OpDefinition, OpExtension {

  OpModels() {}

  public final S implement(OpModel model) {
    return add(model.addTo);
  }

  /** Gives the op an interface of your own, whose methods are those of {@code object}. */
  public final <T> S implement(UserInterface<Operation, T> iface, T object) {
    return add(iface.implementedBy(iface.holding(object)));
  }

  /** Gives the op a trait, or an interface of C with all its default methods. */
  public final S implement(Interface<Operation> iface) {
    return add(iface.implementedBy(Implementation.DEFAULTS));
  }

  /** Gives the op an interface of C, with methods in Java. */
  public final S implement(NativeTable<Operation> table) {
    return add(table.iface.implementedBy(table.implementation()));
  }

  /** ODS's {@code Pure}: no memory effect, and always speculatable. */
  public final S pure() {
    return add(Native::graftOpDefinitionAddPure);
  }

  public final S noMemoryEffect() {
    return implement(MemoryEffects.none());
  }

  /**
   * Says that no result or region argument of the op is one of its operands, or points into one.
   * See {@link BufferViewFlow} for what is assumed otherwise.
   */
  public final S noAlias() {
    return implement(BufferViewFlow.none());
  }

  /** The op may be hoisted where {@code condition} holds, if it has no memory effect. */
  public final S speculatableIf(Predicate<Operation> condition) {
    requireNonNull(condition);
    return implement(
        Speculation.model(
            op ->
                condition.test(op)
                    ? Speculation.Answer.SPECULATABLE
                    : Speculation.Answer.NOT_SPECULATABLE));
  }
}
