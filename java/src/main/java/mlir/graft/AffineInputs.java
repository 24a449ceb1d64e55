// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** How many dimensions and symbols something affine has. MLIR only asserts what this checks. */
record AffineInputs(int dimensions, int symbols) {
  /** MLIR makes rows with an entry for each. */
  private static final int MAX_COUNT = 1 << 16;

  private static final int MAX_NODES = 2048;

  AffineInputs {
    count(dimensions);
    count(symbols);
  }

  static int count(int count) {
    if (count < 0 || count > MAX_COUNT) {
      throw new IllegalArgumentException("there cannot be " + count + " dimensions or symbols");
    }
    return count;
  }

  static int position(int position) {
    if (position < 0 || position >= MAX_COUNT) {
      throw new IllegalArgumentException("no dimension or symbol has the position " + position);
    }
    return position;
  }

  /** The fewest that an expression needs. Throws if it is unsound, as {@link AffineExpr} says. */
  static AffineInputs of(long expression) {
    int dimensions = 0;
    int symbols = 0;
    Deque<Long> pending = new ArrayDeque<>(List.of(expression));
    for (int nodes = 0; !pending.isEmpty(); nodes++) {
      if (nodes == MAX_NODES) {
        throw new IllegalArgumentException(
            "an affine expression cannot have more than " + MAX_NODES + " operators and operands");
      }
      long next = pending.pop();
      if (mlirAffineExprIsADim(next)) {
        dimensions = Math.max(dimensions, (int) mlirAffineDimExprGetPosition(next) + 1);
      } else if (mlirAffineExprIsASymbol(next)) {
        symbols = Math.max(symbols, (int) mlirAffineSymbolExprGetPosition(next) + 1);
      } else if (mlirAffineExprIsABinary(next)) {
        long lhs = mlirAffineBinaryOpExprGetLHS(next);
        long rhs = mlirAffineBinaryOpExprGetRHS(next);
        switch (AffineExpr.operator(next)) {
          case ADD -> {}
          case MUL -> checkFactors(lhs, rhs);
          case MOD, FLOOR_DIV, CEIL_DIV -> checkDivisor(rhs);
        }
        pending.push(lhs);
        pending.push(rhs);
      }
    }
    return new AffineInputs(dimensions, symbols);
  }

  static void checkDivisor(long divisor) {
    if (mlirAffineExprIsAConstant(divisor) && mlirAffineConstantExprGetValue(divisor) <= 0) {
      throw new IllegalArgumentException(
          "an affine divisor must be positive, not " + mlirAffineConstantExprGetValue(divisor));
    }
    if (!mlirAffineExprIsSymbolicOrConstant(divisor)) {
      throw new IllegalArgumentException("an affine divisor cannot have dimensions");
    }
  }

  private static void checkFactors(long lhs, long rhs) {
    if (!mlirAffineExprIsSymbolicOrConstant(rhs) && !mlirAffineExprIsSymbolicOrConstant(lhs)) {
      throw new IllegalArgumentException("only one affine factor can have dimensions");
    }
  }

  /** The handles of expressions that are sound, and need no more than these inputs. */
  long[] handlesFor(long context, List<AffineExpr> expressions) {
    List<AffineExpr> copy = List.copyOf(expressions);
    for (AffineExpr expression : copy) {
      AffineInputs needed = expression.inputs();
      if (needed.dimensions > dimensions || needed.symbols > symbols) {
        throw new IllegalArgumentException(
            "%s needs more than %d dimensions and %d symbols"
                .formatted(expression.brief(), dimensions, symbols));
      }
    }
    return Uniqued.handlesFor(context, copy);
  }
}
