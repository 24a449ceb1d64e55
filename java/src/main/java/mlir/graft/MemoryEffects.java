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
 * effects, and the effects of several add up. An op that has only effects from {@code always} also
 * has those of the ops in its regions.
 */
public final class MemoryEffects {
  /** MemoryEffectOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetMemoryEffects());

  private MemoryEffects() {}

  /** {@return the model of an op that has no effect: {@code NoMemoryEffect}} */
  public static OpModel none() {
    return OpModel.of(Native::graftOpDefinitionAddNoMemoryEffect);
  }

  /**
   * {@return the model of an op that has the effects of the ops in its regions: {@code
   * RecursiveMemoryEffects}}
   */
  public static OpModel recursive() {
    return OpModel.of(Native::graftOpDefinitionAddRecursiveMemoryEffects);
  }

  /**
   * Declares an effect that every instance has on the default resource, and on no value in
   * particular. It needs no callback.
   *
   * @param kind what the op does
   * @return the model, for {@link OpModels#implement(OpModel)}
   */
  public static OpModel always(Effect.Kind kind) {
    return always(kind, Resource.DEFAULT);
  }

  /**
   * Declares an effect that every instance has on a resource, and on no value in particular. It
   * needs no callback.
   *
   * @param kind what the op does
   * @param resource what the effect acts on
   * @return the model, for {@link OpModels#implement(OpModel)}
   */
  public static OpModel always(Effect.Kind kind, Resource resource) {
    return always(kind, "", resource);
  }

  /**
   * Declares an effect that every instance has on an operand, a result or a symbol attribute, in
   * the default resource. An extension cannot name a target.
   *
   * @param kind what the op does
   * @param target the declared name, or empty for no value in particular
   * @return the model, for {@link OpModels#implement(OpModel)}
   */
  public static OpModel always(Effect.Kind kind, String target) {
    return always(kind, target, Resource.DEFAULT);
  }

  /**
   * Declares an effect that every instance has on an operand, a result or a symbol attribute, in a
   * given resource. An extension cannot name a target.
   *
   * @param kind what the op does
   * @param target the declared name, or empty for no value in particular
   * @param resource what the effect acts on
   * @return the model, for {@link OpModels#implement(OpModel)}
   */
  public static OpModel always(Effect.Kind kind, String target, Resource resource) {
    requireNonNull(kind);
    requireNonNull(target);
    requireNonNull(resource);
    return OpModel.of(op -> graftOpDefinitionAddEffect(op, kind.raw, target, resource.raw));
  }

  /**
   * Declares effects that depend on the instance.
   *
   * @param effects gives those of an op; an empty list says that it has none
   * @return the model, for {@link OpModels#implement(OpModel)}
   */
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

  /**
   * {@return the op's own effects}
   *
   * @param op an op with the interface
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     the op does not verify, or {@code CALLBACK_FAILED} if a model gives a wrong answer
   * @throws IllegalStateException if {@code op} has ended
   */
  public static List<Effect> of(Operation op) {
    try (Owned list = newList()) {
      op.call(raw -> graftOperationGetEffects(raw, list.raw()));
      return Effect.readAll(op.scope, list.raw());
    }
  }

  /**
   * {@return the op's effects, or empty if some are unknown} They include those of nested ops,
   * where the op has recursive effects.
   *
   * @param op any op
   * @throws MlirException {@code INVALID_IR} if the op does not verify, or {@code CALLBACK_FAILED}
   *     if a model gives a wrong answer
   * @throws IllegalStateException if {@code op} has ended
   */
  public static Optional<List<Effect>> recursivelyOf(Operation op) {
    try (Owned list = newList()) {
      long known =
          op.ask((raw, answer) -> graftOperationGetEffectsRecursively(raw, list.raw(), answer));
      return known != 0 ? Optional.of(Effect.readAll(op.scope, list.raw())) : Optional.empty();
    }
  }

  /**
   * {@return whether the op is known to have no memory effect} This is the answer that passes use.
   *
   * @param op any op
   * @throws MlirException {@code INVALID_IR} if the op does not verify, or {@code CALLBACK_FAILED}
   *     if a model gives a wrong answer
   * @throws IllegalStateException if {@code op} has ended
   */
  public static boolean isMemoryEffectFree(Operation op) {
    return op.ask(Native::graftOperationIsMemoryEffectFree) != 0;
  }

  /**
   * The former name of {@link #isMemoryEffectFree}.
   *
   * @param op any op
   * @return whether it has no memory effect
   * @deprecated Use {@link #isMemoryEffectFree}.
   */
  @Deprecated(since = "0.2")
  public static boolean isEffectFree(Operation op) {
    return isMemoryEffectFree(op);
  }

  /**
   * {@return whether passes would erase the op if nothing used its results}
   *
   * @param op any op
   * @throws MlirException {@code INVALID_IR} if the op does not verify, or {@code CALLBACK_FAILED}
   *     if a model gives a wrong answer
   * @throws IllegalStateException if {@code op} has ended
   */
  public static boolean wouldBeTriviallyDead(Operation op) {
    return op.ask(Native::graftOperationWouldBeTriviallyDead) != 0;
  }

  private static Owned newList() {
    return new Owned(graftEffectListCreate(), Native::graftEffectListDestroy);
  }
}
