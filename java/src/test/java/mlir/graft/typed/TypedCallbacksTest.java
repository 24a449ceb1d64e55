// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import generated.Shapes;
import java.util.List;
import java.util.function.Consumer;
import mlir.graft.Context;
import mlir.graft.Conversion;
import mlir.graft.MlirException;
import mlir.graft.Module;
import mlir.graft.OpDefinition;
import mlir.graft.PatternSet;
import mlir.graft.Rewriter;
import mlir.graft.Value;
import mlir.graft.dialects.Arith;
import mlir.graft.dialects.Func;
import org.junit.jupiter.api.Test;

/** Verifiers, folders, patterns and conversions are given the view. */
class TypedCallbacksTest {
  static final String TWO_LINES =
      """
      func.func @f(%x: i32) -> i32 {
        %zero = arith.constant 0 : i32
        %a = "shapes.line"(%zero) <{side = 3 : i32}> : (i32) -> i32
        %b = "shapes.line"(%x) <{side = 7 : i32}> : (i32) -> i32
        %sum = arith.addi %a, %b : i32
        return %sum : i32
      }
      """;

  static Context withLine(Consumer<OpDefinition> amend) {
    return Context.with(ShapesDialect.builder().amendOp("line", amend).build());
  }

  private static List<Shapes.Side> sides(Module module) {
    return module.findAll(Shapes.Line.class).stream().map(Shapes.Line::side).toList();
  }

  @Test
  void aVerifierRejects() {
    try (Context context =
        withLine(
            op ->
                op.verifier(
                    Shapes.Line.class, (line, verdict) -> verdict.reject("is " + line.side())))) {
      assertInvalid("is LEFT", () -> context.parseModule(TWO_LINES));
    }
  }

  @Test
  void aFolderFindsTheConstantOfAnOperand() {
    try (Context context =
        withLine(
            op ->
                op.folder(
                    Shapes.Line.class,
                    (line, fold) -> {
                      assertFails(
                          IllegalArgumentException.class,
                          "is no operand",
                          () -> fold.constant(line.end()));
                      assertEquals(
                          fold.constantBigInteger("length"),
                          fold.constantBigInteger(line.length()));
                      fold.constantInt(line.length())
                          .ifPresent(length -> fold.result(line.length()));
                    }))) {
      Module module = context.parseModule(TWO_LINES);
      module.runPipeline("canonicalize");
      assertEquals(List.of(Shapes.Side.FAR_RIGHT), sides(module));
    }
  }

  private static void dropFarRight(Shapes.Line line, Rewriter rewriter) {
    if (line.side() == Shapes.Side.FAR_RIGHT) {
      rewriter.replace(line, Arith.muli(rewriter.before(line), line.length(), line.length()));
    }
  }

  @Test
  void aPatternHasAClassAsItsRoot() {
    try (Context context =
        withLine(op -> op.canonicalization(Shapes.Line.class, TypedCallbacksTest::dropFarRight))) {
      Module canonical = context.parseModule(TWO_LINES);
      canonical.runPipeline("canonicalize");
      assertEquals(List.of(Shapes.Side.LEFT), sides(canonical));

      Module rewritten = context.parseModule(TWO_LINES);
      PatternSet.builder()
          .add(Shapes.Line.class, TypedCallbacksTest::dropFarRight)
          .build()
          .applyGreedily(rewritten.operation(), rewritten.rewriter());
      assertEquals(canonical.toString(), rewritten.toString());
    }
  }

  @Test
  void aConversionGivesTheConvertedOperands() {
    try (Context context = withLine(op -> {})) {
      Module module = context.parseModule(TWO_LINES);
      Conversion.Builder target =
          Conversion.builder().legal(Arith.Muli.class).illegal(Arith.Addi.class);
      assertThrows(
          MlirException.class,
          () -> target.build().applyPartial(module.operation(), module.rewriter()));
      target
          .legalIf(Shapes.Line.class, line -> line.side() == Shapes.Side.LEFT)
          .pattern(
              Shapes.Line.class,
              (line, operands, rewriter, types) -> {
                assertEquals(line.side(), operands.side());
                assertEquals(2, operands.width());
                rewriter.replace(line, operands.length());
              })
          .pattern(
              Arith.Addi.class,
              (add, operands, rewriter, types) ->
                  rewriter.replace(
                      add, Arith.muli(rewriter.before(add), operands.lhs(), operands.rhs())))
          .build()
          .applyPartial(module.operation(), module.rewriter());
      Value argument = module.findAll(Func.FuncOp.class).get(0).body().entryBlock().argument(0);
      assertEquals(argument, module.findAll(Arith.Muli.class).get(0).rhs());
      assertEquals(List.of(Shapes.Side.LEFT), sides(module));
    }
  }
}
