// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.NoSuchElementException;
import mlir.graft.internal.*;

/** A view of a region. */
public final class Region extends View {
  Region(Scope scope, long raw) {
    super(scope, raw);
  }

  /**
   * {@return the op that holds this region}
   *
   * @throws NoSuchElementException for the region of an {@link Adaptor} whose op is yet to come
   * @throws IllegalStateException if the view has ended
   */
  public Operation parent() {
    long parent = graftRegionGetParentOperation(handle());
    if (parent == 0) {
      throw new NoSuchElementException("the region is in no op");
    }
    return new Operation(scope, parent);
  }

  /**
   * {@return the position among its op's regions}
   *
   * @throws NoSuchElementException if the region is in no op
   * @throws IllegalStateException if the view has ended
   */
  public int index() {
    return parent().regions().indexOf(this);
  }

  /**
   * {@return whether the region has no block}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isEmpty() {
    return mlirRegionGetFirstBlock(handle()) == 0;
  }

  /**
   * {@return the blocks as they are now, in order}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Block> blocks() {
    return Lists.chain(
        mlirRegionGetFirstBlock(handle()),
        Native::mlirBlockGetNextInRegion,
        block -> new Block(scope, block));
  }

  /**
   * {@return the first block}
   *
   * @throws NoSuchElementException if the region is empty
   * @throws IllegalStateException if the view has ended
   */
  public Block entryBlock() {
    if (isEmpty()) {
      throw new NoSuchElementException("the region has no block");
    }
    return new Block(scope, mlirRegionGetFirstBlock(raw));
  }
}
