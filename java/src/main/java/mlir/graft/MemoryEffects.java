// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import mlir.graft.internal.*;

/**
 * MemoryEffectOpInterface and RecursiveMemoryEffects. An op with none of these models has unknown
 * effects, and the effects of several add up.
 */
public final class MemoryEffects {
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetMemoryEffects());

  private MemoryEffects() {}

  /** {@code NoMemoryEffect}. */
  public static OpModel none() {
    return OpModel.of(Native::graftOpDefinitionAddNoMemoryEffect);
  }

  /** {@code RecursiveMemoryEffects}: the op has the effects of the ops in its regions. */
  public static OpModel recursive() {
    return OpModel.of(Native::graftOpDefinitionAddRecursiveMemoryEffects);
  }

  /** An effect that every instance has, on no value in particular. It needs no callback. */
  public static OpModel always(Effect.Kind kind) {
    return always(kind, Resource.DEFAULT);
  }

  public static OpModel always(Effect.Kind kind, Resource resource) {
    return always(kind, "", resource);
  }

  /**
   * An effect that every instance has on the operand, result or symbol attribute of this name. Not
   * for an extension.
   */
  public static OpModel always(Effect.Kind kind, String target) {
    return always(kind, target, Resource.DEFAULT);
  }

  public static OpModel always(Effect.Kind kind, String target, Resource resource) {
    requireNonNull(kind);
    requireNonNull(target);
    requireNonNull(resource);
    return OpModel.of(op -> graftOpDefinitionAddEffect(op, kind.raw, target, resource.raw));
  }

  /** Effects that depend on the instance. An empty list says that it has none. */
  public static OpModel model(Function<Operation, List<Effect>> effects) {
    requireNonNull(effects);
    return OpModel.of(
        Native::graftOpDefinitionAddMemoryEffects,
        new GraftMemoryEffectsModel()
            .getEffects(
                (scope, raw, list) -> {
                  Operation op = new Operation(scope, raw);
                  for (Effect effect : Answers.given(effects.apply(op))) {
                    Answers.given(effect).appendTo(list, op);
                  }
                }));
  }

  /** The op's own effects. Throws if it lacks the interface. */
  public static List<Effect> of(Operation op) {
    try (Owned list = newList()) {
      op.call(raw -> graftOperationGetEffects(raw, list.raw()));
      return Effect.readAll(op.scope, list.raw());
    }
  }

  /** With those of nested ops, where the op has recursive effects. Empty if some are unknown. */
  public static Optional<List<Effect>> recursivelyOf(Operation op) {
    try (Owned list = newList()) {
      long known =
          op.ask((raw, answer) -> graftOperationGetEffectsRecursively(raw, list.raw(), answer));
      return known != 0 ? Optional.of(Effect.readAll(op.scope, list.raw())) : Optional.empty();
    }
  }

  /** The answer that passes use, for any op. */
  public static boolean isMemoryEffectFree(Operation op) {
    return op.ask(Native::graftOperationIsMemoryEffectFree) != 0;
  }

  /** The former name of {@link #isMemoryEffectFree}. */
  @Deprecated(since = "0.2")
  public static boolean isEffectFree(Operation op) {
    return isMemoryEffectFree(op);
  }

  /** Whether passes would erase the op if nothing used its results. */
  public static boolean wouldBeTriviallyDead(Operation op) {
    return op.ask(Native::graftOperationWouldBeTriviallyDead) != 0;
  }

  private static Owned newList() {
    return new Owned(graftEffectListCreate(), Native::graftEffectListDestroy);
  }
}
