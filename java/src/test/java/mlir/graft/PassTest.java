// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.loops;
import static mlir.graft.Fixtures.unaryOp;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

/** A pass's name is taken for good, so each test has its own. */
class PassTest {
  private static final Dialect DIALECT = unaryOp(op -> {});

  @Test
  void aPipelineNamesAPassWithOptions() {
    Pass pass =
        Pass.builder("t-tag", "Tags functions")
            .anchor("func.func")
            .dependsOn("ub")
            .option("tag", "The name of the tag", "t.plain")
            .build(
                (function, rewriter, options, verdict) -> {
                  rewriter.setAttribute(
                      function, options.get("tag"), Attribute.unit(function.context()));
                  rewriter
                      .atStart(function.region(0).entryBlock())
                      .op("ub.poison")
                      .results(Type.index(function.context()))
                      .build();
                });
    try (Context context = Context.with(DIALECT, pass);
        Context again = Context.with(pass);
        Module module = context.parseModule(loops(4))) {
      module.runPipeline("func.func(t-tag,t-tag{tag=t.chosen})");
      assertTrue(
          all(module, "func.func").stream()
              .allMatch(op -> op.hasAttribute("t.plain") && op.hasAttribute("t.chosen")));
      assertEquals(8, all(module, "ub.poison").size());
      assertRefused(
          MlirException.Code.INVALID_ARGUMENT,
          "t-tag",
          () -> again.newModule().runPipeline("func.func(t-tag{absent=1})"));
    }
  }

  @Test
  void aPassAppliesPatternsAndKeepsItsOp() {
    PatternSet bypass =
        PatternSet.builder()
            .add("t.op", (op, rewriter) -> rewriter.replace(op, op.operands()))
            .build();
    Pass pass =
        Pass.builder("t-bypass", "")
            .build(
                (op, rewriter, options, verdict) -> {
                  Operation before = op.findAll("t.op").get(0);
                  bypass.applyGreedily(op, rewriter);
                  assertFails(IllegalStateException.class, "patterns have run", before::name);
                  assertEquals(List.of(), op.findAll("t.op"));
                  assertFails(
                      IllegalArgumentException.class, "must stay", () -> rewriter.erase(op));
                });
    try (Context context = Context.with(DIALECT, pass);
        Module module = context.parseModule(loops(4))) {
      module.runPipeline("func.func(t-bypass)");
      assertEquals(List.of(), all(module, "t.op"));
    }
  }

  @Test
  void aPassRejectsOrThrows() {
    RuntimeException boom = new ArithmeticException();
    PatternSet throwing =
        PatternSet.builder()
            .add(
                "t.op",
                (op, rewriter) -> {
                  throw boom;
                })
            .build();
    Pass rejects =
        Pass.builder("t-reject", "")
            .build((op, rewriter, options, verdict) -> verdict.reject("is not wanted"));
    Pass fails =
        Pass.builder("t-throw", "")
            .build((op, rewriter, options, verdict) -> throwing.applyGreedily(op, rewriter));
    try (Context context = Context.with(DIALECT, rejects, fails);
        Module module = context.parseModule(loops(4))) {
      assertInvalid(
          "'func.func' op is not wanted", () -> module.runPipeline("func.func(t-reject)"));
      assertSame(
          boom,
          assertThrows(ArithmeticException.class, () -> module.runPipeline("func.func(t-throw)")));
    }
  }

  @Test
  void aTakenNameIsRefused() {
    assertRefused(
        MlirException.Code.ALREADY_EXISTS,
        "cse",
        () -> Context.with(Pass.builder("cse", "").build((op, rewriter, options, verdict) -> {})));
  }
}
