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
