// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertWrongAnswer;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A pattern that declines, fails or spoils an op leaves the IR as it was. */
class UndoTest {
  private final Context context = Context.with();
  private final Module module =
      context.parseModule(
          """
          func.func @f(%x: f32, %y: f32, %m: memref<f32>) -> i1 {
            memref.store %x, %m[] : memref<f32>
            %less = arith.cmpf olt, %x, %y : f32
            return %less : i1
          }
          """);
  private final String before = module.toString();

  @AfterEach
  void nothingHasChanged() {
    try (context) {
      assertEquals(before, module.toString());
      module.verify();
    }
  }

  private boolean apply(RewritePattern pattern) {
    context.loadDialect("scf");
    return PatternSet.builder()
        .add("arith.cmpf", pattern)
        .build()
        .applyGreedily(module.operation(), module.rewriter());
  }

  private static Operation store(Operation comparison) {
    return comparison.block().orElseThrow().operations().get(0);
  }

  @Test
  void aPatternSetsAnAttributeOfTheWrongKind() {
    assertInvalid(
        "predicate",
        () ->
            apply(
                (op, rewriter) -> {
                  rewriter.setOperand(op, 1, op.operand(0));
                  rewriter.setAttribute(op, "predicate", Attribute.unit(op.context()));
                }));
  }

  @Test
  void aPatternLeavesItsOpInvalid() {
    assertWrongAnswer(
        "predicate", () -> apply((op, rewriter) -> rewriter.removeAttribute(op, "predicate")));
    assertWrongAnswer(
        "arith.cmpf",
        () -> apply((op, rewriter) -> rewriter.setOperand(op, 0, store(op).operand(1))));
  }

  @Test
  void aPatternLeavesAnotherOpInvalid() {
    assertWrongAnswer(
        "memref.store",
        () -> apply((op, rewriter) -> rewriter.setOperand(store(op), 1, op.operand(0))));
  }

  @Test
  void aPatternThrowsAfterChangesOfEveryKind() {
    RuntimeException boom = new ArithmeticException();
    RewritePattern pattern =
        (op, rewriter) -> {
          Operation function = op.parent().orElseThrow();
          Operation store = store(op);
          rewriter.moveOp(store, rewriter.after(op));
          rewriter.setAttribute(store, "t.moved", Attribute.unit(op.context()));
          rewriter.replace(op, rewriter.before(op).constant(Attribute.ofBool(op.context(), true)));
          rewriter.erase(store);
          Symbols.setVisibility(function, rewriter, Symbols.Visibility.PRIVATE);
          rewriter.appendBlock(function.region(0), List.of());
          throw boom;
        };
    assertSame(boom, assertThrows(ArithmeticException.class, () -> apply(pattern)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPatternDeclinesAfterMovingOneOfItsOpsIntoAnother(boolean holderFirst) {
    AtomicInteger runs = new AtomicInteger();
    assertTrue(
        apply(
            (op, rewriter) -> {
              runs.incrementAndGet();
              Builder builder = rewriter.before(op);
              OpBuilder holder =
                  builder
                      .op("scf.execute_region")
                      .results()
                      .region(List.of(), (body, block) -> body.op("scf.yield").build());
              OpBuilder held = builder.op("memref.store").operands(store(op).operands());
              Operation first = (holderFirst ? holder : held).build();
              Operation second = (holderFirst ? held : holder).build();
              rewriter.moveOp(
                  holderFirst ? second : first,
                  rewriter.atStart((holderFirst ? first : second).region(0).entryBlock()));
            }));
    assertEquals(1, runs.get());
  }

  @Test
  void aPatternDeclinesAfterMovingOneOfItsOpsOutOfAnother() {
    assertTrue(
        apply(
            (op, rewriter) -> {
              Operation holder =
                  rewriter
                      .before(op)
                      .op("scf.execute_region")
                      .results()
                      .region(
                          List.of(),
                          (body, block) -> {
                            body.op("memref.store").operands(store(op).operands()).build();
                            body.op("scf.yield").build();
                          })
                      .build();
              rewriter.moveOp(holder.findAll("memref.store").get(0), rewriter.after(op));
            }));
  }
}
