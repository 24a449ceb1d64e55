// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import mlir.graft.internal.*;
import mlir.graft.typed.TypedOp;
import org.jspecify.annotations.Nullable;

/**
 * Changes the IR in one op: a module, the op of a {@link Pass}, or the op that patterns are applied
 * in. A refused change changes nothing. Whatever changes is verified before passes or queries see
 * it.
 *
 * <p>That op and all in it are the rewriter's <em>reach</em>. The op itself <em>must stay</em>, as
 * must the op that an interface's callback is asked about: neither can be erased or moved. A change
 * out of reach, or to an op that must stay, throws {@link IllegalArgumentException}. A
 * <em>foreign</em> view is one of another module or callback, or a type, attribute or location of
 * another context.
 */
public final class Rewriter {
  final Scope scope;
  private final long raw;

  /** Whether nothing of MLIR's holds on to the ops in the root. */
  private final boolean owning;

  private boolean used;

  private Rewriter(Scope scope, long raw, boolean owning) {
    this.scope = scope;
    this.raw = raw;
    this.owning = owning;
  }

  static Rewriter owning(Scope scope, long raw, long root) {
    scope.setRoot(root);
    return new Rewriter(scope, raw, true);
  }

  /** That of a pattern, an interface's callback or a transform op. */
  static Rewriter lent(Scope scope, long raw) {
    return new Rewriter(scope, raw, false);
  }

  /**
   * {@return a builder for the place right before {@code op}, with its location}
   *
   * @param op an op in one of the blocks within reach
   * @throws IllegalArgumentException if the block of {@code op} is out of reach
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public Builder before(Operation op) {
    return builder(op, blockOf(op), op);
  }

  /**
   * {@return a builder for the place right before {@code op}, with its location}
   *
   * @param op an op in one of the blocks within reach
   * @throws IllegalArgumentException if the block of {@code op} is out of reach
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public Builder before(TypedOp op) {
    return before(op.operation());
  }

  /**
   * {@return a builder for the place before what now follows {@code op}, with the location of
   * {@code op}}
   *
   * @param op an op in one of the blocks within reach
   * @throws IllegalArgumentException if the block of {@code op} is out of reach
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public Builder after(TypedOp op) {
    return after(op.operation());
  }

  /**
   * {@return a builder for the place before what now follows {@code op}, with the location of
   * {@code op}}
   *
   * @param op an op in one of the blocks within reach
   * @throws IllegalArgumentException if the block of {@code op} is out of reach
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public Builder after(Operation op) {
    Block block = blockOf(op);
    return builder(
        op, block, Operation.optional(scope, mlirOperationGetNextInBlock(op.raw)).orElse(null));
  }

  /**
   * {@return a builder for the place before what now starts a block, with the location of the op
   * that holds it}
   *
   * @param block a block within reach
   * @throws IllegalArgumentException if {@code block} is out of reach
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public Builder atStart(Block block) {
    Operation parent = within(block.parent());
    return builder(
        parent,
        block,
        Operation.optional(scope, mlirBlockGetFirstOperation(block.raw)).orElse(null));
  }

  /**
   * {@return a builder for the end of a block, with the location of the op that holds it} That is
   * after the terminator, if there is one.
   *
   * @param block a block within reach
   * @throws IllegalArgumentException if {@code block} is out of reach
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public Builder atEnd(Block block) {
    return builder(within(block.parent()), block, null);
  }

  /**
   * Appends an empty block to a region.
   *
   * @param region a region within reach
   * @param arguments the types of the block's arguments
   * @return the new block
   * @throws MlirException {@code INVALID_ARGUMENT} if the IR would be nested too deep
   * @throws IllegalArgumentException if {@code region} is out of reach, or a type is foreign
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public Block appendBlock(Region region, List<Type> arguments) {
    return builder(within(region.parent()), null, null).appendBlock(region, arguments);
  }

  /**
   * The former name of {@link #appendBlock}.
   *
   * @param region a region
   * @param arguments their types
   * @return the new block
   * @deprecated Use {@link #appendBlock}.
   */
  @Deprecated(since = "0.2")
  public Block addBlock(Region region, List<Type> arguments) {
    return appendBlock(region, arguments);
  }

