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

  /** The op that holds this region. Throws for that of an {@link Adaptor}, if it is yet to come. */
  public Operation parent() {
    long parent = graftRegionGetParentOperation(handle());
    if (parent == 0) {
      throw new NoSuchElementException("the region is in no op");
    }
    return new Operation(scope, parent);
  }

  /** The position among its op's regions. */
  public int index() {
    return parent().regions().indexOf(this);
  }

  public boolean isEmpty() {
    return mlirRegionGetFirstBlock(handle()) == 0;
  }

  public List<Block> blocks() {
    return Lists.chain(
        mlirRegionGetFirstBlock(handle()),
        Native::mlirBlockGetNextInRegion,
        block -> new Block(scope, block));
  }

  /** Throws if the region is empty. */
  public Block entryBlock() {
    if (isEmpty()) {
      throw new NoSuchElementException("the region has no block");
    }
    return new Block(scope, mlirRegionGetFirstBlock(raw));
  }
}
