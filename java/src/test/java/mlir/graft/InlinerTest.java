// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.FLAT_SYMBOL_REF_ATTR;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertWrongAnswer;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.List;
import org.junit.jupiter.api.Test;

class InlinerTest {
  private static final String ONE_BLOCK =
      """
      "t.func"() <{sym_name = "callee", sym_visibility = "private", function_type = (i32) -> i32}> ({
      ^bb0(%x: i32):
        "t.return"(%x) : (i32) -> ()
      }) : () -> ()
      "t.func"() <{sym_name = "main", function_type = (i32) -> i32}> ({
      ^bb0(%y: i32):
        %r = "t.call"(%y) <{callee = @callee}> : (i32) -> i32
        "t.return"(%r) : (i32) -> ()
      }) : () -> ()
      """;
  private static final String TWO_BLOCKS =
      ONE_BLOCK.replace("^bb0(%x: i32):", "^bb0(%x: i32): cf.br ^bb1 ^bb1:");

  /** Makes the callee end in a terminator that does not say whether it returns. */
  private static String exiting(String program) {
    return program.replace("\"t.return\"(%x)", "\"t.exit\"(%x)");
  }

  private static String inline(Inliner.Model inliner, String program) {
    Dialect dialect =
        Dialect.builder("t")
            .dependsOn("arith", "cf")
            .op(
                "func",
                op ->
                    op.region("body")
                        .traits(Trait.ISOLATED_FROM_ABOVE)
                        .implement(Functions.model()))
            .op(
                "call",
                op ->
                    op.operand("x", I32)
                        .attribute("callee", FLAT_SYMBOL_REF_ATTR)
                        .result("y", I32)
                        .implement(Calls.model()))
            .op(
                "return",
                op -> op.operand("x", I32).traits(Trait.TERMINATOR, Trait.RETURN_LIKE).pure())
            .op("exit", op -> op.operand("x", I32).traits(Trait.TERMINATOR))
            .op("mark", op -> op.result("y", I32))
            .op("scope", op -> op.region("body"))
            .implement(inliner)
            .build();
    try (Context context = Context.with(dialect);
        Module module = context.parseModule(program)) {
      // Canonicalization would merge the blocks of the callee first.
      module.runPipeline("inline{default-pipeline=cse}");
      return module.toString();
    }
  }

  @Test
  void byDefaultEverythingIsInlined() {
    assertContains("\"t.return\"(%arg0)", inline(Inliner.model(), ONE_BLOCK));
    assertFalse(inline(Inliner.model(), ONE_BLOCK).contains("callee"));
    assertFalse(inline(Inliner.model(), TWO_BLOCKS).contains("callee"));
  }

  @Test
  void eachCallbackCanForbidIt() {
    assertContains(
        "t.call",
        inline(
            Inliner.model()
                .callLegalIf((call, callee, cloned) -> !Symbols.name(callee).equals("callee")),
            ONE_BLOCK));
    assertContains(
        "t.call",
        inline(
            Inliner.model()
                .regionLegalIf(
                    (destination, source, cloned) ->
                        !(Symbols.name(destination.parent()).equals("main")
                            && Symbols.name(source.parent()).equals("callee"))),
            ONE_BLOCK));
    assertContains(
        "t.call",
        inline(
            Inliner.model()
                .opLegalIf(
                    (op, destination, cloned) ->
                        !Symbols.name(destination.parent()).equals("main")),
            ONE_BLOCK));
  }

  @Test
  void aCalleeThatStaysIsCloned() {
    Inliner.Model onlyMoves = Inliner.model().opLegalIf((op, destination, cloned) -> !cloned);
    assertFalse(inline(onlyMoves, ONE_BLOCK).contains("t.call"));
    assertContains("t.call", inline(onlyMoves, ONE_BLOCK.replace("\"private\"", "\"public\"")));
  }

  @Test
  void terminatorsAreTheDialectsToHandle() {
    Inliner.Model inliner =
        Inliner.model()
            .returnedValues((op, builder) -> List.of(builder.constant(op.operand(0).type(), 1)))
            .branchToContinuation(
                (op, builder, continuation) ->
                    builder
                        .op("cf.br")
                        .operands(builder.constant(op.operand(0).type(), 2))
                        .successor(continuation)
                        .build());
    assertContains("\"t.return\"(%c1_i32)", inline(inliner, ONE_BLOCK));
    assertContains("(%c2_i32 : i32)", inline(inliner, TWO_BLOCKS));
  }

  @Test
  void aWrongCountFailsTheCallback() {
    assertWrongAnswer(
        "t.return",
        () -> inline(Inliner.model().returnedValues((op, builder) -> List.of()), ONE_BLOCK));
  }

  @Test
  void aPlainTerminatorIsNotTakenForAReturn() {
    assertContains("t.call", inline(Inliner.model(), exiting(ONE_BLOCK)));
    assertContains("t.call", inline(Inliner.model(), exiting(TWO_BLOCKS)));
    assertContains(
        "t.call",
        inline(Inliner.model().returnedValues((op, builder) -> List.of()), exiting(ONE_BLOCK)));
  }

  @Test
  void whatATrialOfTheReturnedValuesBuildsIsTakenBack() {
    String inlined =
        inline(
            Inliner.model()
                .returnedValues(
                    (op, builder) ->
                        List.of(
                            builder.op("t.mark").results(op.operand(0).type()).build().result())),
            exiting(ONE_BLOCK).replace("\"private\"", "\"public\""));
    assertFalse(inlined.contains("t.call"));
    assertEquals(1, inlined.lines().filter(line -> line.contains("t.mark")).count());
  }

  @Test
  void aTrialBranchesToAStandInAndIsTakenBack() {
    Inliner.Model inliner =
        Inliner.model()
            .branchToContinuation(
                (op, builder, continuation) -> {
                  assertEquals(op.block().orElseThrow().region(), continuation.region());
                  assertEquals(op.parent().orElseThrow(), continuation.parent());
                  Value mark =
                      builder
                          .op("t.mark")
                          .results(continuation.argument(0).type())
                          .build()
                          .result();
                  builder.op("cf.br").operands(mark).successor(continuation).build();
                });
    String inlined = inline(inliner, exiting(TWO_BLOCKS).replace("\"private\"", "\"public\""));
    assertFalse(inlined.contains("t.call"));
    assertEquals(1, inlined.lines().filter(line -> line.contains("t.mark")).count());
  }

  @Test
  void aTrialThatFailsThrows() {
    Inliner.Model inliner =
        Inliner.model()
            .branchToContinuation(
                (op, builder, continuation) ->
                    builder
                        .op("t.scope")
                        .region(
                            List.of(),
                            (body, block) ->
                                body.op("cf.br")
                                    .operands(op.operands())
                                    .successor(continuation)
                                    .build())
                        .build());
    assertFails(
        IllegalArgumentException.class,
        "another region",
        () -> inline(inliner, exiting(TWO_BLOCKS)));
  }

  @Test
  void aRegionOfOneBlockGetsMoreOnlyIfACallbackAllowsIt() {
    String nested =
        TWO_BLOCKS
            .replace("%r = ", "\"t.scope\"() ({ %r = ")
            .replace(
                "\"t.return\"(%r)", "\"t.exit\"(%r) : (i32) -> () }) : () -> () \"t.return\"(%y)");
    assertContains("t.call", inline(Inliner.model(), nested));
    assertFalse(
        inline(Inliner.model().regionLegalIf((destination, source, cloned) -> true), nested)
            .contains("t.call"));
  }
}