  /**
   * Makes one of an op's operands another value.
   *
   * @param op the op to change
   * @param index the position among all its operands, from 0
   * @param value the new operand, of any type
   * @throws MlirException {@code INVALID_ARGUMENT} if, in a {@link Conversion}, the op would depend
   *     on its own result
   * @throws IllegalArgumentException if {@code op} is out of reach, or {@code value} is foreign
   * @throws IndexOutOfBoundsException if the op has no such operand
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void setOperand(Operation op, int index, Value value) {
    long operand = value.handleIn(scope);
    long position = Lists.index(index, op.operandCount());
    change(op, () -> graftRewriterSetOperand(raw, op.raw, position, operand));
  }

  /**
   * Sets all the values of the operand of this name. Segment sizes follow.
   *
   * @param op the op to change
   * @param name the name that the op declares
   * @param values as many as the declaration allows
   * @throws MlirException {@code NOT_FOUND} if the op declares no such operand, {@code
   *     INVALID_ARGUMENT} if that cannot have so many values, {@code UNSUPPORTED} if the op is
   *     neither stock nor defined through this library, or {@code INVALID_IR} if its operands do
   *     not fit its definition
   * @throws IllegalArgumentException if {@code op} is out of reach, or a value is foreign
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void setOperands(Operation op, String name, List<Value> values) {
    try (Owned list = Owned.valueList(scope, values)) {
      change(op, () -> graftRewriterSetOperands(raw, op.raw, name, list.raw()));
    }
  }

  /**
   * Sets an inherent or discardable attribute.
   *
   * @param op the op to change
   * @param name the attribute's key
   * @param value replaces any that the op has under this name
   * @throws MlirException {@code INVALID_IR} if a C++ op cannot hold it, or {@code
   *     INVALID_ARGUMENT} if {@code name} is empty
   * @throws IllegalArgumentException if {@code op} is out of reach, or {@code value} is foreign
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void setAttribute(Operation op, String name, Attribute value) {
    long attribute = value.handleFor(op.contextHandle());
    change(op, () -> graftRewriterSetAttribute(raw, op.raw, name, attribute));
  }

  /**
   * Removes an inherent or discardable attribute, if the op has it. A C++ op then has its default,
   * if there is one.
   *
   * @param op the op to change
   * @param name the attribute's key
   * @throws MlirException {@code INVALID_ARGUMENT} if {@code name} is empty, or {@code INVALID_IR}
   *     if a C++ op cannot do without it
   * @throws IllegalArgumentException if {@code op} is out of reach
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void removeAttribute(Operation op, String name) {
    change(op, () -> graftRewriterSetAttribute(raw, op.raw, name, 0));
  }

  /**
   * Makes {@code op} branch to {@code block} in place of its successor at {@code index}. The
   * operands that it passes stay.
   *
   * @param op the op to change
   * @param index the position among its successors, from 0
   * @param block the new successor
   * @throws MlirException {@code INVALID_ARGUMENT} if the block is in another region than the op,
   *     or is the first of it
   * @throws IllegalArgumentException if {@code op} is out of reach, or {@code block} is foreign
   * @throws IndexOutOfBoundsException if the op has no such successor
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void setSuccessor(Operation op, int index, Block block) {
    long successor = block.handleIn(scope);
    long position = Lists.index(index, mlirOperationGetNumSuccessors(op.handle()));
    change(op, () -> graftRewriterSetSuccessor(raw, op.raw, position, successor));
  }

  /**
   * Changes where {@code op} is said to come from.
   *
   * @param op the op to change
   * @param location its new location
   * @throws IllegalArgumentException if {@code op} is out of reach, or the location belongs to
   *     another context
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void setLocation(Operation op, Location location) {
    long place = location.handleFor(op.contextHandle());
    change(op, () -> graftRewriterSetLocation(raw, op.raw, place));
  }

  /**
   * Changes the type of a result or a block argument.
   *
   * @param value the result or argument, whose uses stay
   * @param type its new type
   * @throws MlirException {@code INVALID_ARGUMENT} in a {@link Conversion}, which could not take it
   *     back
   * @throws IllegalArgumentException if {@code value} is out of reach, or {@code type} is foreign
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void setType(Value value, Type type) {
    Operation holder = value.owner();
    long newType = type.handleFor(holder.contextHandle());
    change(holder, () -> graftRewriterSetType(raw, value.raw, newType));
  }

  /**
   * Points all the uses of one value at another.
   *
   * @param from the value that is used now
   * @param to the value to use instead, of the same type except in a {@link Conversion}
   * @throws MlirException {@code INVALID_ARGUMENT} if the two values have different types
   * @throws IllegalArgumentException if {@code from} is out of reach, or {@code to} is foreign
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void replaceAllUses(Value from, Value to) {
    within(from.owner());
    to.handleIn(scope);
    scope.call(() -> graftRewriterReplaceAllUses(raw, from.raw, to.raw));
  }

  /**
   * Points the uses of {@code from} that {@code condition} accepts at {@code to}. It is asked about
   * all of them before any is changed.
   *
   * @param from the value that is used now
   * @param to the value to use instead, of the same type except in a {@link Conversion}
   * @param condition chooses the uses to change
   * @throws MlirException {@code INVALID_ARGUMENT} if the two values have different types, or a
   *     chosen user is out of reach
   * @throws IllegalArgumentException if {@code from} is out of reach, or {@code to} is foreign
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void replaceSomeUses(Value from, Value to, Predicate<? super Use> condition) {
    List<Use> chosen = from.uses().stream().filter(condition).toList();
    within(from.owner());
    to.handleIn(scope);
    try (Owned users = Owned.operationList();
        Owned positions = Owned.indexList()) {
      for (Use use : chosen) {
        graftOperationListAppend(users.raw(), use.user().handleIn(scope));
        graftIndexListAppendConstant(positions.raw(), use.index());
      }
      scope.call(
          () -> graftRewriterReplaceSomeUses(raw, from.raw, to.raw, users.raw(), positions.raw()));
    }
  }

  /**
   * Puts one value in the place of each result of an op, which stays.
   *
   * @param op the op whose results lose their uses
   * @param values one for each result, of its type except in a {@link Conversion}
   * @throws MlirException {@code INVALID_ARGUMENT} if the values do not fit the results, or the op
   *     defines one of them, or if the op must stay
   * @throws IllegalArgumentException if the block of {@code op} is out of reach, or a value is
   *     foreign
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void replaceUses(Operation op, List<Value> values) {
    try (Owned list = Owned.valueList(scope, values)) {
      blockOf(op);
      scope.call(() -> graftRewriterReplaceOpUses(raw, op.raw, list.raw()));
    }
  }

  /**
   * Puts one value in the place of each result, and erases the op. That ends the views of it and of
   * all in it.
   *
   * @param op the op to replace
   * @param values one for each result, of its type except in a {@link Conversion}
   * @throws MlirException {@code INVALID_ARGUMENT} if the values do not fit the results, or the op
   *     defines one of them, or if something in its regions is used outside it
   * @throws IllegalArgumentException if {@code op} is out of reach or must stay, or a value is
   *     foreign
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void replace(Operation op, Value... values) {
    replace(op, List.of(values));
  }

  /**
   * Puts one value in the place of each result, and erases the op. That ends the views of it and of
   * all in it.
   *
   * @param op the op to replace
   * @param values one for each result, of its type except in a {@link Conversion}
   * @throws MlirException {@code INVALID_ARGUMENT} if the values do not fit the results, or the op
   *     defines one of them, or if something in its regions is used outside it
   * @throws IllegalArgumentException if {@code op} is out of reach or must stay, or a value is
   *     foreign
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void replace(Operation op, List<Value> values) {
    try (Owned list = Owned.valueList(scope, values)) {
      remove(op, () -> graftRewriterReplaceOp(raw, op.raw, list.raw()));
    }
  }

  /**
   * Puts one value in the place of each result, and erases the op. That ends the views of it and of
   * all in it.
   *
   * @param op the op to replace
   * @param values one for each result, of its type except in a {@link Conversion}
   * @throws MlirException {@code INVALID_ARGUMENT} if the values do not fit the results, or the op
   *     defines one of them, or if something in its regions is used outside it
   * @throws IllegalArgumentException if {@code op} is out of reach or must stay, or a value is
   *     foreign
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void replace(TypedOp op, Value... values) {
    replace(op.operation(), values);
  }

  /**
   * Puts one value in the place of each result, and erases the op. That ends the views of it and of
   * all in it.
   *
   * @param op the op to replace
   * @param values one for each result, of its type except in a {@link Conversion}
   * @throws MlirException {@code INVALID_ARGUMENT} if the values do not fit the results, or the op
   *     defines one of them, or if something in its regions is used outside it
   * @throws IllegalArgumentException if {@code op} is out of reach or must stay, or a value is
   *     foreign
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void replace(TypedOp op, List<Value> values) {
    replace(op.operation(), values);
  }

  /**
   * Puts the results of {@code replacement} in the place of those of {@code op}, and erases it.
   *
   * @param op the op to replace
   * @param replacement an op with as many results, of the same types except in a {@link Conversion}
   * @throws MlirException {@code INVALID_ARGUMENT} if the new results do not fit the old, or are
   *     defined by {@code op} or in it, or if something in its regions is used outside it
   * @throws IllegalArgumentException if {@code op} is out of reach or must stay, or {@code
   *     replacement} is foreign
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void replace(TypedOp op, TypedOp replacement) {
    replace(op.operation(), replacement.operation().results());
  }

  /**
   * Erases an op, and ends the views of it and of all in it. Nothing may use its results, except in
   * a {@link Conversion}.
   *
   * @param op the op to erase
   * @throws MlirException {@code INVALID_ARGUMENT} if, outside a {@link Conversion}, what it
   *     defines is used outside it
   * @throws IllegalArgumentException if {@code op} is out of reach or must stay
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void erase(TypedOp op) {
    erase(op.operation());
  }

  /**
   * Erases an op, and ends the views of it and of all in it. Nothing may use its results, except in
   * a {@link Conversion}.
   *
   * @param op the op to erase
   * @throws MlirException {@code INVALID_ARGUMENT} if, outside a {@link Conversion}, what it
   *     defines is used outside it
   * @throws IllegalArgumentException if {@code op} is out of reach or must stay
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void erase(Operation op) {
    remove(op, () -> graftRewriterEraseOp(raw, op.raw));
  }

  /**
   * Moves {@code op} to where {@code place} builds.
   *
   * @param op the op to move, whose views stay valid
   * @param place a builder of this rewriter's module or callback
   * @throws MlirException {@code INVALID_ARGUMENT} if the place is in the op or out of reach, or
   *     the IR would be nested too deep
   * @throws IllegalArgumentException if {@code op} is out of reach or must stay, or {@code place}
   *     is foreign
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void moveOp(Operation op, Builder place) {
    removable(op);
    own(place).makeRoomFor(op);
    place.call(rewriter -> graftRewriterMoveOp(rewriter, op.raw));
  }

  /**
   * The former name of {@link #moveOp}.
   *
   * @param op the op to move
   * @param place where to
   * @deprecated Use {@link #moveOp}.
   */
  @Deprecated(since = "0.2")
  public void move(Operation op, Builder place) {
    moveOp(op, place);
  }

