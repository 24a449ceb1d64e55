// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.function.LongBinaryOperator;
import mlir.graft.internal.*;

/** An affine expression over the values of a running {@link ValueBounds} analysis. */
public final class AffineExpr extends Uniqued {
  AffineExpr(Scope scope, long raw) {
    super(scope, raw);
  }

  public AffineExpr plus(AffineExpr other) {
    return new AffineExpr(scope, mlirAffineAddExprGet(handle(), other.handleIn(scope)));
  }

  public AffineExpr plus(long constant) {
    return with(Native::mlirAffineAddExprGet, constant);
  }

  public AffineExpr minus(AffineExpr other) {
    return plus(other.times(-1));
  }

  public AffineExpr times(long factor) {
    return with(Native::mlirAffineMulExprGet, factor);
  }

  /** The divisor must be positive, as for the next two. */
  public AffineExpr floorDiv(long divisor) {
    return with(Native::mlirAffineFloorDivExprGet, positive(divisor));
  }

  public AffineExpr ceilDiv(long divisor) {
    return with(Native::mlirAffineCeilDivExprGet, positive(divisor));
  }

  public AffineExpr mod(long divisor) {
    return with(Native::mlirAffineModExprGet, positive(divisor));
  }

  @Override
  public String toString() {
    return text(
        out -> {
          mlirAffineExprPrint(raw, out);
          return 0;
        });
  }

  @Override
  String brief() {
    return Messages.brief(toString());
  }

  @Override
  long contextHandle() {
    return mlirAffineExprGetContext(handle());
  }

  private AffineExpr with(LongBinaryOperator operator, long constant) {
    return new AffineExpr(
        scope,
        operator.applyAsLong(handle(), mlirAffineConstantExprGet(contextHandle(), constant)));
  }

  private static long positive(long divisor) {
    if (divisor <= 0) {
      throw new IllegalArgumentException("an affine divisor must be positive, not " + divisor);
    }
    return divisor;
  }
}
