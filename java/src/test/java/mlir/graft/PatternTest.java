// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.loops;
import static mlir.graft.Fixtures.only;
import static mlir.graft.Fixtures.unaryOp;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class PatternTest {
  private static void square(Operation op, Rewriter rewriter) {
    Value x = op.operand("x");
    rewriter.replace(op, rewriter.before(op).op("arith.muli").operands(x, x).build().result());
  }

  private static void canonicalize(RewritePattern pattern) {
    try (Context context = Context.with(unaryOp(op -> op.canonicalization(pattern)));
        Module module = context.parseModule(loops(2))) {
      module.runPipeline("func.func(canonicalize)");
    }
  }

  @Test
  void theBestCanonicalizationApplies() {
    Dialect dialect =
        unaryOp(
            op ->
                op.canonicalization((each, rewriter) -> rewriter.replace(each, each.operand(0)))
                    .canonicalization(2, PatternTest::square));
    try (Context context = Context.with(dialect);
        Module module = context.parseModule(loops(4))) {
      module.runPipeline("func.func(canonicalize)");
      assertEquals(4, all(module, "arith.muli").size());
    }
  }

  @Test
  void aPatternThatOnlyBuildsHasDeclined() {
    try (Context context = Context.with(unaryOp(op -> {}));
        Module module = context.parseModule(loops(1))) {
      String before = module.toString();
      PatternSet set =
          PatternSet.builder()
              .add(
                  "t.op",
                  (op, rewriter) -> rewriter.before(op).op("t.op").operands(op.operands()).build())
              .build();
      assertTrue(set.applyGreedily(module.operation(), module.rewriter()));
      assertEquals(before, module.toString());
    }
  }

  @Test
  void applyingEndsOnlyTheViewsUnderItsRoot() {
    try (Context context = Context.with(unaryOp(op -> {}));
        Module module = context.parseModule(loops(2))) {
      List<Operation> ops = all(module, "t.op");
      Operation first = all(module, "func.func").get(0);
      PatternSet.builder()
          .add("t.op", PatternTest::square)
          .build()
          .applyGreedily(first, module.rewriter());
      assertFails(IllegalStateException.class, "patterns have run", ops.get(0)::name);
      assertEquals(1, first.findAll("arith.muli").size());
      assertEquals(ops.get(1), only(module, "t.op"));
      assertEquals("t.op", ops.get(1).name());
    }
  }

  @Test
  void anErasedOpThrowsInThePatternToo() {
    assertFails(
        IllegalStateException.class,
        "erased",
        () ->
            canonicalize(
                (op, rewriter) -> {
                  Value result = op.result();
                  square(op, rewriter);
                  result.type();
                }));
  }

  @Test
  void aPatternStaysInItsFunction() {
    UnaryOperator<Operation> function = op -> op.parent().orElseThrow().parent().orElseThrow();
    assertFails(
        IllegalArgumentException.class,
        "must stay",
        () -> canonicalize((op, rewriter) -> rewriter.erase(function.apply(op))));
    assertFails(
        IllegalArgumentException.class,
        "outside",
        () ->
            canonicalize(
                (op, rewriter) -> rewriter.atEnd(function.apply(op).block().orElseThrow())));
    assertFails(
        IllegalStateException.class,
        "cannot apply patterns",
        () ->
            canonicalize(
                (op, rewriter) ->
                    PatternSet.builder().build().applyGreedily(function.apply(op), rewriter)));
  }

  @Test
  void aMalformedOpNeverReachesTheDriver() {
    assertInvalid(
        "arith.addi",
        () ->
            canonicalize(
                (op, rewriter) ->
                    rewriter.replace(
                        op,
                        rewriter
                            .before(op)
                            .op("arith.addi")
                            .results(op.resultTypes())
                            .build()
                            .result())));
  }

  @Test
  void aBadBenefitIsRefused() {
    assertFails(
        MlirException.class,
        "benefit",
        () -> PatternSet.builder().add("", -1, PatternTest::square).build());
  }
}
