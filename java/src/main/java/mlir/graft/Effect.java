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
    /** Memory is allocated. */
    ALLOCATE(GraftEffectAllocate),
    /** Memory is freed. */
    FREE(GraftEffectFree),
    /** Memory is read. */
    READ(GraftEffectRead),
    /** Memory is written. */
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

  /**
   * {@return an effect on no value in particular, on the default resource, at stage 0}
   *
   * @param kind what is done
   */
  public static Effect of(Kind kind) {
    return new Effect(kind, null, Resource.DEFAULT, 0, false);
  }

  /**
   * {@return this effect on a value}
   *
   * @param value an operand or a result of the op, or an argument of a block in one of its regions;
   *     any other fails the callback
   */
  public Effect on(Value value) {
    return withTarget(value);
  }

  /**
   * {@return this effect on an operand that is named by position} That matters if a value is passed
   * twice.
   *
   * @param index counts all the operands, from 0
   */
  public Effect onOperand(int index) {
    return withTarget(index);
  }

  /**
   * {@return this effect on a symbol}
   *
   * @param symbol a symbol reference
   */
  public Effect onSymbol(Attribute symbol) {
    return withTarget(symbol);
  }

  /**
   * {@return this effect in another resource}
   *
   * @param resource what it acts on
   */
  public Effect inResource(Resource resource) {
    return new Effect(kind, target, resource, stage, fullRegion);
  }

  /**
   * The former name of {@link #inResource}.
   *
   * @param resource what it acts on
   * @return this effect in another resource
   * @deprecated Use {@link #inResource}.
   */
  @Deprecated(since = "0.2")
  public Effect in(Resource resource) {
    return inResource(resource);
  }

  /**
   * {@return this effect at another stage}
   *
   * @param stage its rank; an op's effects happen in the order of their stages
   */
  public Effect atStage(int stage) {
    return new Effect(kind, target, resource, stage, fullRegion);
  }

  /** {@return this effect, as one that covers the whole of its value} */
  public Effect onFullRegion() {
    return new Effect(kind, target, resource, stage, true);
  }

  /** {@return what is done} */
  public Kind kind() {
    return kind;
  }

  /**
   * {@return the value that the effect is on, if any} For an effect made with {@link #onOperand},
   * it is there only in the answer to a query.
   */
  public Optional<Value> value() {
    return target instanceof Value value ? Optional.of(value) : Optional.empty();
  }

  /** {@return the reference to the symbol that the effect is on, if any} */
  public Optional<Attribute> symbol() {
    return target instanceof Attribute symbol ? Optional.of(symbol) : Optional.empty();
  }

  /** {@return the resource that the effect acts on} */
  public Resource resource() {
    return resource;
  }

  /** {@return the stage, by which an op's effects are ordered} */
  public int stage() {
    return stage;
  }

  /** {@return whether the effect covers the whole of its value} */
  public boolean isOnFullRegion() {
    return fullRegion;
  }

  @Override
  @SuppressWarnings("exports")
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
