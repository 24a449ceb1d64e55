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
  /** DestructurableAllocationOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface ALLOCATION =
      new OpInterface(graftInterfaceGetDestructurableAllocation());

  /** DestructurableAccessorOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface ACCESSOR =
      new OpInterface(graftInterfaceGetDestructurableAccessor());

  /** SafeMemorySlotAccessOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface SAFE_ACCESS = new OpInterface(graftInterfaceGetSafeAccess());

  /** A slot that is being split, as one of its users sees it. */
  public static final class Split extends View {
    private Split(Scope scope, long raw) {
      super(scope, raw, false);
    }

    /**
     * {@return the slot that is being split}
     *
     * @throws IllegalStateException if the view has ended
     */
    public MemorySlot slot() {
      return new MemorySlot(scope, graftDestructuringGetSlot(handle()));
    }

    /**
     * While rewiring is being decided: says that the op uses this element. One that the slot lacks
     * fails the callback.
     *
     * @param key names an element of the slot
     * @throws IllegalArgumentException if the key belongs to another context
     * @throws IllegalStateException if the view or {@code key} has ended
     */
    public void useElement(Attribute key) {
      graftDestructuringUseElement(handle(), key.handleFor(contextHandle()));
    }

    /**
     * Says that {@code pointer}, a result of the op, must be used only within a value of {@code
     * type}.
     *
     * @param pointer a result of the op; any other value fails the callback
     * @param type what the pointer points to
     * @throws IllegalArgumentException if {@code pointer} belongs to another callback, or {@code
     *     type} to another context
     * @throws IllegalStateException if the view or an argument has ended
     */
    public void requireSafeUse(Value pointer, Type type) {
      graftDestructuringRequireSafeUse(
          handle(), pointer.handleIn(scope), type.handleFor(contextHandle()));
    }

    /**
     * {@return the pointer to an element that is in use, while rewiring}
     *
     * @param key names an element of the slot
     * @throws IllegalArgumentException if the key belongs to another context
     * @throws NoSuchElementException if the element is not in use, or if the op is not being
     *     rewired
     * @throws IllegalStateException if the view or {@code key} has ended, or if the pointer has
     *     been erased
     */
    public Value elementPointer(Attribute key) {
      return Value.optional(
              scope, graftDestructuringGetElementPointer(handle(), key.handleFor(contextHandle())))
          .orElseThrow(
              () -> new NoSuchElementException("the element " + key.brief() + " has no pointer"))
          .asGiven();
    }

    private long contextHandle() {
      return slot().type().contextHandle();
    }
  }

  /** Allocates one element that is in use. {@code builder} points after the op. */
  @FunctionalInterface
  public interface ElementAllocation {
    /**
     * Builds the allocation of one element.
     *
     * @param op the allocation of the whole slot
     * @param slot the slot that is being split
     * @param key names the element
     * @param builder points after the op and the elements before this one
     * @return the pointer to the element
     */
    Value build(Operation op, MemorySlot slot, Attribute key, Builder builder);
  }

  /** Makes the op, or the users of its results, use the elements' pointers. */
  @FunctionalInterface
  public interface Rewiring {
    /**
     * Moves the accesses of one user from the slot to its elements. It must not erase the op
     * itself.
     *
     * @param op a user of the slot
     * @param split gives the pointer to each element that is in use
     * @param rewriter makes the changes
     * @return whether the pass is to erase the op
     */
    MemorySlot.Fate rewire(Operation op, Split split, Rewriter rewriter);
  }

  /** DestructurableAllocationOpInterface. */
  public static final class AllocationModel extends OpModel {
    private final GraftDestructurableAllocationModel callbacks;

    private AllocationModel(GraftDestructurableAllocationModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddDestructurableAllocation));
      this.callbacks = callbacks;
    }

    /**
     * Says what happens to the op once its slot is gone. By default the op is erased.
     *
     * @param callback hears of the slot, and gives the op's fate
     * @return a new model with that callback
     */
    public AllocationModel onComplete(MemorySlot.Completion callback) {
      return new AllocationModel(callbacks.complete(MemorySlot.completing(callback)::call));
    }
  }

  private Sroa() {}

  /**
   * {@return the model of an op that allocates slots which can be split} A slot without elements
   * gets those of its {@link #destructurable} type, or is left whole.
   *
   * @param slots gives the slots that the op allocates
   * @param element allocates one element of a slot
   */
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

  /**
   * {@return the model of an op that uses elements of a slot: DestructurableAccessorOpInterface}
   *
   * @param canRewire says whether the op can use the elements in place of the slot, and names them
   *     with {@link Split#useElement}
   * @param rewiring makes it use them
   */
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

  /**
   * {@return a model of SafeMemorySlotAccessOpInterface}
   *
   * @param isSafe says whether the op stays within the slot
   */
  public static OpModel safeAccess(BiPredicate<Operation, Split> isSafe) {
    return OpModel.of(
        Native::graftOpDefinitionAddSafeAccess,
        new GraftSafeAccessModel().isSafe(deciding(isSafe)::call));
  }

  /**
   * {@return the model of a type whose slots can be split: DestructurableTypeInterface}
   *
   * @param elements gives the type of each element by its key; a type without elements cannot be
   *     split
   */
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

  /**
   * The former name of {@link #destructurable}.
   *
   * @param elements gives the type of each element by its key; a type without elements cannot be
   *     split
   * @return a model of DestructurableTypeInterface
   * @deprecated Use {@link #destructurable}.
   */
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
