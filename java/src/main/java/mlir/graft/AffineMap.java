// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import mlir.graft.internal.*;

/** An affine map. */
public final class AffineMap extends Uniqued {
  AffineMap(Scope scope, long raw) {
    super(scope, raw);
  }

  public int dimensionCount() {
    return (int) mlirAffineMapGetNumDims(handle());
  }

  public int symbolCount() {
    return (int) mlirAffineMapGetNumSymbols(handle());
  }

  public boolean isIdentity() {
    return mlirAffineMapIsIdentity(handle());
  }

  @Override
  public String toString() {
    return text(
        out -> {
          mlirAffineMapPrint(raw, out);
          return 0;
        });
  }

  @Override
  String brief() {
    return Messages.brief(toString());
  }

  @Override
  long contextHandle() {
    return mlirAffineMapGetContext(handle());
  }
}
