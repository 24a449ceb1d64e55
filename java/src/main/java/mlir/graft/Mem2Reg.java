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
  public static final OpInterface ALLOCATION =
      new OpInterface(graftInterfaceGetPromotableAllocation());
  public static final OpInterface ACCESS = new OpInterface(graftInterfaceGetPromotableAccess());
  public static final OpInterface USER = new OpInterface(graftInterfaceGetPromotableUser());

  /** What an op does to a slot. */
  public enum Access {
    NONE,
    LOAD,
    STORE,
    LOAD_AND_STORE
  }

  /** The uses by one op that stand in the way of promoting a slot. */
  public static final class Promotion extends View {
    private Promotion(Scope scope, long raw) {
      super(scope, raw, false);
    }

    /** Throws in a {@link UserModel}, which is not told. */
    public MemorySlot slot() {
      long slot = graftPromotionGetSlot(handle());
      if (slot == 0) {
        throw new NoSuchElementException("only a load or a store is told of the slot");
      }
      return new MemorySlot(scope, slot);
    }

    /** The positions of the operands, in rising order. */
    public List<Integer> blockingUses() {
      return Lists.of(
          graftPromotionGetNumBlockingUses(handle()),
          i -> (int) graftPromotionGetBlockingUse(raw, i));
    }

    /** The slot's value before the op. Empty until the promotion has been decided. */
    public Optional<Value> reachingDefinition() {
      return Value.optional(scope, graftPromotionGetReachingDefinition(handle()))
          .map(Value::asGiven);
    }

    /**
     * While removal is being decided: says that the uses of one of the op's results must go too.
     */
    public void blockResult(Value result) {
      graftPromotionBlockResult(handle(), result.handleIn(scope));
    }

    /** The former name of {@link #blockResult}. */
    @Deprecated(since = "0.2")
    public void block(Value result) {
      blockResult(result);
    }
  }

  /** Builds what a load gives before any store. Its op is erased again if it stays unused. */
  @FunctionalInterface
  public interface DefaultValue {
    Value build(Operation op, MemorySlot slot, Builder builder);
  }

  /** Hears of a block argument that now carries the slot's value. */
  @FunctionalInterface
  public interface BlockArgumentHandler {
    void handle(Operation op, MemorySlot slot, Value argument, Builder builder);
  }

  /** Gives the slot's value after the op. */
  @FunctionalInterface
  public interface StoredValue {
    Value build(Operation op, Promotion promotion, Builder builder);
  }

  /** Removes the blocking uses, or has the op erased. */
  @FunctionalInterface
  public interface Removal {
    MemorySlot.Fate remove(Operation op, Promotion promotion, Rewriter rewriter);
  }

  /** PromotableAllocationOpInterface. */
  public static final class AllocationModel extends OpModel {
    private final GraftPromotableAllocationModel callbacks;

    private AllocationModel(GraftPromotableAllocationModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddPromotableAllocation));
      this.callbacks = callbacks;
    }

    /** By default, {@code ub.poison}. */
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

    /** By default the op is erased. */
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

    /** An op that stores needs this. */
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

    /** By default the op is erased, and the one result of a load is the reaching definition. */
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

    public UserModel removableIf(BiPredicate<Operation, Promotion> condition) {
      return new UserModel(callbacks.canRemoveUses(deciding(condition)::call));
    }

    public UserModel removeUses(Removal callback) {
      return new UserModel(callbacks.removeUses(removing(callback)::call));
    }
  }

  private Mem2Reg() {}

  public static AllocationModel allocation(
      Function<Operation, List<MemorySlot.Description>> slots) {
    return new AllocationModel(
        new GraftPromotableAllocationModel().getSlots(MemorySlot.listing(slots)::call));
  }

  /** {@code removable} says whether the op can do without its blocking uses. */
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

  /** A model with all the defaults. */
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
