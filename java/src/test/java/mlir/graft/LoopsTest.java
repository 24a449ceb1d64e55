// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertUnsupported;
import static mlir.graft.Fixtures.only;
import static mlir.graft.Fixtures.parentName;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static mlir.graft.TypeConstraint.I32;
import static mlir.graft.TypeConstraint.INDEX;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class LoopsTest {
  private static final String PROGRAM =
      """
      func.func @f(%n: index, %x: i32) -> i32 {
        %r = "t.op"(%n, %x) ({
        ^bb0(%i: index, %acc: i32):
          %square = arith.muli %x, %x : i32
          %next = arith.addi %acc, %square : i32
          "t.end"(%next) : (i32) -> ()
        }) : (index, i32) -> i32
        return %r : i32
      }
      """;

  private static Context contextWith(OpModel model) {
    return Context.with(
        Dialect.builder("t")
            .op(
                "op",
                op ->
                    op.operand("n", INDEX)
                        .operand("init", I32)
                        .result("r", I32)
                        .sizedRegion("body", 1)
                        .implement(model))
            .op(
                "end",
                op -> op.operand("next", ANY_TYPE).traits(Trait.TERMINATOR, Trait.RETURN_LIKE))
            .build());
  }

  private static void describe(Operation op, Loops.Description loop) {
    loop.region(0)
        .inductionVariable(
            op.region(0).entryBlock().argument(0),
            Index.of(0),
            Index.of(op.operand("n")),
            Index.of(2))
        .inits(Selection.part("init"))
        .iterationArguments(0, new Range(1, 1))
        .yieldedValues(0, new Range(0, 1))
        .results(new Range(0, 1));
  }

  @Test
  void theDefaultModelHoists() {
    try (Context context = contextWith(Loops.model());
        Module module = context.parseModule(PROGRAM)) {
      module.runPipeline("loop-invariant-code-motion");
      assertEquals("func.func", parentName(only(module, "arith.muli")));
      assertEquals("t.op", parentName(only(module, "arith.addi")));
    }
  }

  @Test
  void aDescriptionIsQueriedAndVerified() {
    try (Context context = contextWith(Loops.model(LoopsTest::describe));
        Module module = context.parseModule(PROGRAM)) {
      Operation op = only(module, "t.op");
      assertEquals(
          new Loops.Bounds(
              List.of(op.region(0).entryBlock().argument(0)),
              List.of(Index.of(0)),
              List.of(Index.of(op.operand(0))),
              List.of(Index.of(2))),
          Loops.bounds(op));
      assertUnsupported(() -> Loops.bounds(module.operation()));
      assertInvalid(
          "yielded value",
          () -> context.parseModule(PROGRAM.replace("(%next) : (i32)", "(%i) : (index)")));
    }
  }
}
