// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import mlir.graft.internal.*;

/**
 * A pointer and the type of what it points to, which {@link Mem2Reg} promotes and {@link Sroa}
 * splits.
 */
public final class MemorySlot extends View {
  /**
   * A slot that an op allocates.
   *
   * @param pointer a result of the op, or an entry argument of one of its regions
   * @param type the type of what it points to
   * @param elements the types of the parts for {@link Sroa}, by any keys that the allocation and
   *     its accessors agree on
   */
  public record Description(Value pointer, Type type, Map<Attribute, Type> elements) {
    /**
     * Describes a slot that has no elements.
     *
     * @param pointer a result of the op, or an entry argument of one of its regions
     * @param type the type of what it points to
     */
    public Description(Value pointer, Type type) {
      this(pointer, type, Map.of());
    }
  }

  /** What becomes of an op once it has no more to do with a slot. No callback erases its own op. */
  public enum Fate {
    /** The op is erased after the callback. */
    ERASE,
    /** The op stays. */
    KEEP
  }

  /**
   * Hears that the slot is gone. The op is erased only if it is then unused. An op with other slots
   * may build an allocation for those alone, and move their uses to it. The pass goes on with that
   * replacement.
   */
  @FunctionalInterface
  public interface Completion {
    /**
     * Hears that a slot is gone. It must not erase the op itself.
     *
     * @param op the op that allocated the slot
     * @param slot the slot that has been promoted or split
     * @param rewriter makes any other changes
     * @return whether the op is to be erased, if it is then unused
     */
    Fate complete(Operation op, MemorySlot slot, Rewriter rewriter);
  }

  MemorySlot(Scope scope, long raw) {
    super(scope, raw, false);
  }

  /**
   * {@return the value that points to the slot}
   *
   * @throws IllegalStateException if the view has ended, or the pointer has been erased
   */
  public Value pointer() {

    return new Value(scope, graftMemorySlotGetPointer(handle())).asGiven();
  }

  /**
   * {@return the type of what the slot holds}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Type type() {
    return new Type(scope, graftMemorySlotGetType(handle()));
  }

  /**
   * {@return the type of one of the slot's elements, or empty if it has none of this key}
   *
   * @param key one of the keys of {@link Description#elements}
   * @throws IllegalArgumentException if {@code key} belongs to another context
   * @throws IllegalStateException if the view or {@code key} has ended
   */
  public Optional<Type> elementType(Attribute key) {
    return Type.optional(
        scope, graftMemorySlotGetElementType(handle(), key.handleFor(type().contextHandle())));
  }

  /** For a field that lists an op's slots. */
  static Upcalls.Of2 listing(Function<Operation, List<Description>> slots) {
    requireNonNull(slots);
    return (scope, op, sink) -> {
      long context = mlirOperationGetContext(op);
      for (Description slot : Answers.given(slots.apply(new Operation(scope, op)))) {
        writeElements(
            context,
            graftMemorySlotsAdd(
                sink,
                Answers.given(slot).pointer().handleIn(scope),
                slot.type().handleFor(context)),
            slot.elements());
      }
    };
  }

  static Upcalls.Of4 completing(Completion callback) {
    requireNonNull(callback);
    return (scope, op, slot, rewriter, erase) ->
        write(
            erase,
            callback.complete(
                new Operation(scope, op),
                new MemorySlot(scope, slot),
                Rewriter.lent(scope, rewriter)));
  }

  static void writeElements(long context, long slot, Map<Attribute, Type> elements) {
    Answers.given(elements)
        .forEach(
            (key, type) ->
                graftMemorySlotAddElement(slot, key.handleFor(context), type.handleFor(context)));
  }

  static void write(long erase, Fate fate) {
    writeBool(erase, Answers.given(fate) == Fate.ERASE);
  }
}
