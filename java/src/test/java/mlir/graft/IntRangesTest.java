// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertWrongAnswer;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.ANY_INTEGER;
import static mlir.graft.TypeConstraint.I8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.math.BigInteger;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IntRangesTest {
  private static final BigInteger HUGE = BigInteger.ONE.shiftLeft(100);
  private static final String PROGRAM =
      """
      func.func @f(%x: i8) -> (i1, i1) {
        %huge = arith.constant 1267650600228229401496703205376 : i128
        %r = "t.op"(%x) : (i8) -> i128
        %always = arith.cmpi uge, %r, %huge : i128
        %maybe = arith.cmpi ugt, %r, %huge : i128
        return %always, %maybe : i1, i1
      }
      """;

  private static Context contextWith(OpModel model) {
    return Context.with(oneOp(op -> op.operand("x", I8).result("r", ANY_INTEGER).implement(model)));
  }

  private static void addHuge(Operation op, IntRanges.Table ranges) {
    ranges.set(
        op.result(),
        ranges
            .get(op.operand(0))
            .resizeUnsigned(128)
            .combine(IntRange.Operator.ADD, IntRange.unsigned(128, HUGE, HUGE)));
  }

  @Test
  void aWideRangeDecidesAComparison() {
    try (Context context = contextWith(IntRanges.model(IntRangesTest::addHuge));
        Module module = context.parseModule(PROGRAM)) {
      Operation op = only(module, "t.op");
      assertEquals(
          Map.of(
              op.result(),
              IntRange.unsigned(128, HUGE.add(BigInteger.ONE), HUGE.add(BigInteger.TWO))),
          IntRanges.infer(op, Map.of(op.operand(0), IntRange.unsigned(8, 1, 2))));
      module.runPipeline("int-range-optimizations");
      assertContains("ugt", only(module, "arith.cmpi").toString());
    }
  }

  @Test
  void theWrongWidthFailsTheCallback() {
    try (Context context =
            contextWith(
                IntRanges.modelFromKnown(
                    (op, ranges) -> ranges.set(op.result(), IntRange.signed(8, 0, 1))));
        Module module = context.parseModule(PROGRAM)) {
      assertWrongAnswer("t.op", () -> module.runPipeline("int-range-optimizations"));
    }
  }

  @Test
  void boundsCrossToMlirAndBackAtAnyWidth() {
    Random random = new Random(1);
    for (int width : new int[] {1, 7, 63, 64, 65, 128, 200}) {
      for (int i = 0; i < 20; i++) {
        BigInteger first = new BigInteger(width, random);
        BigInteger second = new BigInteger(width, random);
        BigInteger half = BigInteger.ONE.shiftLeft(width - 1);
        IntRange range =
            new IntRange(
                width,
                first.min(second),
                first.max(second),
                half.negate(),
                half.subtract(BigInteger.ONE));
        assertEquals(range, range.combine(IntRange.Operator.UNION, range));
      }
    }
  }

  @Test
  void arithmeticIsMlirs() {
    IntRange range = IntRange.signed(8, 100, 120);
    assertEquals(
        BigInteger.valueOf(200), range.combine(IntRange.Operator.ADD, range).unsignedMinimum());
    assertEquals(
        BigInteger.valueOf(127),
        range
            .combine(IntRange.Operator.ADD, IntRange.signed(8, 0, 20), IntRange.NoWrap.SIGNED)
            .signedMaximum());
    assertEquals(
        Optional.of(BigInteger.valueOf(65535)),
        IntRange.signed(8, -1, -1).resizeSigned(16).constant());
    assertThrows(IllegalArgumentException.class, () -> IntRange.signed(8, 0, 128));
    assertThrows(IllegalArgumentException.class, () -> IntRange.unsigned(8, 2, 1));
    assertThrows(
        IllegalArgumentException.class,
        () -> range.combine(IntRange.Operator.ADD, IntRange.signed(9, 0, 0)));
  }
}
