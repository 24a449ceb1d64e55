// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.I64_ATTR;
import static mlir.graft.AttributeConstraint.TYPE_ATTR;
import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * A dialect of pointers to integers and to pairs of them, under {@code sroa} and {@code mem2reg}.
 */
class MemorySlotTest {
  private final List<String> heard = new CopyOnWriteArrayList<>();
  private final Context context =
      Context.with(
          Dialect.builder("t")
              .dependsOn("arith")
              .type("ptr", type -> {})
              .type(
                  "pair",
                  type ->
                      type.implement(
                          Sroa.destructurable(
                              pair ->
                                  Map.of(
                                      pair.context().parseAttribute("0"),
                                      pair.context().parseType("i32"),
                                      pair.context().parseAttribute("1"),
                                      pair.context().parseType("i32")))))
              .op("new", this::allocation)
              .op("several", MemorySlotTest::several)
              .op("field", MemorySlotTest::field)
              .op("swap", MemorySlotTest::swap)
              .op(
                  "note",
                  op ->
                      op.optionalOperand("p", ANY_TYPE)
                          .format("($p^ `:` type($p))? attr-dict")
                          .implement(
                              Mem2Reg.user()
                                  .removableIf((note, promotion) -> !note.hasAttribute("pinned"))
                                  .removeUses(
                                      (note, promotion, rewriter) -> {
                                        rewriter.setOperands(note, "p", List.of());
                                        return MemorySlot.Fate.KEEP;
                                      })))
              .build());

  @AfterEach
  void close() {
    context.close();
  }

  private static List<MemorySlot.Description> slots(Operation op) {
    return List.of(new MemorySlot.Description(op.result(), op.attribute("type").asType()));
  }

  private void allocation(OpDefinition op) {
    MemorySlot.Completion completion =
        (each, slot, rewriter) -> {
          heard.add("completed " + slot.type());
          assertFails(IllegalArgumentException.class, "must stay", () -> rewriter.erase(each));
          return MemorySlot.Fate.ERASE;
        };
    op.attribute("type", TYPE_ATTR)
        .result("p", TypeConstraint.exactly("!t.ptr"))
        .format("$type attr-dict")
        .implement(
            Mem2Reg.allocation(
                    each -> each.attribute("type").asType().isInteger() ? slots(each) : List.of())
                .defaultValue((each, slot, builder) -> builder.constant(slot.type(), 0))
                .onBlockArgument((each, slot, argument, builder) -> heard.add(argument.toString()))
                .onComplete(completion))
        .implement(
            Sroa.allocation(
                    MemorySlotTest::slots,
                    (each, slot, key, builder) ->
                        builder
                            .op("t.new")
                            .attribute(
                                "type", Attribute.ofType(slot.elementType(key).orElseThrow()))
                            .build()
                            .result())
                .onComplete(completion));
  }

  /** Allocates a slot for each result, and gives way to a smaller op whenever one is gone. */
  private static void several(OpDefinition op) {
    Function<Operation, List<MemorySlot.Description>> slots =
        each ->
            each.results().stream()
                .map(
                    pointer -> new MemorySlot.Description(pointer, each.attribute("type").asType()))
                .toList();
    MemorySlot.Completion shrink =
        (each, slot, rewriter) -> {
          List<Value> rest =
              each.results().stream().filter(pointer -> !pointer.equals(slot.pointer())).toList();
          if (!rest.isEmpty()) {
            Operation smaller =
                rewriter
                    .before(each)
                    .op("t.several")
                    .attribute("type", each.attribute("type"))
                    .results(rest.stream().map(Value::type).toList())
                    .build();
            for (int i = 0; i < rest.size(); i++) {
              rewriter.replaceAllUses(rest.get(i), smaller.result(i));
            }
          }
          return MemorySlot.Fate.ERASE;
        };
    op.attribute("type", TYPE_ATTR)
        .variadicResult("pointers", TypeConstraint.exactly("!t.ptr"))
        .format("$type `:` type($pointers) attr-dict")
        .implement(
            Mem2Reg.allocation(slots)
                .defaultValue((each, slot, builder) -> builder.constant(slot.type(), 0))
                .onComplete(shrink))
        .implement(
            Sroa.allocation(
                    slots,
                    (each, slot, key, builder) ->
                        builder
                            .op("t.new")
                            .attribute(
                                "type", Attribute.ofType(slot.elementType(key).orElseThrow()))
                            .build()
                            .result())
                .onComplete(shrink));
  }

