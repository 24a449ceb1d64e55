// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static mlir.graft.Fixtures.parentName;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BuilderTest {
  private final Context context =
      Context.with(
          oneOp(
              op ->
                  op.variadicOperand("a", I32)
                      .variadicOperand("b", I32)
                      .result("y", I32)
                      .traits(Trait.ATTR_SIZED_OPERAND_SEGMENTS)
                      .pure()));
  private final Module module = context.newModule();
  private final Rewriter rewriter = module.rewriter();
  private final Builder builder = rewriter.atEnd(module.body());
  private final Type i32 = Type.integer(context, 32);

  @AfterEach
  void close() {
    context.close();
  }

  private Operation function(BiConsumer<Builder, Block> fill) {
    context.loadDialect("func");
    return builder
        .op("func.func")
        .attribute("sym_name", Attribute.ofString(context, "f"))
        .attribute(
            "function_type", Attribute.ofType(FunctionType.of(context, List.of(i32), List.of(i32))))
        .region(List.of(i32), fill)
        .build();
  }

  @Test
  void buildsAFunctionFromNamedOperands() {
    function(
        (body, block) -> {
          Value seven = body.constant(i32, 7);
          Operation op =
              body.at(Location.of(context, "f.calc", 1, 2))
                  .op("t.op")
                  .operand("b", seven)
                  .operands("a", List.of(block.argument(0), seven))
                  .result("y", i32)
                  .build();
          body.op("func.return").operands(op.result()).build();
        });
    module.verify();
    assertContains(
        "\"t.op\"(%arg0, %c7_i32, %c7_i32) <{operandSegmentSizes = array<i32: 2, 1>}>",
        module.toString());
    assertEquals("f.calc:1:2", only(module, "t.op").location().toString());
  }

  @Test
  void buildsBranches() {
    context.loadDialect("cf");
    Region body = function((unused, block) -> {}).region(0);
    Block exit = rewriter.appendBlock(body, List.of(i32));
    rewriter
        .atEnd(body.entryBlock())
        .op("cf.br")
        .operands(body.entryBlock().arguments())
        .successor(exit)
        .build();
    rewriter.atEnd(exit).op("func.return").operands(exit.argument(0)).build();
    assertFails(
        IllegalArgumentException.class,
        "another region",
        () -> builder.op("cf.br").successor(exit).build());
    module.runPipeline("canonicalize");
    assertContains("return %arg0 : i32", module.toString());
  }

  @Test
  void insertsWhereItIsTold() {
    Operation two = builder.constant(i32, 2).definingOp().orElseThrow();
    builder.constant(i32, 4);
    rewriter.after(two).constant(i32, 3);
    rewriter.before(two).constant(i32, 1);
    rewriter.atStart(module.body()).constant(i32, 0);
    assertEquals(
        List.of(0L, 1L, 2L, 3L, 4L),
        module.body().operations().stream()
            .map(op -> op.result().constantInt().orElseThrow())
            .toList());
  }

  @Test
  void aBuilderStepsOutwardsButNotOutOfItsFunction() {
    Module loop =
        context.parseModule("func.func @f(%n: index) { scf.for %i = %n to %n step %n {} return }");
    Builder inside = loop.rewriter().before(only(loop, "scf.yield"));
    assertEquals(
        "func.func", parentName(inside.before(only(loop, "scf.for")).constant(i32, 1).owner()));
    assertFails(
        IllegalArgumentException.class,
        "within its function",
        () -> inside.before(only(loop, "func.func")));
  }

  @Test
  void changesOps() {
    Value one = builder.constant(i32, 1);
    Value two = builder.constant(i32, 2);
    Operation sum = builder.op("arith.addi").operands(one, one).build();
    assertEquals(i32, sum.result().type(), "inferred");
    rewriter.setOperand(sum, 1, two);
    rewriter.setAttribute(sum, "tag", Attribute.unit(context));
    assertContains("arith.addi %c1_i32, %c2_i32 {tag}", sum.toString());
    rewriter.removeAttribute(sum, "tag");
    rewriter.replaceAllUses(one, two);
    assertContains("arith.addi %c2_i32, %c2_i32 : i32", sum.toString());
  }

  @Test
  void refusesWhatWouldCorruptTheIr() {
    Value one = builder.constant(i32, 1);
    Operation constant = one.definingOp().orElseThrow();
    builder.op("arith.addi").operands(one, one).build();
    assertFails(MlirException.class, "arith.constant", () -> rewriter.erase(constant));
    assertFails(MlirException.class, "arith.constant", () -> rewriter.replace(constant, List.of()));
    assertFails(
        IllegalArgumentException.class, "must stay", () -> rewriter.erase(module.operation()));
    assertFails(MlirException.class, "t.absent", () -> builder.op("t.absent").build());
    assertFails(
        MlirException.class,
        "misspelt",
        () -> builder.op("t.op").operand("misspelt", one).results(i32).build());
    assertRefused(MlirException.Code.NOT_FOUND, "absent", () -> context.loadDialect("absent"));
    module.verify();
    assertEquals(2, module.body().operations().size());
  }

  @Test
  void invalidIrReachesNoPassAndNoInterface() {
    Value one = builder.constant(i32, 1);
    Operation division = builder.op("arith.divsi").operands(one).results(i32).build();
    assertInvalid("expected 2 operands", () -> module.runPipeline("canonicalize"));
    assertInvalid("expected 2 operands", () -> Speculation.of(division));
    assertInvalid("expected 2 operands", module::toBytecode);
    assertContains("\"arith.divsi\"(%0)", module.toString());
    assertEquals(
        OptionalLong.of(1), one.constantInt(), "a constant does not depend on its neighbours");
    rewriter.erase(division);
    module.runPipeline("cse");
  }

  @Test
  void anInvalidNeighbourReachesNoInterface() {
    Value one = builder.constant(i32, 1);
    Operation division = builder.op("arith.divsi").operands(one, one).build();
    Operation function =
        function((body, block) -> body.op("func.return").operands(block.argument(0)).build());
    module.verify();
    rewriter.removeAttribute(one.definingOp().orElseThrow(), "value");
    assertInvalid("requires attribute 'value'", () -> Speculation.of(division));
    assertInvalid("requires attribute 'value'", one::constant);
    rewriter.setAttribute(one.definingOp().orElseThrow(), "value", Attribute.ofInteger(i32, 1));
    assertTrue(Speculation.isSpeculatable(division));
    rewriter.removeAttribute(function, "function_type");
    assertInvalid("function_type", only(module, "func.return")::verify);
  }

  @Test
  void aLoopOfQueriesAndChangesVerifiesOnlyWhatChanged() {
    AtomicInteger verified = new AtomicInteger();
    try (Context counting =
        Context.with(
            oneOp(op -> op.pure().verifier((each, verdict) -> verified.incrementAndGet())))) {
      Module ir = counting.parseModule("\"t.op\"() : () -> ()\n".repeat(50));
      verified.set(0);
      for (Operation op : all(ir, "t.op")) {
        ir.rewriter().setAttribute(op, "seen", Attribute.unit(counting));
        assertTrue(MemoryEffects.wouldBeTriviallyDead(op));
        ir.rewriter().erase(op);
      }
      assertEquals(50, verified.get());
    }
  }
}
