// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertUnsupported;
import static mlir.graft.Fixtures.assertWrongAnswer;
import static mlir.graft.Fixtures.loops;
import static mlir.graft.Fixtures.only;
import static mlir.graft.Fixtures.unaryOp;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MemoryEffectsTest {
  private static final Resource LOG = Resource.named("log");
  private static final Effect READ = Effect.of(Effect.Kind.READ);
  private static final Effect WRITE = Effect.of(Effect.Kind.WRITE);

  @Test
  void aModelsEffectsComeBackFromAQuery() {
    Dialect dialect =
        unaryOp(
            op ->
                op.implement(
                    MemoryEffects.model(
                        each ->
                            List.of(
                                READ.onOperand(0),
                                WRITE.on(each.result()).inResource(LOG).atStage(2).onFullRegion(),
                                READ.onSymbol(Attribute.ofSymbol(each.context(), "g"))))));
    try (Context context = Context.with(dialect)) {
      Operation op = only(context.parseModule(loops(1)), "t.op");
      List<Effect> effects = MemoryEffects.of(op);
      assertEquals(
          List.of(
              READ.on(op.operand(0)),
              WRITE.on(op.result()).inResource(LOG).atStage(2).onFullRegion(),
              READ.onSymbol(context.parseAttribute("@g"))),
          effects);
      assertEquals(Optional.of(op.result()), effects.get(1).value());
      assertEquals("log", effects.get(1).resource().name());
      assertEquals("g", effects.get(2).symbol().orElseThrow().asSymbol());
      assertFalse(MemoryEffects.wouldBeTriviallyDead(op));
    }
  }

  @Test
  void declaredEffectsAddUp() {
    Dialect dialect =
        unaryOp(
            op ->
                op.implement(MemoryEffects.always(Effect.Kind.READ, "x"))
                    .implement(MemoryEffects.always(Effect.Kind.READ, LOG)));
    try (Context context = Context.with(dialect)) {
      Module module = context.parseModule(loops(1));
      Operation op = only(module, "t.op");
      List<Effect> expected = List.of(READ.on(op.operand("x")), READ.inResource(LOG));
      assertEquals(expected, MemoryEffects.of(op));
      assertEquals(Optional.of(expected), MemoryEffects.recursivelyOf(only(module, "scf.for")));
      assertFalse(MemoryEffects.isMemoryEffectFree(op));
      assertTrue(MemoryEffects.wouldBeTriviallyDead(op));
    }
  }

  @Test
  void cppOpsAnswerToo() {
    try (Context context = Context.with()) {
      Operation alloca =
          only(
              context.parseModule("func.func @f() { %m = memref.alloca() : memref<f32> return }"),
              "memref.alloca");
      Effect effect = MemoryEffects.of(alloca).get(0);
      assertEquals(Effect.Kind.ALLOCATE, effect.kind());
      assertEquals(Resource.AUTOMATIC_ALLOCATION_SCOPE, effect.resource());
    }
  }

  @Test
  void anOpThatDeclaresNothingHasUnknownEffects() {
    try (Context context = Context.with(unaryOp(op -> {}))) {
      Module module = context.parseModule(loops(1));
      assertUnsupported(() -> MemoryEffects.of(only(module, "t.op")));
      assertEquals(Optional.empty(), MemoryEffects.recursivelyOf(only(module, "scf.for")));
    }
  }

  @Test
  void anEffectOnAStrangersValueFailsTheCallback() {
    Dialect dialect =
        unaryOp(
            op ->
                op.implement(
                    MemoryEffects.model(
                        each -> List.of(READ.on(each.parent().orElseThrow().result())))));
    try (Context context = Context.with(dialect)) {
      assertWrongAnswer(
          "t.op", () -> MemoryEffects.of(only(context.parseModule(loops(1)), "t.op")));
    }
  }
}
