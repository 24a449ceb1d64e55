// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import mlir.graft.internal.*;

/** The interfaces through which {@code mem2reg} turns memory into values. */
public final class Mem2Reg {
  /** PromotableAllocationOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface ALLOCATION =
      new OpInterface(graftInterfaceGetPromotableAllocation());

  /** PromotableMemOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface ACCESS = new OpInterface(graftInterfaceGetPromotableAccess());

  /** PromotableOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface USER = new OpInterface(graftInterfaceGetPromotableUser());

  /** What an op does to a slot. */
  public enum Access {
    /** It neither reads nor writes the slot. */
    NONE,
    /** It reads the slot. */
    LOAD,
    /** It writes the slot, and so needs {@link AccessModel#stored}. */
    STORE,
    /** It reads and writes the slot, and so needs {@link AccessModel#stored}. */
    LOAD_AND_STORE
  }

  /** The uses by one op that stand in the way of promoting a slot. */
  public static final class Promotion extends View {
    private Promotion(Scope scope, long raw) {
      super(scope, raw, false);
    }

    /**
     * {@return the slot that is being promoted}
     *
     * @throws NoSuchElementException in a {@link UserModel}, which is not told
     * @throws IllegalStateException if the view has ended
     */
    public MemorySlot slot() {
      long slot = graftPromotionGetSlot(handle());
      if (slot == 0) {
        throw new NoSuchElementException("only a load or a store is told of the slot");
      }
      return new MemorySlot(scope, slot);
    }

    /**
     * {@return the positions of the operands that stand in the way, in rising order}
     *
     * @throws IllegalStateException if the view has ended
     */
    public List<Integer> blockingUses() {
      return Lists.of(
          graftPromotionGetNumBlockingUses(handle()),
          i -> (int) graftPromotionGetBlockingUse(raw, i));
    }

    /**
     * {@return the slot's value before the op, or empty until the promotion has been decided}
     *
     * @throws IllegalStateException if the view has ended, or the value has been erased
     */
    public Optional<Value> reachingDefinition() {
      return Value.optional(scope, graftPromotionGetReachingDefinition(handle()))
          .map(Value::asGiven);
    }

    /**
     * Says that the uses of one of the op's results must go too. Call it while removal is being
     * decided.
     *
     * @param result a result of the op; any other value fails the callback
     * @throws IllegalArgumentException if {@code result} belongs to another module or callback
     * @throws IllegalStateException if the view or {@code result} has ended
     */
    public void blockResult(Value result) {
      graftPromotionBlockResult(handle(), result.handleIn(scope));
    }

    /**
     * The former name of {@link #blockResult}.
     *
     * @param result a result of the op
     * @deprecated Use {@link #blockResult}.
     */
    @Deprecated(since = "0.2")
    public void block(Value result) {
      blockResult(result);
    }
  }

  /** Builds what a load gives before any store. Its op is erased again if it stays unused. */
  @FunctionalInterface
  public interface DefaultValue {
    /**
     * Builds what a load gives before any store.
     *
     * @param op the op that allocates the slot
     * @param slot the slot that is being promoted
     * @param builder adds ops where the pass needs them
     * @return a value of the slot's type
     */
    Value build(Operation op, MemorySlot slot, Builder builder);
  }

  /** Hears of a block argument that now carries the slot's value. */
  @FunctionalInterface
  public interface BlockArgumentHandler {
    /**
     * Hears of a block argument that now carries the slot's value.
     *
     * @param op the op that allocates the slot
     * @param slot the slot that is being promoted
     * @param argument the new argument
     * @param builder adds ops where the pass needs them
     */
    void handle(Operation op, MemorySlot slot, Value argument, Builder builder);
  }

  /** Gives the slot's value after the op. */
  @FunctionalInterface
  public interface StoredValue {
    /**
     * Gives the slot's value after a store.
     *
     * @param op the op that stores
     * @param promotion the op's part in the promotion
     * @param builder adds ops where the pass needs them
     * @return a value of the slot's type
     */
    Value build(Operation op, Promotion promotion, Builder builder);
  }

  /** Removes the blocking uses, or has the op erased. */
  @FunctionalInterface
  public interface Removal {
    /**
     * Removes the op's blocking uses. It must not erase the op itself.
     *
     * @param op the op that uses the slot's pointer
     * @param promotion the op's part in the promotion
     * @param rewriter makes the changes
     * @return whether the op is then to be erased
     */
    MemorySlot.Fate remove(Operation op, Promotion promotion, Rewriter rewriter);
  }

  /** PromotableAllocationOpInterface, for an op that allocates slots. */
  public static final class AllocationModel extends OpModel {
    private final GraftPromotableAllocationModel callbacks;

