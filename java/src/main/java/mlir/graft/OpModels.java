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

  /**
   * Gives the op one of MLIR's interfaces.
   *
   * @param model from the class of that interface, such as {@link MemoryEffects}
   * @return this definition or extension
   */
  public final S implement(OpModel model) {
    return add(model.addTo);
  }

  /**
   * Gives the op an interface of your own, whose methods are those of {@code object}.
   *
   * @param <T> the Java interface
   * @param iface an interface that a dialect declares
   * @param object serves all instances of the op, on all threads
   * @return this definition or extension
   */
  public final <T> S implement(UserInterface<Operation, T> iface, T object) {
    return add(iface.implementedBy(iface.holding(object)));
  }

  /**
   * Gives the op a trait, or an interface of C with all its default methods.
   *
   * @param iface a trait or an interface that a dialect declares
   * @return this definition or extension
   */
  public final S implement(Interface<Operation> iface) {
    return add(iface.implementedBy(Implementation.DEFAULTS));
  }

  /**
   * Gives the op an interface of C, with methods in Java.
   *
   * @param table the interface and its methods
   * @return this definition or extension
   */
  public final S implement(NativeTable<Operation> table) {
    return add(table.iface.implementedBy(table.implementation()));
  }

  /**
   * Says that the op has no memory effect, and is always speculatable: ODS's {@code Pure}.
   *
   * @return this definition or extension
   */
  public final S pure() {
    return add(Native::graftOpDefinitionAddPure);
  }

  /**
   * Says that the op has no memory effect: ODS's {@code NoMemoryEffect}.
   *
   * @return this definition or extension
   */
  public final S noMemoryEffect() {
    return implement(MemoryEffects.none());
  }

  /**
   * Says that no result or region argument of the op is one of its operands, or points into one.
   * See {@link BufferViewFlow} for what is assumed otherwise.
   *
   * @return this definition or extension
   */
  public final S noAlias() {
    return implement(BufferViewFlow.none());
  }

  /**
   * Lets the op be hoisted where a condition holds, if it has no memory effect.
   *
   * @param condition says whether an instance is safe to run where it otherwise would not
   * @return this definition or extension
   */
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
