// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import mlir.graft.internal.*;
import org.jspecify.annotations.Nullable;

/**
 * Changes the IR in one op: a module, the op of a {@link Pass}, or the op that patterns are applied
 * in. A refused change changes nothing. Whatever changes is verified before passes or queries see
 * it.
 */
public final class Rewriter {
  final Scope scope;
  private final long raw;

  /**
   * Most patterns decline, so this waits for the first change. It gives 0 for a transform op, whose
   * payload may be anywhere.
   */
  private @Nullable LongSupplier findRoot;

  private long root;

  /** An op that MLIR needs once the callback returns, or 0. */
  private final long kept;

  /** Whether nothing of MLIR's holds on to the ops in the root. */
  private final boolean owning;

  private Rewriter(Scope scope, long raw, LongSupplier findRoot, long kept, boolean owning) {
    this.scope = scope;
    this.raw = raw;
    this.findRoot = findRoot;
    this.kept = kept;
    this.owning = owning;
  }

  static Rewriter owning(Scope scope, long raw, long root) {
    scope.setRoot(root);
    return new Rewriter(scope, raw, () -> root, 0, true);
  }

  static Rewriter ofPattern(Scope scope, long raw, LongSupplier root) {
    return new Rewriter(scope, raw, root, 0, false);
  }

  static Rewriter ofInterface(Scope scope, long raw, long op) {
    return new Rewriter(scope, raw, () -> isolatedAround(op), op, false);
  }

  static Rewriter ofTransform(Scope scope, long raw, long op) {
    return new Rewriter(scope, raw, () -> 0, op, false);
  }

  /** The root where the driver's is not known: other threads may be at work beyond it. */
  static long isolatedAround(long op) {
    long root = op;
    for (long parent = mlirOperationGetParentOperation(op);
        parent != 0;
        parent = mlirOperationGetParentOperation(root)) {
      root = parent;
      if (graftOperationHasTrait(root, GraftTraitIsolatedFromAbove)) {
        break;
      }
    }
    return root;
  }

  /** Builds right before {@code op}, with its location. */
  public Builder before(Operation op) {
    return builder(op, blockOf(op), op);
  }

  /** Builds before what now follows {@code op}. */
  public Builder after(Operation op) {
    Block block = blockOf(op);
    return builder(
        op, block, Operation.optional(scope, mlirOperationGetNextInBlock(op.raw)).orElse(null));
  }

  /** Builds before what now starts the block. */
  public Builder atStart(Block block) {
    Operation parent = within(block.parent());
    return builder(
        parent,
        block,
        Operation.optional(scope, mlirBlockGetFirstOperation(block.raw)).orElse(null));
  }

  public Builder atEnd(Block block) {
    return builder(within(block.parent()), block, null);
  }

  /** Appends an empty block to a region. */
  public Block appendBlock(Region region, List<Type> arguments) {
    return builder(within(region.parent()), null, null).addBlock(region, arguments);
  }

  /** The former name of {@link #appendBlock}. */
  @Deprecated(since = "0.2")
  public Block addBlock(Region region, List<Type> arguments) {
    return appendBlock(region, arguments);
  }

  public void setOperand(Operation op, int index, Value value) {
    long operand = value.handleIn(scope);
    long position = Lists.index(index, op.operandCount());
    change(op, () -> graftRewriterSetOperand(raw, op.raw, position, operand));
  }

  /** Sets all the values of the operand of this name. Segment sizes follow. */
  public void setOperands(Operation op, String name, List<Value> values) {
    try (Owned list = Owned.valueList(scope, values)) {
      change(op, () -> graftRewriterSetOperands(raw, op.raw, name, list.raw()));
    }
  }

  /** Sets an inherent or discardable attribute. */
  public void setAttribute(Operation op, String name, Attribute value) {
    long attribute = value.handleFor(op.contextHandle());
    change(op, () -> graftRewriterSetAttribute(raw, op.raw, name, attribute));
  }

  public void removeAttribute(Operation op, String name) {
    change(op, () -> graftRewriterSetAttribute(raw, op.raw, name, 0));
  }

  /** Changes the type of a result or a block argument. */
  public void setType(Value value, Type type) {
    Operation holder = value.owner();
    long newType = type.handleFor(holder.contextHandle());
    change(holder, () -> graftRewriterSetType(raw, value.raw, newType));
    value.users().forEach(user -> scope.changes().add(user.raw));
  }

  /** The two values must have the same type. */
  public void replaceAllUses(Value from, Value to) {
    within(from.owner());
    to.handleIn(scope);
    scope.changes().addHarmless();
    scope.call(() -> graftRewriterReplaceAllUses(raw, from.raw, to.raw));
  }

  /** As {@link #replace(Operation, List)}, but the op stays. */
  public void replaceUses(Operation op, List<Value> values) {
    try (Owned list = Owned.valueList(scope, values)) {
      blockOf(op);
      scope.changes().addHarmless();
      scope.call(() -> graftRewriterReplaceOpUses(raw, op.raw, list.raw()));
    }
  }

  public void replace(Operation op, Value... values) {
    replace(op, List.of(values));
  }

  /**
   * Puts one value in the place of each result, and erases the op. The values must have the
   * results' types, except in a {@link Conversion}.
   */
  public void replace(Operation op, List<Value> values) {
    try (Owned list = Owned.valueList(scope, values)) {
      remove(op, () -> graftRewriterReplaceOp(raw, op.raw, list.raw()));
    }
  }