  /**
   * Moves all the blocks of {@code from} to the end of {@code to}.
   *
   * @param from the region that is left empty
   * @param to the region that gets the blocks
   * @throws MlirException {@code INVALID_ARGUMENT} if {@code to} is {@code from} or is in it, or
   *     the IR would be nested too deep
   * @throws IllegalArgumentException if either region is out of reach
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void moveRegion(Region from, Region to) {
    Operation source = within(from.parent());
    if (graftOperationGetDepth(to.parent().raw) > graftOperationGetDepth(source.raw)) {
      scope.reach(
          graftOperationGetDepth(to.parent().raw) + graftOperationGetNesting(source.raw) - 1);
    }
    change(to.parent(), () -> graftRewriterMoveRegion(raw, from.raw, to.raw));
  }

  /**
   * Moves the ops of a block without predecessors to where {@code place} builds, with {@code
   * arguments} in place of the block's, and erases the block.
   *
   * @param block the block to dissolve
   * @param place a builder of this rewriter's module or callback
   * @param arguments one value for each argument of the block, of its type except in a {@link
   *     Conversion}
   * @throws MlirException {@code INVALID_ARGUMENT} if the block has predecessors, the values do not
   *     fit its arguments or are its own, the place is in it or out of reach, or the IR would be
   *     nested too deep
   * @throws IllegalArgumentException if {@code block} is out of reach, or {@code place} or a value
   *     is foreign
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void inlineBlock(Block block, Builder place, List<Value> arguments) {
    try (Owned list = Owned.valueList(scope, arguments)) {
      within(block.parent());
      block.operations().forEach(own(place)::makeRoomFor);
      List<View> erased = block.withArguments();
      own(place).call(rewriter -> graftRewriterInlineBlock(rewriter, block.raw, list.raw()));
      scope.erasures().add(View.addresses(erased));
    }
  }

  /**
   * The former name of {@link #inlineBlock}.
   *
   * @param block the block to dissolve
   * @param place where its ops go
   * @param arguments values for its arguments
   * @deprecated Use {@link #inlineBlock}.
   */
  @Deprecated(since = "0.2")
  public void inline(Block block, Builder place, List<Value> arguments) {
    inlineBlock(block, place, arguments);
  }

