// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertUnsupported;
import static mlir.graft.Fixtures.only;
import static mlir.graft.Fixtures.parentName;
import static mlir.graft.TypeConstraint.I1;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class RegionBranchesTest {
  /** The op runs its body on {@code x} if {@code cond} holds, and otherwise gives {@code x}. */
  private static final RegionBranches.Model MODEL =
      RegionBranches.model(
              (op, source) ->
                  source == Edge.PARENT
                      ? List.of(Edge.to(op.region(0)), Edge.outOf(op))
                      : List.of(Edge.outOf(op)))
          .entryOperands((op, target) -> Selection.from(1));

  private static final String PROGRAM =
      """
      func.func @f(%unknown: i32) -> i32 {
        %true = arith.constant true
        %three = arith.constant 3 : i32
        %sunk = arith.muli %unknown, %unknown : i32
        %r = "t.op"(%true, %three) ({
        ^bb0(%x: i32):
          %square = arith.muli %x, %x : i32
          "t.end"(%sunk, %square) : (i32, i32) -> ()
        }) : (i1, i32) -> i32
        return %r : i32
      }
      """;

  private static Context contextWith(OpModel model) {
    return Context.with(
        Dialect.builder("t")
            .op(
                "op",
                op ->
                    op.operand("cond", I1)
                        .operand("x", I32)
                        .result("r", I32)
                        .sizedRegion("body", 1)
                        .implement(model))
            .op(
                "end",
                op ->
                    op.operand("ignored", I32)
                        .operand("value", I32)
                        .traits(Trait.TERMINATOR)
                        .implement(
                            RegionBranches.terminatorModel()
                                .successorOperands((end, target) -> Selection.part("value"))
                                .successors(
                                    (end, constants) ->
                                        List.of(Edge.outOf(end.parent().orElseThrow())))))
            .build());
  }

  private static OptionalLong resultAfterSccp(OpModel model) {
    try (Context context = contextWith(model);
        Module module = context.parseModule(PROGRAM)) {
      module.runPipeline("sccp");
      return only(module, "func.return").operand(0).constantInt();
    }
  }

  @Test
  void edgesAreQueried() {
    try (Context context = contextWith(MODEL);
        Module module = context.parseModule(PROGRAM)) {
      assertEquals(
          List.of(new Edge(0, new Range(0, 1)), new Edge(Edge.PARENT, new Range(0, 1))),
          RegionBranches.successors(only(module, "t.op"), Edge.PARENT));
      assertUnsupported(() -> RegionBranches.successors(module.operation(), 0));
    }
  }

  @Test
  void aConstantFlowsAlongTheEdgesThatAreLeft() {
    assertEquals(OptionalLong.empty(), resultAfterSccp(MODEL));
    assertEquals(
        OptionalLong.of(9),
        resultAfterSccp(
            MODEL.entrySuccessors(
                (op, constants) ->
                    constants.get(0).isPresent()
                        ? List.of(Edge.to(op.region(0)))
                        : RegionBranches.successors(op, Edge.PARENT))));
  }

  @Test
  void anOpSinksIntoARegionThatRunsAtMostOnce() {
    Map.of(
            RegionBranches.Invocations.between(0, 1),
            "t.op",
            RegionBranches.Invocations.atLeast(0),
            "func.func")
        .forEach(
            (bounds, parent) -> {
              try (Context context =
                      contextWith(MODEL.invocationBounds((op, constants, region) -> bounds));
                  Module module = context.parseModule(PROGRAM)) {
                module.runPipeline("control-flow-sink");
                assertEquals(
                    parent,
                    parentName(only(module, "t.end").operand(0).definingOp().orElseThrow()));
              }
            });
  }

  @Test
  void anEdgeToNoRegionIsRefused() {
    try (Context context =
        contextWith(RegionBranches.model((op, source) -> List.of(new Edge(7, new Range(0, 0)))))) {
      assertFails(MlirException.class, "t.op", () -> context.parseModule(PROGRAM));
    }
  }
}
