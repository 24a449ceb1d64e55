// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import mlir.graft.internal.*;

/** A view of a block. */
public final class Block extends View {
  /** The region that a detached block counts as being in, or 0. */
  private final long home;

  Block(Scope scope, long raw) {
    this(scope, raw, 0);
  }

  Block(Scope scope, long raw, long home) {
    super(scope, raw);
    this.home = home;
  }

  /**
   * {@return the op whose region holds this block}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Operation parent() {
    return new Operation(scope, graftRegionGetParentOperation(region().raw));
  }

  /**
   * {@return the region that holds this block}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Region region() {
    return new Region(scope, regionHandle());
  }

  /**
   * {@return the block's arguments, in order}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Value> arguments() {
    return Lists.of(
        mlirBlockGetNumArguments(handle()), i -> new Value(scope, mlirBlockGetArgument(raw, i)));
  }

  /**
   * {@return one of the block's arguments}
   *
   * @param index from 0
   * @throws IndexOutOfBoundsException if there is no such argument
   * @throws IllegalStateException if the view has ended
   */
  public Value argument(int index) {
    return new Value(
        scope, mlirBlockGetArgument(raw, Lists.index(index, mlirBlockGetNumArguments(handle()))));
  }

  /**
   * {@return the ops that are directly in this block now, in order}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Operation> operations() {
    return Lists.chain(
        mlirBlockGetFirstOperation(handle()),
        Native::mlirOperationGetNextInBlock,
        op -> new Operation(scope, op));
  }

  /**
   * {@return the last op, if it is a terminator}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Operation> terminator() {
    return Operation.optional(scope, mlirBlockGetTerminator(handle()));
  }

  /**
   * {@return the blocks that branch to this one, once for each edge, in no particular order}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Block> predecessors() {
    return Lists.of(
        mlirBlockGetNumPredecessors(handle()),
        i -> new Block(scope, mlirBlockGetPredecessor(raw, i)));
  }

  /**
   * {@return the blocks that this one's terminator may branch to} There are none without a
   * terminator.
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Block> successors() {
    return terminator().map(Operation::successors).orElse(List.of());
  }

  /** This block and all that ends with it. */
  List<View> allViews() {
    List<View> views = withArguments();
    operations().forEach(op -> views.addAll(op.allViews()));
    return views;
  }

  /** 0 for a block that is in no region. */
  long regionHandle() {
    long region = mlirBlockGetParentRegion(handle());
    return region != 0 ? region : home;
  }

  /** What ends when this block is erased once it is empty. */
  List<View> withArguments() {
    List<View> views = new ArrayList<>(arguments());
    views.add(this);
    return views;
  }
}
