// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.BiPredicate;
import java.util.function.Function;
import mlir.graft.internal.*;

/** The interfaces through which {@code sroa} splits a slot into its elements. */
public final class Sroa {
  public static final OpInterface ALLOCATION =
      new OpInterface(graftInterfaceGetDestructurableAllocation());
  public static final OpInterface ACCESSOR =
      new OpInterface(graftInterfaceGetDestructurableAccessor());
  public static final OpInterface SAFE_ACCESS = new OpInterface(graftInterfaceGetSafeAccess());

  /** A slot that is being split, as one of its users sees it. */
  public static final class Split extends View {
    private Split(Scope scope, long raw) {
      super(scope, raw, false);
    }

    public MemorySlot slot() {
      return new MemorySlot(scope, graftDestructuringGetSlot(handle()));
    }

    /** While rewiring is being decided: says that the op uses this element. */
    public void useElement(Attribute key) {
      graftDestructuringUseElement(handle(), key.handleFor(contextHandle()));
    }

    /**
     * Says that {@code pointer}, a result of the op, must be used only within a value of {@code
     * type}.
     */
    public void requireSafeUse(Value pointer, Type type) {
      graftDestructuringRequireSafeUse(
          handle(), pointer.handleIn(scope), type.handleFor(contextHandle()));
    }

    /** While rewiring: the pointer to an element that is in use. */
    public Value elementPointer(Attribute key) {
      return Value.optional(
              scope, graftDestructuringGetElementPointer(handle(), key.handleFor(contextHandle())))
          .orElseThrow(() -> new NoSuchElementException("the element " + key + " has no pointer"))
          .asGiven();
    }

    private long contextHandle() {
      return slot().type().contextHandle();
    }
  }

  /** Allocates one element that is in use. {@code builder} points after the op. */
  @FunctionalInterface
  public interface ElementAllocation {
    Value build(Operation op, MemorySlot slot, Attribute key, Builder builder);
  }

  /** Makes the op, or the users of its results, use the elements' pointers. */
  @FunctionalInterface
  public interface Rewiring {
    MemorySlot.Fate rewire(Operation op, Split split, Rewriter rewriter);
  }

  /** DestructurableAllocationOpInterface. */
  public static final class AllocationModel extends OpModel {
    private final GraftDestructurableAllocationModel callbacks;

    private AllocationModel(GraftDestructurableAllocationModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddDestructurableAllocation));
      this.callbacks = callbacks;
    }

    /** By default the op is erased. */
    public AllocationModel onComplete(MemorySlot.Completion callback) {
      return new AllocationModel(callbacks.complete(MemorySlot.completing(callback)::call));
    }
  }

  private Sroa() {}

  /** A slot without elements gets those of its {@link #destructurable} type, or is left whole. */
  public static AllocationModel allocation(
      Function<Operation, List<MemorySlot.Description>> slots, ElementAllocation element) {
    requireNonNull(element);
    return new AllocationModel(
        new GraftDestructurableAllocationModel()
            .getSlots(MemorySlot.listing(slots)::call)
            .buildElement(
                (scope, op, slot, key, builder, pointer) ->
                    Answers.write(
                        scope,
                        pointer,
                        element.build(
                            new Operation(scope, op),
                            new MemorySlot(scope, slot),
                            new Attribute(scope, key),
                            Builder.lent(scope, builder, op)))));
  }

  /** DestructurableAccessorOpInterface. */
  public static OpModel accessor(BiPredicate<Operation, Split> canRewire, Rewiring rewiring) {
    requireNonNull(rewiring);
    return OpModel.of(
        Native::graftOpDefinitionAddDestructurableAccessor,
        new GraftDestructurableAccessorModel()
            .canRewire(deciding(canRewire)::call)
            .rewire(
                (scope, op, split, rewriter, erase) ->
                    MemorySlot.write(
                        erase,
                        rewiring.rewire(
                            new Operation(scope, op),
                            new Split(scope, split),
                            Rewriter.lent(scope, rewriter)))));
  }

  /** SafeMemorySlotAccessOpInterface: whether the op stays within the slot. */
  public static OpModel safeAccess(BiPredicate<Operation, Split> isSafe) {
    return OpModel.of(
        Native::graftOpDefinitionAddSafeAccess,
        new GraftSafeAccessModel().isSafe(deciding(isSafe)::call));
  }

  /** DestructurableTypeInterface. A type without elements cannot be split. */
  public static TypeModel destructurable(Function<Type, Map<Attribute, Type>> elements) {
    requireNonNull(elements);
    GraftDestructurableTypeModel callbacks =
        new GraftDestructurableTypeModel()
            .getElements(
                (scope, slot) -> {
                  Type type = new MemorySlot(scope, slot).type();
                  MemorySlot.writeElements(type.contextHandle(), slot, elements.apply(type));
                });
    return new TypeModel(callbacks.addedBy(Native::graftKindDefinitionAddDestructurableType));
  }

  /** The former name of {@link #destructurable}. */
  @Deprecated(since = "0.2")
  public static TypeModel type(Function<Type, Map<Attribute, Type>> elements) {
    return destructurable(elements);
  }

  private static Upcalls.Of3 deciding(BiPredicate<Operation, Split> condition) {
    requireNonNull(condition);
    return (scope, op, split, answer) ->
        writeBool(answer, condition.test(new Operation(scope, op), new Split(scope, split)));
  }
}