  /**
   * Moves {@code first} and the ops after it to a new block, which follows theirs. The old block
   * then needs a terminator.
   *
   * @param first the op that is to start the new block
   * @return the new block
   * @throws IllegalArgumentException if the op's block is out of this rewriter's reach
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public Block splitBlock(Operation first) {
    blockOf(first);
    long[] tail = new long[1];
    changeBlocks(rewriter -> graftRewriterSplitBlock(rewriter, first.raw, tail));
    return new Block(scope, tail[0]);
  }

  /**
   * Moves the ops of {@code source} to the end of {@code destination}, with {@code arguments} in
   * place of its own, and erases it. Erase the branch between the two first.
   *
   * @param source the block to dissolve
   * @param destination the block that gets its ops
   * @param arguments one value for each argument of {@code source}, of its type except in a {@link
   *     Conversion}
   * @throws MlirException {@code INVALID_ARGUMENT} if {@code source} has predecessors, the values
   *     do not fit its arguments or are its own, {@code destination} is {@code source} or is in it,
   *     or the IR would be nested too deep
   * @throws IllegalArgumentException if either block is out of reach, or a value is foreign
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void mergeBlocks(Block source, Block destination, List<Value> arguments) {
    try (Owned list = Owned.valueList(scope, arguments)) {
      within(source.parent());
      source.operations().forEach(atEnd(destination)::makeRoomFor);
      List<View> erased = source.withArguments();
      changeBlocks(
          rewriter -> graftRewriterMergeBlocks(rewriter, source.raw, destination.raw, list.raw()));
      scope.erasures().add(View.addresses(erased));
    }
  }

  /**
   * Erases a block, and ends the views of it and of all in it.
   *
   * @param block the block to erase
   * @throws MlirException {@code INVALID_ARGUMENT} if another block branches to it, or, outside a
   *     {@link Conversion}, uses what it defines; or if it holds an op that must stay
   * @throws IllegalArgumentException if {@code block} is out of reach
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public void eraseBlock(Block block) {
    within(block.parent());
    List<View> doomed = block.allViews();
    changeBlocks(rewriter -> graftRewriterEraseBlock(rewriter, block.raw));
    scope.erasures().add(View.addresses(doomed));
  }

  /**
   * Appends copies of the blocks of {@code from} to {@code to}. They use what {@code mapping} has
   * in place of the values from outside, and each op, block and value is then mapped to its copy.
   * An argument of the first block that you have mapped is left out of its copy. {@code from} may
   * be in another module of this context.
   *
   * @param from the region to copy
   * @param to the region that gets the copies
   * @param mapping is read, and then records the copies
   * @throws MlirException {@code INVALID_ARGUMENT} if {@code to} is in {@code from}, the copy would
   *     use a value of another module, you have mapped an argument of another block than the first,
   *     or the IR would be nested too deep; or {@code STALE} if a {@link Conversion} has replaced
   *     or erased an op in {@code from}
   * @throws IllegalArgumentException if {@code to} is out of reach, if {@code from} belongs to
   *     another context, or if something that it uses is mapped into another module
   * @throws IllegalStateException if a view has ended, if something that is used was mapped in
   *     another callback or before passes or patterns ran, or while a data-flow analysis is being
   *     solved
   */
  public void cloneRegion(Region from, Region to, Mapping mapping) {
    Builder place = builder(within(to.parent()), null, null);
    Operation source = place.ofThisContext(from.parent());
    scope.reach(graftOperationGetDepth(to.parent().raw) + graftOperationGetNesting(source.raw) - 1);
    List<View> originals = new ArrayList<>();
    from.blocks().forEach(block -> originals.addAll(block.allViews()));
    try (Mapping.Copy copy = mapping.begin(originals, scope)) {
      changeBlocks(rewriter -> graftRewriterCloneRegion(rewriter, from.raw, to.raw, copy.raw()));
      copy.record();
    }
  }

