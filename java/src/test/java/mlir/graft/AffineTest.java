// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.*;
import static mlir.graft.IntegerSet.Constraint.notNegative;
import static mlir.graft.IntegerSet.Constraint.zero;
import static org.junit.jupiter.api.Assertions.*;

import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Affine expressions, maps and sets, against MLIR's parser and against arithmetic. */
class AffineTest {
  private final Context context = Context.with();
  private final AffineExpr d0 = AffineExpr.dimension(context, 0);
  private final AffineExpr d1 = AffineExpr.dimension(context, 1);
  private final AffineExpr s0 = AffineExpr.symbol(context, 0);

  @AfterEach
  void close() {
    context.close();
  }

  private AffineMap map(String text) {
    return context.parseAttribute("affine_map<" + text + ">").asAffineMap();
  }

  private IntegerSet set(String text) {
    return context.parseAttribute("affine_set<" + text + ">").asIntegerSet();
  }

  private static void assertIllegal(String message, Executable action) {
    assertFails(IllegalArgumentException.class, message, action);
  }

  private static long evaluate(AffineExpr expression, long[] dimensions, long symbol) {
    AffineExpr.Structure structure = expression.structure();
    if (structure instanceof AffineExpr.Binary binary) {
      long lhs = evaluate(binary.lhs(), dimensions, symbol);
      long rhs = evaluate(binary.rhs(), dimensions, symbol);
      return switch (binary.operator()) {
        case ADD -> lhs + rhs;
        case MUL -> lhs * rhs;
        case MOD -> Math.floorMod(lhs, rhs);
        case FLOOR_DIV -> Math.floorDiv(lhs, rhs);
        case CEIL_DIV -> -Math.floorDiv(-lhs, rhs);
      };
    }
    if (structure instanceof AffineExpr.Dimension dimension) {
      return dimensions[dimension.position()];
    }
    return structure instanceof AffineExpr.Constant constant ? constant.value() : symbol;
  }

  @Test
  void randomExpressionsKeepTheirValue() {
    Random random = new Random(1);
    for (int round = 0; round < 300; round++) {
      long[] at = {random.nextInt(-50, 50), random.nextInt(-50, 50)};
      long symbol = random.nextInt(1, 9);
      AffineExpr built = d0;
      long expected = at[0];
      for (int step = 0; step < 6; step++) {
        long number = random.nextInt(1, 9);
        switch (random.nextInt(7)) {
          case 0 -> {
            built = built.plus(number);
            expected += number;
          }
          case 1 -> {
            built = built.minus(d1);
            expected -= at[1];
          }
          case 2 -> {
            built = built.times(-number);
            expected *= -number;
          }
          case 3 -> {
            built = built.plus(s0);
            expected += symbol;
          }
          case 4 -> {
            built = built.mod(number);
            expected = Math.floorMod(expected, number);
          }
          case 5 -> {
            built = built.floorDiv(number);
            expected = Math.floorDiv(expected, number);
          }
          default -> {
            built = built.ceilDiv(number);
            expected = -Math.floorDiv(-expected, number);
          }
        }
      }
      assertEquals(expected, evaluate(built, at, symbol), built::toString);
      assertEquals(expected, evaluate(built.simplify(), at, symbol), built::toString);
    }
  }

  @Test
  void expressionsAnswerQuestions() {
    assertEquals(new AffineExpr.Symbol(0), s0.structure());
    assertEquals(d0, d0.plus(d1).plus(d0).minus(d1).minus(d0).simplify());
    assertEquals(2, d0.times(4).plus(6).largestKnownDivisor());
    assertTrue(d0.mod(2).isPureAffine());
    assertFalse(d0.mod(s0).isPureAffine());
    assertTrue(s0.plus(1).isSymbolicOrConstant());
    assertTrue(d1.plus(s0).isFunctionOfDimension(1));
    assertFalse(d1.plus(s0).isFunctionOfDimension(0));
    assertEquals(
        "d0 + d3 + s2", d0.plus(d1).plus(s0).shiftDimensions(1, 2).shiftSymbols(0, 2).toString());
    assertEquals(d0, d0.shiftDimensions(7, 1));
  }

