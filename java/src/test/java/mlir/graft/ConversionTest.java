// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ConversionTest {
  private static final String PROGRAM =
      """
      func.func @f(%x: !t.number) -> !t.number {
        %y = "t.twice"(%x) : (!t.number) -> !t.number
        return %y : !t.number
      }
      """;

  private static final String JUMPS =
      """
      func.func @f(%x: !t.number) -> !t.number {
        "t.jump"(%x)[^next] : (!t.number) -> ()
      ^next(%y: !t.number):
        "t.jump"()[^last] : () -> ()
      ^last:
        return %y : !t.number
      }
      """;

  private final Context context =
      Context.with(
          Dialect.builder("t")
              .dependsOn("arith", "cf", "scf")
              .type("number", type -> {})
              .op("twice", op -> op.operand("x", ANY_TYPE).result("y", ANY_TYPE))
              .op("cast", op -> op.operand("x", ANY_TYPE).result("y", ANY_TYPE))
              .op(
                  "jump",
                  op ->
                      op.variadicOperand("passed", ANY_TYPE)
                          .successor("target")
                          .traits(Trait.TERMINATOR))
              .op("scope", op -> op.region("body").traits(Trait.NO_TERMINATOR, Trait.SINGLE_BLOCK))
              .build());
  private final Module module = context.parseModule(PROGRAM);

  @AfterEach
  void close() {
    context.close();
  }

  private static Conversion.Builder lowering() {
    return Conversion.builder()
        .legal("arith", "builtin.module")
        .illegal("t.twice")
        .convertType(
            type ->
                type.kindName().equals("t.number")
                    ? Optional.of(Type.integer(type.context(), 64))
                    : Optional.empty())
        .pattern(
            "t.twice",
            (op, operands, rewriter, types) -> {
              Value x = operands.operand("x");
              rewriter.replace(
                  op,
                  rewriter
                      .before(op)
                      .op("arith.addi")
                      .operands(x, x)
                      .results(types.convertTypes(op.resultTypes()))
                      .build()
                      .result());
            });
  }

  private static void lowerJumps(Module module, ConversionPattern pattern) {
    lowering()
        .structuralPatterns()
        .illegal("t.jump")
        .pattern("t.jump", pattern)
        .build()
        .applyFull(module.operation(), module.rewriter());
  }

  @Test
  void aFullConversionLeavesOnlyStockOpsAndTypes() {
    Operation old = only(module, "t.twice");
    lowering().structuralPatterns().build().applyFull(module.operation(), module.rewriter());
    assertContains(
        "@f(%arg0: i64) -> i64 {\n    %0 = arith.addi %arg0, %arg0 : i64\n    return %0 : i64",
        module.toString());
    assertFails(IllegalStateException.class, "patterns have run", old::name);
  }

  @Test
  void aPartialConversionLeavesCasts() {
    lowering().build().applyPartial(module.operation(), module.rewriter());
    assertEquals(2, all(module, "builtin.unrealized_conversion_cast").size());
  }

  @Test
  void aMaterializationBuildsTheCasts() {
    lowering()
        .legal("t.cast")
        .materialize(
            (builder, input, type) ->
                Optional.of(builder.op("t.cast").operands(input).results(type).build().result()))
        .build()
        .applyPartial(module.operation(), module.rewriter());
    assertEquals(2, all(module, "t.cast").size());
  }

  @Test
  void aFailedConversionChangesNothing() {
    String before = module.toString();
    Conversion stuck = lowering().legalIf("func.return", op -> op.operandCount() == 0).build();
    assertInvalid(
        "failed to legalize operation 'func.return'",
        () -> stuck.applyPartial(module.operation(), module.rewriter()));
    assertEquals(before, module.toString());
  }

  @Test
  void aReplacedOpThrowsInThePattern() {
    Conversion throwing =
        lowering()
            .pattern(
                "t.twice",
                2,
                (op, operands, rewriter, types) -> {
                  rewriter.replace(op, operands.operands());
                  op.name();
                })
            .build();
    assertFails(
        IllegalStateException.class,
        "erased",
        () -> throwing.applyPartial(module.operation(), module.rewriter()));
    module.verify();
  }

  @Test
  void aRegionIsMovedAndItsArgumentsAreConverted() {
    Module scopes =
        context.parseModule(
            """
        "t.scope"() ({
        ^bb0(%x: !t.number):
          %y = "t.twice"(%x) : (!t.number) -> !t.number
        }) : () -> ()
        """);
    lowering()
        .legalIfTypesAre("t.scope")
        .pattern(
            "t.scope",
            (op, operands, rewriter, types) -> {
              Region body = rewriter.before(op).op("t.scope").build().region(0);
              rewriter.moveRegion(op.region(0), body);
              Block old = body.entryBlock();
              types.convertRegion(body);
              assertFails(IllegalStateException.class, "erased", old::arguments);
              rewriter.erase(op);
            })
        .build()
        .applyFull(scopes.operation(), scopes.rewriter());
    assertContains("^bb0(%arg0: i64):\n    %0 = arith.addi %arg0, %arg0 : i64", scopes.toString());
  }

  @Test
  void aSuccessorIsReplacedOnlyIfItsTypesChange() {
    Module jumps = context.parseModule(JUMPS);
    lowerJumps(
        jumps,
        (op, operands, rewriter, types) -> {
          Block old = op.successors().get(0);
          List<Value> arguments = old.arguments();
          List<Operation> ops = old.operations();
          Block target = types.convertBlock(old);
          assertEquals(List.of(target), op.successors());
          assertEquals(target, ops.get(0).block().orElseThrow());
          assertSame(target, types.convertBlock(target));
          if (!arguments.isEmpty()) {
            assertFails(IllegalStateException.class, "erased", arguments.get(0)::type);
            assertFails(IllegalStateException.class, "erased", () -> types.convertBlock(old));
          }
          rewriter.before(op).op("cf.br").operands(operands.operands()).successor(target).build();
          rewriter.erase(op);
        });
    assertContains("cf.br ^bb1(%arg0 : i64)\n  ^bb1(%0: i64)", jumps.toString());
    assertContains("return %0 : i64", jumps.toString());
  }

  @Test
  void aConvertedBlockIsTakenBackIfThePatternDeclinesOrFails() {
    Module jumps = context.parseModule(JUMPS);
    String before = jumps.toString();
    assertInvalid(
        "failed to legalize",
        () ->
            lowerJumps(
                jumps,
                (op, operands, rewriter, types) -> types.convertBlock(op.successors().get(0))));
    assertEquals(before, jumps.toString());
    assertFails(
        IllegalStateException.class,
        "erased",
        () ->
            lowerJumps(
                jumps,
                (op, operands, rewriter, types) -> {
                  Block old = op.successors().get(0);
                  types.convertBlock(old);
                  rewriter.before(op).op("cf.br").successor(old).build();
                }));
    assertEquals(before, jumps.toString());
  }

  @Test
  void aBlockOutsideTheConversionIsRefused() {
    Module jumps = context.parseModule(JUMPS);
    Conversion conversion =
        Conversion.builder()
            .illegal("t.jump")
            .pattern(
                "t.jump",
                (op, operands, rewriter, types) ->
                    types.convertBlock(op.parent().orElseThrow().block().orElseThrow()))
            .build();
    assertFails(
        IllegalArgumentException.class,
        "outside",
        () -> conversion.applyPartial(only(jumps, "func.func"), jumps.rewriter()));
  }

  @Test
  void aConversionThatLeavesInvalidIrThrows() {
    Module jumps = context.parseModule(JUMPS);
    Conversion forgetful =
        lowering()
            .structuralPatterns()
            .illegal("t.jump")
            .legal("cf.br")
            .pattern(
                "t.jump",
                (op, operands, rewriter, types) -> {
                  rewriter
                      .before(op)
                      .op("cf.br")
                      .operands(operands.operands())
                      .successor(op.successors().get(0))
                      .build();
                  rewriter.erase(op);
                })
            .build();
    assertInvalid("type mismatch", () -> forgetful.applyFull(jumps.operation(), jumps.rewriter()));
    assertInvalid("type mismatch", () -> jumps.runPipeline("cse"));
  }
}