  /**
   * Moves {@code op} from another module of this context, which {@code source} changes, to where
   * {@code place} builds. The views of it and of all in it end, and its new self is returned.
   *
   * @param source the rewriter of the module that has the op
   * @param op the op to take
   * @param place a builder of this rewriter's module or callback
   * @return the op in its new place
   * @throws MlirException {@code INVALID_ARGUMENT} if its results are used, it uses a value from
   *     outside itself, it is in this module already, or the IR would be nested too deep
   * @throws IllegalArgumentException if it belongs to another context, or not to {@code source}, if
   *     it must stay, or if {@code place} is foreign
   * @throws IllegalStateException if a view has ended, or while a data-flow analysis is being
   *     solved
   */
  public Operation takeOp(Rewriter source, Operation op, Builder place) {
    return takeOp(source, op, place, new Mapping());
  }

  /**
   * Moves {@code op} from another module of this context, which {@code source} changes, to where
   * {@code place} builds. There it uses what {@code mapping} has in place of the values from
   * outside. The views of it and of all in it end, and its new self is returned.
   *
   * @param source the rewriter of the module that has the op
   * @param op the op to take
   * @param place a builder of this rewriter's module or callback
   * @param mapping has a value of this module for each that the op uses from outside itself
   * @return the op in its new place
   * @throws MlirException {@code INVALID_ARGUMENT} if its results are used, a value from outside is
   *     not mapped, it is in this module already, or the IR would be nested too deep
   * @throws IllegalArgumentException if it belongs to another context, or not to {@code source}, if
   *     it must stay, or if {@code place} or what stands for a value is foreign
   * @throws IllegalStateException if a view has ended, if something that is used was mapped in
   *     another callback or before passes or patterns ran, or while a data-flow analysis is being
   *     solved
   */
  public Operation takeOp(Rewriter source, Operation op, Builder place, Mapping mapping) {
    source.removable(op);
    own(place).makeRoomFor(place.ofThisContext(op));
    List<View> doomed = op.allViews();
    try (Mapping.Copy copy = mapping.begin(doomed, scope)) {
      Operation moved =
          place.built(
              (rewriter, out) ->
                  graftRewriterTakeOp(rewriter, source.raw, op.raw, copy.raw(), out));
      source.scope.erasures().add(View.addresses(doomed));
      return moved;
    }
  }

