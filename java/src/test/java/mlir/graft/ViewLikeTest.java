// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.TWO_BUFFERS;
import static mlir.graft.Fixtures.assertMisdefined;
import static mlir.graft.Fixtures.assertUnsupported;
import static mlir.graft.Fixtures.assertWrongAnswer;
import static mlir.graft.Fixtures.freedEarly;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ViewLikeTest {
  private static Dialect view(Consumer<OpDefinition> define) {
    return oneOp(
        op ->
            define.accept(
                op.operand("first", ANY_TYPE)
                    .operand("second", ANY_TYPE)
                    .result("view", ANY_TYPE)));
  }

  @Test
  void onlyTheSourceOfAViewIsKeptAlive() {
    assertEquals(List.of("first"), freedEarly(view(op -> op.viewSource("second"))));
    assertEquals(
        List.of("second"), freedEarly(view(op -> op.implement(ViewLike.model(each -> 0)))));
  }

  @Test
  void anyOpIsAskedForItsSource() {
    try (Context context = Context.with(view(op -> op.viewSource("second")))) {
      Module module = context.parseModule(TWO_BUFFERS);
      Operation op = only(module, "t.op");
      assertTrue(op.hasInterface(ViewLike.INTERFACE));
      assertEquals(op.operand("second"), ViewLike.viewSource(op));
      assertEquals(List.of(op.operand("second")), BufferViewFlow.aliasSources(op, op.result()));
      assertUnsupported(() -> ViewLike.viewSource(only(module, "memref.load")));
      Operation cast =
          only(
              context.parseModule(
                  "%m = memref.alloc() : memref<4xi8> %c = memref.cast %m : memref<4xi8> to memref<?xi8>"),
              "memref.cast");
      assertEquals(cast.operand(0), ViewLike.viewSource(cast));
    }
  }

  @Test
  void aModelCanBeAttached() {
    assertEquals(
        List.of("first"),
        freedEarly(
            view(op -> {}),
            Extension.builder().op("t.op", op -> op.implement(ViewLike.model(each -> 1))).build()));
  }

  @Test
  void anOpThatALateModelMakesInvalidReachesNoPass() {
    try (Context context =
        Context.with(oneOp(op -> op.variadicOperand("x", ANY_TYPE).result("view", ANY_TYPE)))) {
      Module module =
          context.parseModule(
              """
              func.func @f(%m: memref<i32>, %c: i1) -> i1 {
                %v = "t.op"() : () -> memref<i32>
                %owned = bufferization.dealloc (%m : memref<i32>) if (%c) retain (%v : memref<i32>)
                return %owned : i1
              }
              """);
      context.apply(
          Extension.builder().op("t.op", op -> op.implement(ViewLike.model(each -> 0))).build());
      assertWrongAnswer(
          "no operand #0", () -> module.runPipeline("buffer-deallocation-simplification"));
    }
  }

  @Test
  void aSourceMustBeOneThatTheOpAlwaysHas() {
    assertMisdefined("'third'", () -> view(op -> op.viewSource("third")));
    assertMisdefined(
        "'rest'", () -> view(op -> op.variadicOperand("rest", ANY_TYPE).viewSource("rest")));
    assertMisdefined("first result", () -> oneOp(op -> op.operand("x", ANY_TYPE).viewSource("x")));
    assertMisdefined(
        "both", () -> view(op -> op.viewSource("first").implement(ViewLike.model(each -> 0))));
  }

  @Test
  void aWrongOrFailingModelThrows() {
    assertWrongAnswer(
        "no operand #2", () -> freedEarly(view(op -> op.implement(ViewLike.model(each -> 2)))));
    RuntimeException failure = new RuntimeException("no source");
    Dialect failing =
        view(
            op ->
                op.implement(
                    ViewLike.model(
                        each -> {
                          throw failure;
                        })));
    assertSame(failure, assertThrows(RuntimeException.class, () -> freedEarly(failing)));
  }
}
