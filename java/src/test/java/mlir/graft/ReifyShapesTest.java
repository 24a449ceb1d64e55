// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertUnsupported;
import static mlir.graft.Fixtures.assertWrongAnswer;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.ANY_TENSOR;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReifyShapesTest {
  private static final String PROGRAM =
      """
      func.func @f(%t: tensor<4x?xf32>) -> index {
        %c1 = arith.constant 1 : index
        %r = "t.op"(%t) : (tensor<4x?xf32>) -> tensor<4x?xf32>
        %d = tensor.dim %r, %c1 : tensor<4x?xf32>
        return %d : index
      }
      """;

  private static Context contextWith(OpModel model) {
    return Context.with(
        oneOp(op -> op.operand("x", ANY_TENSOR).result("y", ANY_TENSOR).pure().implement(model)));
  }

  static List<OpModel> levels() {
    return List.of(
        ReifyShapes.model()
            .dimension(
                (op, builder, result, dimension) -> builder.size(op.operand("x"), dimension)),
        ReifyShapes.model().shape((op, builder, result) -> builder.sizes(op.operand("x"))),
        ReifyShapes.model().shapes((op, builder) -> List.of(builder.sizes(op.operand("x")))));
  }

  @ParameterizedTest
  @MethodSource("levels")
  void anyLevelAnswersEveryQueryAndPass(OpModel model) {
    try (Context context = contextWith(model);
        Module module = context.parseModule(PROGRAM)) {
      Operation op = only(module, "t.op");
      Builder builder = module.rewriter().before(op);
      assertEquals(Index.of(4), ReifyShapes.dimension(op, builder, 0, 0));
      for (Size size :
          List.of(
              ReifyShapes.dimension(op, builder, 0, 1),
              ReifyShapes.shape(op, builder, 0).get(1),
              ReifyShapes.shapes(op, builder).get(0).get(1))) {
        Operation dim =
            assertInstanceOf(Index.Dynamic.class, size).value().definingOp().orElseThrow();
        assertEquals(op.operand("x"), dim.operand(0));
      }
      assertFails(
          MlirException.class, "invalid result index", () -> ReifyShapes.shape(op, builder, 1));
      assertFails(
          MlirException.class, "invalid dimension", () -> ReifyShapes.dimension(op, builder, 0, 2));
      module.runPipeline("resolve-ranked-shaped-type-result-dims");
      assertEquals(List.of(), all(module, "t.op"));
    }
  }

  @Test
  void decliningAndThrowingLeaveTheIrAsItWas() {
    AtomicBoolean broken = new AtomicBoolean();
    AtomicReference<Builder> kept = new AtomicReference<>();
    OpModel model =
        ReifyShapes.model()
            .shape(
                (op, builder, result) -> {
                  kept.set(builder);
                  builder.sizes(op.operand("x"));
                  if (broken.get()) {
                    throw new ArithmeticException();
                  }
                  return List.of();
                });
    try (Context context = contextWith(model);
        Module module = context.parseModule(PROGRAM)) {
      String before = module.toString();
      Operation op = only(module, "t.op");
      Builder builder = module.rewriter().before(op);
      assertEquals(Size.UNKNOWN, ReifyShapes.dimension(op, builder, 0, 1));
      broken.set(true);
      assertThrows(ArithmeticException.class, () -> ReifyShapes.dimension(op, builder, 0, 1));
      assertFails(
          IllegalStateException.class,
          "kept past",
          () -> kept.get().constant(context.parseAttribute("1")));
      assertEquals(before, module.toString());
    }
  }

  @Test
  void anAnswerThatCannotBeRightFailsTheCallback() {
    Map<String, OpModel> models =
        Map.of(
            "1 sizes, not 2",
                ReifyShapes.model().shape((op, builder, result) -> List.of(Index.of(4))),
            "2 shapes, not 1",
                ReifyShapes.model().shapes((op, builder) -> List.of(List.of(), List.of())),
            "index",
                ReifyShapes.model()
                    .dimension((op, builder, result, dimension) -> Index.of(op.operand("x"))));
    models.forEach(
        (message, model) -> {
          try (Context context = contextWith(model);
              Module module = context.parseModule(PROGRAM)) {
            assertWrongAnswer(
                message, () -> module.runPipeline("resolve-ranked-shaped-type-result-dims"));
          }
        });
  }

  @Test
  void cppOpsAnswerToo() {
    try (Context context = Context.with();
        Module module =
            context.parseModule(
                "%n = arith.constant 3 : index %t = tensor.empty(%n) : tensor<2x?xi8>")) {
      Operation empty = only(module, "tensor.empty");
      Builder builder = module.rewriter().before(empty);
      assertEquals(
          List.of(Index.of(2), Index.of(empty.operand(0))), ReifyShapes.shape(empty, builder, 0));
      assertUnsupported(() -> ReifyShapes.shapes(only(module, "arith.constant"), builder));
    }
  }
}