  /** Runs a function of the native rewriter that may leave it pointing at a block. */
  void changeBlocks(LongUnaryOperator change) {
    try {
      scope.call(() -> change.applyAsLong(raw));
    } finally {
      mlirRewriterBaseClearInsertionPoint(raw);
    }
  }

  /** Makes a change to one op through an interface, whose function takes no rewriter. */
  void modifyThrough(Operation op, LongUnaryOperator change) {
    within(op);
    mlirRewriterBaseStartOpModification(raw, op.raw);
    try {
      op.call(change);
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
    op.surrender("patterns have run since this view was made; get it again");
    scope.call(() -> driver.applyAsLong(op.raw));
  }

  /** Runs a function that changes {@code op} itself. */
  void change(Operation op, LongSupplier change) {
    within(op);
    scope.call(change);
  }

  void remove(Operation op, LongSupplier removal) {
    removable(op);
    List<View> doomed = op.allViews();
    scope.call(removal);
    scope.erasures().add(View.addresses(doomed));
  }

  /** Throws unless {@code op} may be changed. */
  Operation within(Operation op) {
    return require(Native::graftRewriterCheckChange, op);
  }

  private void removable(Operation op) {
    require(Native::graftRewriterCheckRemoval, op);
  }

  /** Throws unless the block may be changed. */
  private Block blockOf(Operation op) {
    op.handleIn(scope);
    op.parent().ifPresentOrElse(this::within, () -> removable(op));
    return op.block().orElseThrow();
  }

  /** Every change starts here, so that one out of reach is no {@link MlirException}. */
  private Operation require(LongBinaryOperator check, Operation op) {
    long handle = op.handleIn(scope);
    scope.checkWritable();
    long error = check.applyAsLong(raw, handle);
    if (error != 0) {
      throw new IllegalArgumentException(Errors.consume(error, List.of()).getMessage());
    }
    if (!used) {
      used = true;
      // Each builder has a place of its own, and the one that MLIR chose could be erased.
      mlirRewriterBaseClearInsertionPoint(raw);
    }
    return op;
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
