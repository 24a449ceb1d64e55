// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.*;
import static mlir.graft.TypeConstraint.*;
import static org.junit.jupiter.api.Assertions.*;

import java.util.List;
import org.junit.jupiter.api.Test;

class MemorySpaceCastTest {
  private static final String SOURCE =
      """
      func.func @f(%near: memref<i8, 1>) -> memref<i8> {
        %far = "t.cast"(%near) : (memref<i8, 1>) -> memref<i8>
        %view = "t.use"(%far) : (memref<i8>) -> memref<i8>
        return %view : memref<i8>
      }
      """;
  private static final MemorySpaceCast.Model CAST =
      MemorySpaceCast.model()
          .sourcePromotableIf(op -> true)
          .validCastIf((op, source, target) -> !source.equals(target));
  private static final MemorySpaceCast.ConsumerModel ACCEPTING =
      MemorySpaceCast.consumerModel().acceptsSourceIf((op, operand, source) -> operand == 0);

  private static Context with(OpModel cast, OpModel consumer) {
    return Context.with(
        Dialect.builder("t")
            .op(
                "cast",
                op -> op.operand("x", ANY_MEMREF).result("y", ANY_MEMREF).pure().implement(cast))
            .op(
                "use",
                op -> op.operand("x", ANY_MEMREF).result("y", ANY_MEMREF).implement(consumer))
            .build());
  }

  private static String typesOfUse(OpModel cast, OpModel consumer) {
    try (Context context = with(cast, consumer)) {
      Module module = context.parseModule(SOURCE);
      module.runPipeline("bubble-down-memory-space-casts");
      Operation use = only(module, "t.use");
      return use.operand(0).type() + " -> " + use.result().type();
    }
  }

  @Test
  void aConsumerPassesOverAPromotableCast() {
    assertEquals("memref<i8, 1> -> memref<i8>", typesOfUse(CAST, ACCEPTING));
    assertEquals("memref<i8> -> memref<i8>", typesOfUse(MemorySpaceCast.model(), ACCEPTING));
    assertEquals(
        "memref<i8, 1> -> memref<i8, 1>",
        typesOfUse(
            CAST,
            MemorySpaceCast.consumerModel()
                .rebuild(
                    (op, operand, source, builder) ->
                        builder.cloneOp(op, List.of(source), List.of(source.type())).results())));
    assertMisdefined(
        "'acceptsSource' or 'rebuild'", () -> with(CAST, MemorySpaceCast.consumerModel()));
  }

  @Test
  void theQueriesGiveWhatTheModelSays() {
    try (Context context = with(CAST, ACCEPTING)) {
      Module module = context.parseModule(SOURCE);
      Operation cast = only(module, "t.cast");
      Type far = cast.result().type();
      assertTrue(cast.hasInterface(MemorySpaceCast.INTERFACE));
      assertTrue(context.opHasInterface("t.use", MemorySpaceCast.CONSUMER_INTERFACE));
      assertEquals(new MemorySpaceCast.Source(cast.operand(0), true), MemorySpaceCast.source(cast));
      assertTrue(MemorySpaceCast.isValidCast(cast, cast.operand(0).type(), far));
      assertFalse(MemorySpaceCast.isValidCast(cast, far, far));
      assertUnsupported(() -> MemorySpaceCast.source(only(module, "t.use")));
    }
  }
}
