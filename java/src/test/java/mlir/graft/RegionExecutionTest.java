// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertMisdefined;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.only;
import static mlir.graft.Fixtures.parentName;
import static mlir.graft.RegionExecution.regionExecution;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class RegionExecutionTest {
  private static final String ALLOCATING =
      """
      func.func @f(%x: i32) {
        "t.op"() ({
          %m = memref.alloc() : memref<i32>
          memref.store %x, %m[] : memref<i32>
          "t.end"() : () -> ()
        }) : () -> ()
        return
      }
      """;

  private static Dialect withBody(Consumer<OpDefinition> define) {
    return Dialect.builder("t")
        .op("op", op -> define.accept(op.region("body")))
        .op("end", op -> op.traits(Trait.TERMINATOR, Trait.RETURN_LIKE).pure())
        .build();
  }

  private static String placeOfAllocation(Consumer<OpDefinition> define) {
    try (Context context =
        Context.with(withBody(define.andThen(op -> op.implement(Loops.model()))))) {
      Module module = context.parseModule(ALLOCATING);
      module.runPipeline("func.func(buffer-loop-hoisting)");
      return parentName(only(module, "memref.alloc"));
    }
  }

  @Test
  void anAllocationLeavesOnlyALoopThatRunsInSequence() {
    assertEquals("t.op", placeOfAllocation(op -> {}));
    assertEquals(
        "t.op", placeOfAllocation(op -> op.regionExecution("body", RegionExecution.IN_PARALLEL)));
    assertEquals(
        "func.func",
        placeOfAllocation(op -> op.regionExecution("body", RegionExecution.IN_SEQUENCE)));
  }

  @Test
  void whatIsDeclaredIsAnswered() {
    for (RegionExecution execution : RegionExecution.values()) {
      try (Context context = Context.with(withBody(op -> op.regionExecution("body", execution)))) {
        assertEquals(execution, regionExecution(only(context.parseModule(ALLOCATING), "t.op"), 0));
      }
    }
  }

  @Test
  void anyOpHasAnAnswer() {
    try (Context context = Context.with(withBody(op -> {}))) {
      Operation silent = only(context.parseModule(ALLOCATING), "t.op");
      Module stock =
          context.parseModule(
              "func.func @f(%n: index, %c: i1) { scf.for %i = %n to %n step %n { scf.if %c {} } return }");
      assertEquals(RegionExecution.IN_PARALLEL, regionExecution(silent, 0));
      assertEquals(RegionExecution.IN_SEQUENCE, regionExecution(only(stock, "scf.for"), 0));
      assertEquals(RegionExecution.ONCE, regionExecution(only(stock, "scf.if"), 0));
      assertRefused(
          MlirException.Code.INVALID_ARGUMENT, "region index 1", () -> regionExecution(silent, 1));
      assertRefused(
          MlirException.Code.INVALID_ARGUMENT,
          "region index -1",
          () -> regionExecution(silent, -1));
    }
  }

  @Test
  void aRegionIsDeclaredFirstAndRunsInOneWay() {
    assertFails(
        MlirException.class,
        "'other'",
        () -> withBody(op -> op.regionExecution("other", RegionExecution.ONCE)));
    assertMisdefined(
        "two executions",
        () ->
            withBody(
                op ->
                    op.regionExecution("body", RegionExecution.ONCE)
                        .regionExecution("body", RegionExecution.IN_SEQUENCE)));
  }
}