  @Test
  void mapsAreThoseThatMlirParses() {
    AffineMap built = AffineMap.of(context, 2, 1, List.of(d0.times(s0), d1.ceilDiv(s0)));
    assertEquals(
        map("(i, j)[n] -> (i * n, j ceildiv n)"), Attribute.ofAffineMap(built).asAffineMap());
    assertEquals(map("(i, j)[n] -> (j ceildiv n)"), built.subMap(1));
    assertEquals(map("(i, j)[n] -> ()"), built.subMap());
    assertEquals(
        map("(i, j) -> (i * 4, j ceildiv 4)"),
        built.replace(s0, AffineExpr.constant(context, 4), 2, 0));
    assertEquals(map("(i, j) -> (i, j)"), AffineMap.identity(context, 2));
    assertEquals(map("() -> ()"), AffineMap.identity(context, 0));
    assertEquals(map("() -> ()"), AffineMap.permutation(context));
    assertEquals(map("(i, j, k) -> (k, i, j)"), AffineMap.permutation(context, 2, 0, 1));
    assertEquals(
        map("(i)[a, b] -> (i + b + a)"),
        map("(i, j)[a] -> (j + a)").compose(map("(i)[b] -> (0, i + b)")));
    AffineMap minor = AffineMap.minorIdentity(context, 2, 1);
    assertEquals(List.of(d1), minor.results());
    assertTrue(minor.isMinorIdentity() && minor.isProjectedPermutation() && !minor.isPermutation());
    assertEquals(OptionalLong.of(-4), AffineMap.constant(context, -4).findSingleConstant());
    assertEquals(OptionalLong.empty(), minor.findSingleConstant());
  }

  @Test
  void setsAreThoseThatMlirParses() {
    List<IntegerSet.Constraint> constraints = List.of(notNegative(s0.minus(d0)), zero(d0.mod(2)));
    IntegerSet built = IntegerSet.of(context, 1, 1, constraints);
    assertEquals(
        set("(i)[n] : (n - i >= 0, i mod 2 == 0)"), Attribute.ofIntegerSet(built).asIntegerSet());
    assertEquals(constraints, built.constraints());
    assertEquals(
        set("(i, j) : (5 - j >= 0, j mod 2 == 0)"),
        built.replace(List.of(d1), List.of(AffineExpr.constant(context, 5)), 2, 0));
    assertEquals(set("(i) : ()"), IntegerSet.of(context, 1, 0, List.of()));
    assertEquals("(d0) : (1 == 0)", IntegerSet.empty(context, 1, 0).toString());
    assertTrue(IntegerSet.empty(context, 1, 0).isCanonicalEmpty());
    assertFalse(built.isCanonicalEmpty());
  }

  @Test
  void whatMlirWouldOnlyAssertIsRefused() {
    assertIllegal("position -1", () -> AffineExpr.dimension(context, -1));
    assertIllegal("position", () -> AffineExpr.symbol(context, Integer.MAX_VALUE));
    assertIllegal("only one", () -> d0.times(d1));
    assertIllegal("positive, not 0", () -> d0.mod(0));
    assertIllegal("cannot have dimensions", () -> d0.floorDiv(d0));
    assertIllegal("positive", () -> map("(i) -> (i mod 0)").result(0).simplify());
    assertIllegal("cannot be -1", () -> d1.shiftDimensions(0, -1));
    assertIllegal("cannot be", () -> d1.shiftDimensions(0, 65_535));
    assertIllegal("too few", () -> d1.compose(map("(i) -> (i)")));
    assertIllegal("needs more", () -> AffineMap.of(context, 1, 0, List.of(d1)));
    assertIllegal("needs more", () -> IntegerSet.of(context, 1, 0, List.of(zero(s0))));
    assertIllegal("too few", () -> AffineMap.minorIdentity(context, 1, 2));
    assertIllegal("no permutation", () -> AffineMap.permutation(context, 0, 0));
    assertIllegal("needs more", () -> AffineMap.permutation(context, 0, 2));
    AffineMap scaled = map("(i)[n] -> (i * n)");
    assertIllegal("only one", () -> scaled.replace(s0, d0, 1, 0));
    assertIllegal("needs more", () -> scaled.replace(d0, d1, 2, 0));
    assertIllegal("one result", () -> scaled.compose(map("() -> ()")));
    assertIllegal(
        "one expression", () -> set("(i) : (i == 0)").replace(List.of(), List.of(), 0, 0));
    assertThrows(IndexOutOfBoundsException.class, () -> scaled.subMap(1));
    assertThrows(IndexOutOfBoundsException.class, () -> scaled.result(1));
    try (Context other = Context.with()) {
      assertIllegal("another context", () -> d0.plus(AffineExpr.constant(other, 1)));
      assertIllegal("another context", () -> AffineMap.of(other, 1, 0, List.of(d0)));
    }
  }

  @Test
  void theDeepestExpressionFitsTheStack() {
    AffineExpr deep = d0;
    for (int i = 1; i < 1024; i++) {
      deep = deep.plus(AffineExpr.dimension(context, i));
    }
    AffineExpr deepest = deep;
    assertContains("d1022 + d1023", deepest.simplify().shiftSymbols(0, 1).toString());
    assertIllegal("more than 2048", () -> deepest.plus(s0));
  }
}