    private AllocationModel(GraftPromotableAllocationModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddPromotableAllocation));
      this.callbacks = callbacks;
    }

    /**
     * Sets what a load gives before any store. By default, {@code ub.poison}.
     *
     * @param callback builds that value
     * @return a new model, with this callback
     */
    public AllocationModel defaultValue(DefaultValue callback) {
      requireNonNull(callback);
      return new AllocationModel(
          callbacks.buildDefaultValue(
              (scope, op, slot, builder, value) ->
                  Answers.write(
                      scope,
                      value,
                      callback.build(
                          new Operation(scope, op),
                          new MemorySlot(scope, slot),
                          Builder.lent(scope, builder, op)))));
    }

    /**
     * Sets what hears of each block argument that now carries the slot's value.
     *
     * @param callback is called once for each such argument
     * @return a new model, with this callback
     */
    public AllocationModel onBlockArgument(BlockArgumentHandler callback) {
      requireNonNull(callback);
      return new AllocationModel(
          callbacks.handleBlockArgument(
              (scope, op, slot, argument, builder) ->
                  callback.handle(
                      new Operation(scope, op),
                      new MemorySlot(scope, slot),
                      new Value(scope, argument),
                      Builder.lent(scope, builder, op))));
    }

    /**
     * Sets what hears that the slot is gone. By default the op is erased.
     *
     * @param callback decides what becomes of the op
     * @return a new model, with this callback
     */
    public AllocationModel onComplete(MemorySlot.Completion callback) {
      return new AllocationModel(callbacks.complete(MemorySlot.completing(callback)::call));
    }
  }

  /** PromotableMemOpInterface, for loads and stores. */
  public static final class AccessModel extends OpModel {
    private final GraftPromotableAccessModel callbacks;

    private AccessModel(GraftPromotableAccessModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddPromotableAccess));
      this.callbacks = callbacks;
    }

    /**
     * Sets what gives the slot's value after the op. An op that stores needs this.
     *
     * @param callback finds or builds that value
     * @return a new model, with this callback
     */
    public AccessModel stored(StoredValue callback) {
      requireNonNull(callback);
      return new AccessModel(
          callbacks.getStored(
              (scope, op, promotion, builder, value) ->
                  Answers.write(
                      scope,
                      value,
                      callback.build(
                          new Operation(scope, op),
                          new Promotion(scope, promotion),
                          Builder.lent(scope, builder, op)))));
    }

    /**
     * Sets what removes the op's blocking uses. By default the op is erased, and the one result of
     * a load is the reaching definition.
     *
     * @param callback runs once the promotion has been decided
     * @return a new model, with this callback
     */
    public AccessModel removeUses(Removal callback) {
      return new AccessModel(callbacks.removeUses(removing(callback)::call));
    }
  }

  /**
   * PromotableOpInterface, for other users of a pointer, such as casts and lifetime markers. By
   * default the op can always be erased, with all the users of its results.
   */
  public static final class UserModel extends OpModel {
    private final GraftPromotableUserModel callbacks;

    private UserModel(GraftPromotableUserModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddPromotableUser));
      this.callbacks = callbacks;
    }

    /**
     * Says when the op can do without its blocking uses. By default it always can, and the uses of
     * all its results go too.
     *
     * @param condition decides, and names with {@link Promotion#blockResult} the results whose uses
     *     must go
     * @return a new model, with this callback
     */
    public UserModel removableIf(BiPredicate<Operation, Promotion> condition) {
      return new UserModel(callbacks.canRemoveUses(deciding(condition)::call));
    }

    /**
     * Sets what removes the op's blocking uses. By default the op is erased.
     *
     * @param callback runs once the promotion has been decided
     * @return a new model, with this callback
     */
    public UserModel removeUses(Removal callback) {
      return new UserModel(callbacks.removeUses(removing(callback)::call));
    }
  }

  private Mem2Reg() {}

  /**
   * {@return the model of an op that allocates slots}
   *
   * @param slots lists those of an op that may be promoted
   */
  public static AllocationModel allocation(
      Function<Operation, List<MemorySlot.Description>> slots) {
    return new AllocationModel(
        new GraftPromotableAllocationModel().getSlots(MemorySlot.listing(slots)::call));
  }

  /**
   * {@return the model of an op that loads or stores}
   *
   * @param access says what an op does to a slot
   * @param removable says whether the op can do without its blocking uses
   */
  public static AccessModel access(
      BiFunction<Operation, MemorySlot, Access> access,
      BiPredicate<Operation, Promotion> removable) {
    requireNonNull(access);
    return new AccessModel(
        new GraftPromotableAccessModel()
            .getAccess(
                (scope, op, slot, loads, stores) -> {
                  Access answer =
                      Answers.given(
                          access.apply(new Operation(scope, op), new MemorySlot(scope, slot)));
                  writeBool(loads, answer == Access.LOAD || answer == Access.LOAD_AND_STORE);
                  writeBool(stores, answer == Access.STORE || answer == Access.LOAD_AND_STORE);
                })
            .canRemoveUses(deciding(removable)::call));
  }

  /** {@return the model of another user of a pointer, with all the defaults} */
  public static UserModel user() {
    return new UserModel(new GraftPromotableUserModel());
  }

  private static Upcalls.Of3 deciding(BiPredicate<Operation, Promotion> condition) {
    requireNonNull(condition);
    return (scope, op, promotion, answer) ->
        writeBool(
            answer, condition.test(new Operation(scope, op), new Promotion(scope, promotion)));
  }

  private static Upcalls.Of4 removing(Removal callback) {
    requireNonNull(callback);
    return (scope, op, promotion, rewriter, erase) ->
        MemorySlot.write(
            erase,
            callback.remove(
                new Operation(scope, op),
                new Promotion(scope, promotion),
                Rewriter.lent(scope, rewriter)));
  }
}
