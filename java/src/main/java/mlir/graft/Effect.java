// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import mlir.graft.internal.*;
import org.jspecify.annotations.Nullable;

/** One memory effect of one op. It is immutable: a method that refines it returns a new one. */
public final class Effect {
  /** What is done. */
  public enum Kind {
    ALLOCATE(GraftEffectAllocate),
    FREE(GraftEffectFree),
    READ(GraftEffectRead),
    WRITE(GraftEffectWrite);

    final int raw;

    Kind(int raw) {
      this.raw = raw;
    }
  }

  private final Kind kind;

  /** A {@link Value}, an operand's index, a symbol's {@link Attribute}, or null. */
  private final @Nullable Object target;

  private final Resource resource;
  private final int stage;
  private final boolean fullRegion;

  private Effect(
      Kind kind, @Nullable Object target, Resource resource, int stage, boolean fullRegion) {
    this.kind = requireNonNull(kind);
    this.target = target;
    this.resource = requireNonNull(resource);
    this.stage = stage;
    this.fullRegion = fullRegion;
  }

  /** An effect on no value in particular, on the default resource, at stage 0. */
  public static Effect of(Kind kind) {
    return new Effect(kind, null, Resource.DEFAULT, 0, false);
  }

  /** On an operand or a result of the op, or an argument of a block in one of its regions. */
  public Effect on(Value value) {
    return withTarget(value);
  }

  /** Names an operand by position, which matters if a value is passed twice. */
  public Effect onOperand(int index) {
    return withTarget(index);
  }

  public Effect onSymbol(Attribute symbol) {
    return withTarget(symbol);
  }

  public Effect inResource(Resource resource) {
    return new Effect(kind, target, resource, stage, fullRegion);
  }

  /** The former name of {@link #inResource}. */
  @Deprecated(since = "0.2")
  public Effect in(Resource resource) {
    return inResource(resource);
  }

  /** An op's effects happen in the order of their stages. */
  public Effect atStage(int stage) {
    return new Effect(kind, target, resource, stage, fullRegion);
  }

  /** Says that the effect covers the whole of its value. */
  public Effect onFullRegion() {
    return new Effect(kind, target, resource, stage, true);
  }

  public Kind kind() {
    return kind;
  }

  /** In the answer to a query, it is also there for an effect made with {@link #onOperand}. */
  public Optional<Value> value() {
    return target instanceof Value value ? Optional.of(value) : Optional.empty();
  }

  public Optional<Attribute> symbol() {
    return target instanceof Attribute symbol ? Optional.of(symbol) : Optional.empty();
  }

  public Resource resource() {
    return resource;
  }

  public int stage() {
    return stage;
  }

  public boolean isOnFullRegion() {
    return fullRegion;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Effect effect
        && kind == effect.kind
        && Objects.equals(target, effect.target)
        && resource.equals(effect.resource)
        && stage == effect.stage
        && fullRegion == effect.fullRegion;
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, target, resource, stage, fullRegion);
  }

  @Override
  public String toString() {
    String on =
        target == null ? "" : target instanceof Integer ? " on operand " + target : " on " + target;
    return kind + on + " in " + resource + " at stage " + stage + (fullRegion ? ", in full" : "");
  }

  static List<Effect> readAll(Scope scope, long list) {
    return Lists.of(graftEffectListGetSize(list), i -> read(scope, graftEffectListGet(list, i)));
  }

  void appendTo(long list, Operation op) {
    long effect = graftEffectListAdd(list, kind.raw);
    if (target instanceof Value value) {
      graftEffectSetValue(effect, value.handleIn(op.scope));
    } else if (target instanceof Integer index) {
      graftEffectSetOperand(effect, index);
    } else if (target instanceof Attribute symbol) {
      graftEffectSetSymbol(effect, symbol.handleFor(op.contextHandle()));
    }
    graftEffectSetResource(effect, resource.raw);
    graftEffectSetStage(effect, stage);
    graftEffectSetOnFullRegion(effect, fullRegion);
  }

  private static Effect read(Scope scope, long effect) {
    long value = graftEffectGetValue(effect);
    return new Effect(
        Enums.decode(Kind.values(), kind -> kind.raw, graftEffectGetKind(effect)),
        value != 0
            ? new Value(scope, value)
            : Attribute.optional(scope, graftEffectGetSymbol(effect)).orElse(null),
        new Resource(graftEffectGetResource(effect)),
        graftEffectGetStage(effect),
        graftEffectIsOnFullRegion(effect));
  }

  private Effect withTarget(Object newTarget) {
    return new Effect(kind, requireNonNull(newTarget), resource, stage, fullRegion);
  }
}
