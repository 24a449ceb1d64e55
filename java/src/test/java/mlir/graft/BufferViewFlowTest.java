// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.TWO_BUFFERS;
import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertMisdefined;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.assertUnsupported;
import static mlir.graft.Fixtures.assertWrongAnswer;
import static mlir.graft.Fixtures.freedEarly;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class BufferViewFlowTest {
  private static final BufferViewFlow.Model OF_SECOND =
      BufferViewFlow.model(op -> List.of(new BufferViewFlow.Alias(op.result(), op.operand(1))));

  private static Dialect pick(Consumer<OpDefinition> define) {
    return oneOp(
        op ->
            define.accept(
                op.operand("first", ANY_TYPE)
                    .operand("second", ANY_TYPE)
                    .result("picked", ANY_TYPE)));
  }

  @Test
  void anOpThatSaysNothingMayAliasAnyOperand() {
    Dialect silent = pick(op -> {});
    assertEquals(List.of(), freedEarly(silent));
    try (Context context = Context.with(silent)) {
      Operation op = only(context.parseModule(TWO_BUFFERS), "t.op");
      assertFalse(op.hasInterface(BufferViewFlow.INTERFACE));
      assertEquals(op.operands(), BufferViewFlow.aliasSources(op, op.result()));
    }
  }

  @Test
  void whatAnOpSaysIsTheWholeTruth() {
    assertEquals(List.of("first", "second"), freedEarly(pick(OpDefinition::noAlias)));
    assertEquals(List.of("second"), freedEarly(pick(op -> op.mayAlias("picked", "first"))));
    assertEquals(List.of("first"), freedEarly(pick(op -> op.implement(OF_SECOND))));
  }

  @Test
  void declaredAliasesAndAModelAddUp() {
    assertEquals(
        List.of(), freedEarly(pick(op -> op.mayAlias("picked", "first").implement(OF_SECOND))));
  }

  @Test
  void modelsCanBeAttached() {
    assertEquals(
        List.of("first", "second"),
        freedEarly(pick(op -> {}), Extension.builder().op("t.op", OpExtension::noAlias).build()));
    assertEquals(
        List.of("first"),
        freedEarly(
            pick(op -> {}), Extension.builder().op("t.op", op -> op.implement(OF_SECOND)).build()));
  }

  @Test
  void aBufferThatCanOnlyBeItsSourceNeedsNoCheckAtRunTime() {
    String program =
        """
        func.func @f(%given: memref<i32>, %c: i1) -> i1 {
          %new = memref.alloc() : memref<i32>
          %picked = "t.op"(%given, %new) : (memref<i32>, memref<i32>) -> memref<i32>
          %owned = bufferization.dealloc (%new : memref<i32>) if (%c) retain (%picked : memref<i32>)
          return %owned : i1
        }
        """;
    Function<OpModel, Integer> checks =
        model -> {
          try (Context context = Context.with(pick(op -> op.implement(model)))) {
            Module module = context.parseModule(program);
            module.runPipeline("buffer-deallocation-simplification");
            return all(module, "bufferization.dealloc").size();
          }
        };
    assertEquals(1, checks.apply(OF_SECOND));
    assertEquals(
        0, checks.apply(OF_SECOND.terminalBufferIf((op, value) -> !value.equals(op.result()))));
    assertFails(
        ArithmeticException.class,
        "unsure",
        () ->
            checks.apply(
                OF_SECOND.terminalBufferIf(
                    (op, value) -> {
                      throw new ArithmeticException("unsure");
                    })));
  }

  @Test
  void anAliasMustNameDeclaredParts() {
    assertMisdefined("'third'", () -> pick(op -> op.mayAlias("picked", "third")));
    assertMisdefined("'first'", () -> pick(op -> op.mayAlias("first", "second")));
    assertRefused(
        MlirException.Code.ALREADY_EXISTS,
        "already",
        () -> pick(op -> op.noAlias().implement(OF_SECOND)));
  }

  @Test
  void aQueryChecksItsValue() {
    try (Context context = Context.with(pick(op -> op.implement(OF_SECOND)))) {
      Module module = context.parseModule(TWO_BUFFERS);
      Operation op = only(module, "t.op");
      Operation load = only(module, "memref.load");
      Value foreign = only(context.parseModule(TWO_BUFFERS), "t.op").result();
      assertTrue(op.hasInterface(BufferViewFlow.INTERFACE));
      assertEquals(List.of(op.operand(1)), BufferViewFlow.aliasSources(op, op.result()));
      assertRefused(
          MlirException.Code.INVALID_ARGUMENT,
          "no result",
          () -> BufferViewFlow.aliasSources(op, op.operand(0)));
      assertFails(
          IllegalArgumentException.class,
          "another module",
          () -> BufferViewFlow.aliasSources(op, foreign));
      assertUnsupported(() -> BufferViewFlow.aliasSources(load, load.result()));
    }
  }

  @Test
  void aWrongOrFailingModelThrows() {
    Consumer<Function<Operation, List<BufferViewFlow.Alias>>> run =
        aliases -> freedEarly(pick(op -> op.implement(BufferViewFlow.model(aliases))));
    assertWrongAnswer(
        "one of its operands",
        () -> run.accept(op -> List.of(new BufferViewFlow.Alias(op.operand(0), op.result()))));
    assertWrongAnswer("null", () -> run.accept(op -> null));
    assertFails(
        ArithmeticException.class,
        "unsure",
        () ->
            run.accept(
                op -> {
                  throw new ArithmeticException("unsure");
                }));
  }
}