  private static void field(OpDefinition op) {
    TypeConstraint pointer = TypeConstraint.exactly("!t.ptr");
    op.operand("p", pointer)
        .attribute("key", I64_ATTR)
        .result("q", pointer)
        .format("$p `at` $key attr-dict")
        .implement(
            Sroa.accessor(
                (field, split) -> {
                  split.useElement(field.attribute("key"));
                  split.requireSafeUse(
                      field.result(),
                      split.slot().elementType(field.attribute("key")).orElseThrow());
                  return true;
                },
                (field, split, rewriter) -> {
                  rewriter.replaceAllUses(
                      field.result(), split.elementPointer(field.attribute("key")));
                  return MemorySlot.Fate.ERASE;
                }));
  }

  private static void swap(OpDefinition op) {
    op.operand("p", TypeConstraint.exactly("!t.ptr"))
        .operand("value", I32)
        .result("old", I32)
        .format("$p `,` $value attr-dict")
        .implement(Sroa.safeAccess((swap, split) -> !swap.hasAttribute("unsafe")))
        .implement(
            Mem2Reg.access(
                    (swap, slot) -> Mem2Reg.Access.LOAD_AND_STORE,
                    (swap, promotion) -> promotion.blockingUses().equals(List.of(0)))
                .stored((swap, promotion, builder) -> swap.operand("value"))
                .removeUses(
                    (swap, promotion, rewriter) -> {
                      rewriter.replaceAllUses(
                          swap.result(), promotion.reachingDefinition().orElseThrow());
                      return MemorySlot.Fate.ERASE;
                    }));
  }

  private Module run(String pipeline, String body) {
    Module module =
        context.parseModule(
            "func.func @f(%c: i1, %x: i32) -> (i32, i32) {" + body + "return %a, %b : i32, i32 }");
    module.runPipeline(pipeline);
    return module;
  }

  @Test
  void aSlotBecomesABlockArgument() {
    Module module =
        run(
            "mem2reg",
            """
          %p = t.new i32
          t.note %p : !t.ptr
          cf.cond_br %c, ^set, ^join
        ^set:
          %ignored = t.swap %p, %x
          cf.br ^join
        ^join:
          %a = t.swap %p, %x
          %b = t.swap %p, %x
        """);
    assertContains("cf.cond_br %arg0, ^bb1, ^bb2(%c0_i32 : i32)", module.toString());
    assertContains("return %0, %arg1", module.toString());
    assertEquals(0, only(module, "t.note").operandCount());
    assertEquals(List.of("block argument 0 : i32", "completed i32"), heard);
  }

  @Test
  void aUserMayPinTheSlot() {
    assertEquals(
        2,
        all(
                run(
                    "mem2reg",
                    "%p = t.new i32 t.note %p : !t.ptr {pinned} %a = t.swap %p, %x %b = t.swap %p, %x "),
                "t.swap")
            .size());
  }

  @Test
  void aPairIsSplitAndThenPromotedUnlessAnAccessIsUnsafe() {
    String body =
        "%p = t.new !t.pair %l = t.field %p at 0 %r = t.field %p at 1 %a = t.swap %l, %x %b = t.swap %r, %x ";
    assertEquals(List.of(), all(run("sroa,mem2reg", body), "t.new"));
    assertEquals(List.of("completed !t.pair", "completed i32", "completed i32"), heard);
    assertEquals(2, all(run("sroa,mem2reg", body + "{unsafe} "), "t.field").size());
  }

  @Test
  void aPassGoesOnWithTheAllocationThatReplacesOne() {
    Module promoted =
        run(
            "mem2reg",
            "%p, %q = t.several i32 : !t.ptr, !t.ptr %a = t.swap %p, %x %b = t.swap %q, %x ");
    assertEquals(List.of(), all(promoted, "t.several"));
    assertEquals(List.of(), all(promoted, "t.swap"));
    Module split =
        run(
            "sroa",
            "%p, %q = t.several !t.pair : !t.ptr, !t.ptr %l = t.field %p at 0 %r = t.field %q at 1 %a = t.swap %l, %x %b = t.swap %r, %x ");
    assertEquals(List.of(), all(split, "t.several"));
    assertEquals(2, all(split, "t.new").size());
  }
}