  /**
   * Erases an op, and ends the views of it and of all in it. Nothing may use its results, except in
   * a {@link Conversion}.
   */
  public void erase(Operation op) {
    remove(op, () -> graftRewriterEraseOp(raw, op.raw));
  }

  /** Moves {@code op} to where {@code place} builds. */
  public void moveOp(Operation op, Builder place) {
    blockOf(op);
    scope.changes().addPlaceOf(op.raw);
    own(place).makeRoomFor(op);
    place.call(rewriter -> graftRewriterMoveOp(rewriter, op.raw));
    scope.changes().add(op.raw);
    scope.changes().addPlaceOf(op.raw);
  }

  /** The former name of {@link #moveOp}. */
  @Deprecated(since = "0.2")
  public void move(Operation op, Builder place) {
    moveOp(op, place);
  }

  /** Moves all the blocks of {@code from} to the end of {@code to}. */
  public void moveRegion(Region from, Region to) {
    Operation source = within(from.parent());
    if (Nesting.around(to.parent().raw) > Nesting.around(source.raw)) {
      scope.reach(Nesting.around(to.parent().raw) + Native.measureNesting(source.raw) - 1);
    }
    change(to.parent(), () -> graftRewriterMoveRegion(raw, from.raw, to.raw));
    scope.changes().add(source.raw);
  }

  /**
   * Moves the ops of a block without predecessors to where {@code place} builds, with {@code
   * arguments} in place of the block's, and erases the block.
   */
  public void inlineBlock(Block block, Builder place, List<Value> arguments) {
    try (Owned list = Owned.valueList(scope, arguments)) {
      Operation source = within(block.parent());
      List<Operation> moved = block.operations();
      moved.forEach(own(place)::makeRoomFor);
      List<View> erased = block.withArguments();
      own(place).call(rewriter -> graftRewriterInlineBlock(rewriter, block.raw, list.raw()));
      scope.erasures().add(View.addresses(erased));
      scope.changes().add(source.raw);
      for (Operation op : moved) {
        scope.changes().add(op.raw);
        scope.changes().addPlaceOf(op.raw);
      }
    }
  }

  /** The former name of {@link #inlineBlock}. */
  @Deprecated(since = "0.2")
  public void inline(Block block, Builder place, List<Value> arguments) {
    inlineBlock(block, place, arguments);
  }

  /** Makes a change to one op through an interface, which trusts the op to be valid. */
  void modifyThrough(Operation op, LongUnaryOperator change) {
    within(op).verifiedHandle();
    mlirRewriterBaseStartOpModification(raw, op.raw);
    try {
      change(op, () -> change.applyAsLong(op.raw));
    } catch (RuntimeException | Error e) {
      mlirRewriterBaseCancelOpModification(raw, op.raw);
      throw e;
    }
    mlirRewriterBaseFinalizeOpModification(raw, op.raw);
  }

  /** Runs one of MLIR's drivers, which do not say what they erase. */
  void drive(Operation op, LongUnaryOperator driver) {
    within(op);
    if (!owning) {
      throw new IllegalStateException("this callback cannot apply patterns; a pass can");
    }
    op.verifiedHandle();
    scope.erasures().addAllIn(op, "patterns have run since this view was made; get it again");
    scope.changes().addAllIn(op.raw);
    scope.call(() -> driver.applyAsLong(op.raw));
  }

  /** Runs a function that changes {@code op} itself. */
  void change(Operation op, LongSupplier change) {
    within(op);
    scope.call(change);
    scope.changes().add(op.raw);
  }

  private void remove(Operation op, LongSupplier removal) {
    blockOf(op);
    if (kept != 0 && holds(op.raw, kept)) {
      throw new IllegalArgumentException(
          "'" + op.name() + "' must stay until the callback returns");
    }
    List<View> doomed = op.allViews();
    scope.changes().addPlaceOf(op.raw);
    scope.call(removal);
    scope.erasures().add(View.addresses(doomed));
    doomed.forEach(view -> scope.changes().forget(view.raw));
  }

  /** Checks that {@code op} is the root or is nested in it. Every change starts here. */
  private Operation within(Operation op) {
    op.handleIn(scope);
    if (findRoot != null) {
      root = findRoot.getAsLong();
      findRoot = null;
      // Each builder has a place of its own, and the one that MLIR chose could be erased.
      mlirRewriterBaseClearInsertionPoint(raw);
    }
    if (!holds(root, op.raw)) {
      throw new IllegalArgumentException(
          "'" + op.name() + "' is outside the op that is being rewritten");
    }
    return op;
  }

  private Block blockOf(Operation op) {
    if (within(op).raw == root || op.block().isEmpty()) {
      throw new IllegalArgumentException(
          "'" + op.name() + "' holds all that is being rewritten, and must stay where it is");
    }
    return op.block().orElseThrow();
  }

  /** Every op holds itself, and 0 holds all. */
  private static boolean holds(long outer, long op) {
    long ancestor = op;
    while (ancestor != outer && ancestor != 0) {
      ancestor = mlirOperationGetParentOperation(ancestor);
    }
    return ancestor == outer;
  }

  private Builder own(Builder place) {
    if (place.scope != scope) {
      throw new IllegalArgumentException("the builder belongs to another module or callback");
    }
    return place;
  }

  private Builder builder(Operation near, @Nullable Block block, @Nullable Operation next) {
    return new Builder(scope, raw, near.location().raw, block, next);
  }
}
