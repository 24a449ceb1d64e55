// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.*;
import static mlir.graft.TypeConstraint.*;
import static org.junit.jupiter.api.Assertions.*;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class BufferDeallocationTest {
  private static final String MAKE = "%m = \"t.op\"(%in, %c) : (memref<i8>, i1) -> memref<i8>";
  private static final String USED =
      "func.func private @f(%in: memref<i8>, %c: i1) { " + MAKE + " return }";
  private static final String RETURNED =
      "func.func @f(%in: memref<i8>, %c: i1) -> memref<i8> { " + MAKE + " return %m : memref<i8> }";

  private static String deallocated(String source, OpModel model) {
    Dialect dialect =
        oneOp(
            op ->
                op.operand("in", ANY_MEMREF)
                    .operand("fresh", I1)
                    .result("out", ANY_MEMREF)
                    .implement(model));
    try (Context context = Context.with(dialect)) {
      assertTrue(context.opHasInterface("t.op", BufferDeallocation.INTERFACE));
      Module module = context.parseModule(source);
      module.runPipeline("ownership-based-buffer-deallocation");
      return module.print();
    }
  }

  @Test
  void aResultIsFreedIfItsOwnershipSaysSo() {
    AtomicReference<BufferDeallocation.Deallocator> kept = new AtomicReference<>();
    AtomicReference<Value> operand = new AtomicReference<>();
    assertContains(
        "if (%false, %arg1)",
        deallocated(
            USED,
            BufferDeallocation.model()
                .process(
                    (op, deallocator, builder, verdict) -> {
                      kept.set(deallocator);
                      operand.set(op.operand("in"));
                      assertEquals(
                          OptionalLong.of(0),
                          deallocator.ownership(op.operand("in")).orElseThrow().constantInt());
                      deallocator.setOwnership(op.result(), op.operand("fresh"));
                    })));
    assertFails(
        IllegalStateException.class, "kept past", () -> kept.get().ownership(operand.get()));
    assertContains("if (%false)", deallocated(USED, BufferDeallocation.model()));
  }

  @Test
  void anOwnershipIsBuiltWhereItIsNeeded() {
    assertContains("bufferization.clone", deallocated(RETURNED, BufferDeallocation.model()));
    assertContains(
        "scf.if %arg1",
        deallocated(
            RETURNED,
            BufferDeallocation.model()
                .materializeOwnership(
                    (op, result, deallocator, builder) -> Optional.of(op.operand("fresh")))));
  }

  @Test
  void aRejectionOrAWrongAnswerFailsThePass() {
    assertInvalid(
        "leaks",
        () ->
            deallocated(
                USED,
                BufferDeallocation.model()
                    .process((op, deallocator, builder, verdict) -> verdict.reject("leaks"))));
    assertWrongAnswer(
        "no memref result",
        () ->
            deallocated(
                USED,
                BufferDeallocation.model()
                    .process(
                        (op, deallocator, builder, verdict) ->
                            deallocator.setOwnership(op.operand("in"), op.operand("fresh")))));
  }
}
