// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.loops;
import static mlir.graft.Fixtures.only;
import static mlir.graft.Fixtures.unaryOp;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Whatever would be a use after free in C throws. */
class LifetimeTest {
  private final Context context = Context.with(unaryOp(OpDefinition::pure));
  private final Module module = context.parseModule(loops(1));

  @AfterEach
  void close() {
    context.close();
  }

  /** A use of each kind of view in and around {@code op}, none of which has been made yet. */
  private static List<Executable> usesOf(Operation op) {
    Operation loop = op.parent().orElseThrow();
    Value result = op.result();
    Region region = loop.region(0);
    Block block = region.entryBlock();
    Value argument = block.argument(0);
    return List.of(
        op::name,
        op::operands,
        op::verify,
        op::toString,
        () -> op.operand("x"),
        () -> op.walk(unused -> {}),
        () -> Speculation.of(op),
        result::type,
        result::users,
        result::constant,
        region::blocks,
        region::parent,
        block::operations,
        argument::type);
  }

  private static void assertAllEnded(String reason, List<Executable> uses) {
    uses.forEach(use -> assertFails(IllegalStateException.class, reason, use));
  }

  @Test
  void closingAModuleEndsItsViewsButNotItsTypes() {
    Operation op = only(module, "t.op");
    List<Executable> uses = usesOf(op);
    Type type = op.result().type();
    Rewriter rewriter = module.rewriter();
    Builder builder = rewriter.before(op);
    module.close();
    module.close();
    assertAllEnded("the module is closed", uses);
    assertAllEnded(
        "the module is closed",
        List.of(
            module::verify,
            module::body,
            module::toBytecode,
            () -> module.runPipeline("cse"),
            () -> rewriter.erase(op),
            () -> builder.constant(type, 1)));
    assertEquals("i32", type.toString());
  }

  @Test
  void closingAContextEndsEverything() {
    Operation op = only(module, "t.op");
    List<Executable> uses = usesOf(op);
    Type type = op.result().type();
    Attribute attribute = context.parseAttribute("1");
    Location location = op.location();
    context.close();
    assertAllEnded("the context is closed", uses);
    assertAllEnded(
        "the context is closed",
        List.of(
            type::toString,
            attribute::asLong,
            location::toString,
            module::print,
            context::newModule,
            () -> context.parseType("i1"),
            () -> Type.index(context),
            () -> context.loadDialect("arith"),
            () -> Attribute.ofList(context, List.of())));
    module.close();
  }

  @Test
  void erasingEndsTheViewsOfTheSubtreeAndNoOthers() {
    Operation loop = only(module, "scf.for");
    Operation function = only(module, "func.func");
    List<Executable> uses = usesOf(only(module, "t.op"));
    Builder inside = module.rewriter().atStart(loop.region(0).entryBlock());
    module.rewriter().replace(loop, List.of(function.region(0).entryBlock().argument(1)));
    assertAllEnded("erased", uses);
    assertAllEnded(
        "erased",
        List.of(
            () -> module.rewriter().erase(loop),
            () -> inside.constant(context.parseAttribute("1"))));
    assertEquals("f0", Symbols.name(function));
  }

  @Test
  void aNewOpAtAnErasedOnesAddressDoesNotReviveItsView() {
    Builder builder = module.rewriter().atStart(module.body());
    Operation erased = builder.constant(context.parseAttribute("1")).definingOp().orElseThrow();
    module.rewriter().erase(erased);
    for (int i = 0; i < 100; i++) {
      assertEquals(OptionalLong.of(2), builder.constant(context.parseAttribute("2")).constantInt());
    }
    assertFails(IllegalStateException.class, "erased", erased::name);
  }

  @Test
  void aPipelineEndsTheViewsOfItsModuleOnly() {
    List<Executable> uses = usesOf(only(module, "t.op"));
    Operation elsewhere = only(context.parseModule(loops(1)), "t.op");
    module.runPipeline("cse");
    assertAllEnded("passes have run", uses);
    assertEquals("t.op", elsewhere.name());
  }

  @Test
  void viewsEndWithTheirCallback() {
    List<Executable> uses = new ArrayList<>();
    Dialect dialect =
        unaryOp(
            op ->
                op.pure()
                    .verifier(
                        (each, verdict) -> {
                          Type type = each.result().type();
                          Context borrowed = each.context();
                          uses.addAll(usesOf(each));
                          uses.addAll(
                              List.of(
                                  type::width,
                                  () -> borrowed.parseType("i1"),
                                  () -> verdict.reject("too late")));
                        }));
    try (Context other = Context.with(dialect)) {
      other.parseModule(loops(1));
      assertFalse(uses.isEmpty());
      assertAllEnded("kept past the callback", uses);
    }
  }

  @Test
  void viewsStayOnTheirThread() {
    List<Executable> uses = new ArrayList<>(usesOf(only(module, "t.op")));
    uses.addAll(List.of(module::close, context::release));
    CompletableFuture.runAsync(
            () -> assertAllEnded("belongs to the thread", uses), task -> new Thread(task).start())
        .join();
    module.verify();
  }

  @Test
  void aCallbackCanNeitherCloseNorChangeWhatIsRunning() {
    AtomicReference<Consumer<Operation>> misuse = new AtomicReference<>();
    Dialect dialect =
        unaryOp(
            op ->
                op.noMemoryEffect()
                    .speculatableIf(
                        each -> {
                          misuse.get().accept(each);
                          return true;
                        }));
    try (Context running = Context.with(dialect)) {
      Module ir = running.parseModule(loops(1));
      Runnable closeContext = running::close;
      Rewriter rewriter = ir.rewriter();
      for (Consumer<Operation> attempt :
          List.<Consumer<Operation>>of(
              op -> closeContext.run(),
              op -> ir.close(),
              op -> ir.runPipeline("cse"),
              op -> running.parseModule(""))) {
        misuse.set(attempt);
        assertFails(
            IllegalStateException.class,
            "MLIR is at work",
            () -> ir.runPipeline("loop-invariant-code-motion"));
      }
      misuse.set(op -> op.context().close());
      assertFails(
          IllegalStateException.class,
          "only borrows",
          () -> ir.runPipeline("loop-invariant-code-motion"));
      misuse.set(rewriter::erase);
      assertFails(
          IllegalArgumentException.class,
          "another module",
          () -> ir.runPipeline("loop-invariant-code-motion"));
      ir.verify();
    }
  }

  @Test
  void irDoesNotMixAcrossModulesNorTypesAcrossContexts() {
    Operation op = only(module, "t.op");
    Value foreign = only(context.parseModule(loops(1)), "t.op").result();
    assertFails(
        IllegalArgumentException.class,
        "another module",
        () -> module.rewriter().setOperand(op, 0, foreign));
    assertFails(
        IllegalArgumentException.class,
        "another module",
        () -> module.rewriter().before(op).op("t.op").operands(foreign).build());
    try (Context other = Context.with()) {
      assertFails(
          IllegalArgumentException.class,
          "another context",
          () -> module.rewriter().setAttribute(op, "a", Attribute.unit(other)));
      assertFails(
          IllegalArgumentException.class,
          "another context",
          () -> Type.tuple(context, List.of(Type.index(other))));
    }
    module.verify();
  }
}
