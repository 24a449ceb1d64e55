// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** A misspelt operand or result is an error in every accessor. A misspelt attribute is not. */
class UndeclaredPartsTest {
  private static final String SOURCE =
      """
      %0 = arith.constant 1 : i32
      %1 = "t.op"(%0) : (i32) -> i32
      %2 = arith.addi %1, %1 : i32
      """;

  private final AtomicBoolean wasCalled = new AtomicBoolean();

  private static Context with(Consumer<OpDefinition> define) {
    return Context.with(
        oneOp(
            op ->
                define.accept(
                    op.operand("input", I32).optionalOperand("extra", I32).result("output", I32))));
  }

  private static void assertSuggest(String nearest, Executable... uses) {
    for (Executable use : uses) {
      assertRefused(MlirException.Code.NOT_FOUND, "did you mean '" + nearest + "'?", use);
    }
  }

  private static void checkOp(Operation op, String operand, String result) {
    String wrong = operand + "x";
    assertSuggest(
        operand,
        () -> op.operand(wrong),
        () -> op.findOperand(wrong),
        () -> op.operands(wrong),
        () -> op.operandRange(wrong),
        () -> op.groups(wrong));
    String other = result + "x";
    assertSuggest(
        result,
        () -> op.result(other),
        () -> op.findResult(other),
        () -> op.results(other),
        () -> op.resultRange(other));
    assertEquals(Optional.empty(), op.findAttribute("nothing"));
  }

  @Test
  void inAnOp() {
    try (Context context = with(op -> {})) {
      Module module = context.parseModule(SOURCE);
      checkOp(only(module, "t.op"), "input", "output");
      checkOp(only(module, "arith.addi"), "lhs", "result");
      assertEquals(Optional.empty(), only(module, "t.op").findOperand("extra"));
    }
  }

  @Test
  void inAnAdaptor() {
    InferType.Inference inference =
        (op, verdict) -> {
          assertSuggest(
              "input",
              () -> op.operand("inptu"),
              () -> op.findOperand("inptu"),
              () -> op.operands("inptu"));
          assertEquals(Optional.empty(), op.findOperand("extra"));
          assertEquals(Optional.empty(), op.findAttribute("nothing"));
          wasCalled.set(true);
          return List.of(op.operand("input").type());
        };
    try (Context context = with(op -> op.implement(InferType.model(inference)))) {
      context.parseModule(SOURCE);
    }
    assertTrue(wasCalled.get());
  }

  @Test
  void inAFold() {
    try (Context context =
        with(
            op ->
                op.folder(
                    (folded, fold) -> {
                      assertSuggest(
                          "input",
                          () -> fold.constant("inptu"),
                          () -> fold.constantInt("inptu"),
                          () -> fold.constantBigInteger("inptu"));
                      assertEquals(OptionalLong.of(1), fold.constantInt("input"));
                      assertEquals(OptionalLong.empty(), fold.constantInt("extra"));
                      assertEquals(Optional.empty(), fold.constant("extra"));
                      wasCalled.set(true);
                    }))) {
      context.parseModule(SOURCE).runPipeline("canonicalize");
    }
    assertTrue(wasCalled.get());
  }

  @Test
  void aMisspeltFolderFailsItsPipeline() {
    try (Context context = with(op -> op.folder((folded, fold) -> fold.constantInt("inptu")))) {
      Module module = context.parseModule(SOURCE);
      Fixtures.assertFails(
          MlirException.class, "did you mean 'input'?", () -> module.runPipeline("canonicalize"));
    }
  }

  @Test
  void inConstants() {
    Branches.Decision decision =
        (op, constants) -> {
          assertSuggest("input", () -> constants.get("inptu"));
          assertEquals(1, constants.get(op.operand("input")).orElseThrow().asLong());
          assertEquals(constants.get(0), constants.get("input"));
          wasCalled.set(true);
          return OptionalInt.of(0);
        };
    Branches.Model jump =
        Branches.model()
            .successorOperands((op, successor) -> Selection.NONE)
            .takenSuccessor(decision);
    try (Context context =
        Context.with(
            oneOp(
                op ->
                    op.operand("input", I32)
                        .variadicSuccessor("targets")
                        .traits(Trait.TERMINATOR)
                        .implement(jump)))) {
      context
          .parseModule(
              """
              func.func @f() {
                %0 = arith.constant 1 : i32
                "t.op"(%0)[^a, ^a] : (i32) -> ()
              ^a:
                return
              }
              """)
          .runPipeline("sccp");
    }
    assertTrue(wasCalled.get());
  }

  @Test
  void inARewriter() {
    try (Context context = with(op -> {})) {
      Module module = context.parseModule(SOURCE);
      Operation op = only(module, "t.op");
      Rewriter rewriter = module.rewriter();
      assertSuggest(
          "extra",
          () -> rewriter.setOperands(op, "exrta", op.operands()),
          () -> rewriter.setOperands(op, "exrta", List.of()));
      assertSuggest(
          "rhs", () -> rewriter.setOperands(only(module, "arith.addi"), "rhss", op.operands()));
      rewriter.setAttribute(op, "nothing", Attribute.unit(context));
      module.verify();
    }
  }

  @Test
  void inABuilderEvenWithNoValues() {
    try (Context context = with(op -> {})) {
      Module module = context.parseModule(SOURCE);
      Builder builder = module.rewriter().atEnd(module.body());
      Value x = only(module, "arith.constant").result();
      String before = module.toString();
      for (List<String> names :
          List.of(List.of("t.op", "input", "output"), List.of("arith.addi", "lhs", "result"))) {
        String op = names.get(0);
        String operand = names.get(1) + "x";
        String result = names.get(2) + "x";
        assertSuggest(
            names.get(1),
            builder.op(op).operand(operand, x)::build,
            builder.op(op).operands(operand, List.of(x))::build,
            builder.op(op).operands(operand, List.of())::build,
            builder.op(op).groups(operand, List.of(List.of(x)))::build,
            builder.op(op).groups(operand, List.of())::build);
        assertSuggest(
            names.get(2),
            builder.op(op).result(result, x.type())::build,
            builder.op(op).results(result, List.of(x.type()))::build,
            builder.op(op).results(result, List.of())::build);
      }
      assertEquals(before, module.toString());
      builder
          .op("t.op")
          .operand("input", x)
          .result("output", x.type())
          .attribute("nothing", Attribute.unit(context))
          .build();
      module.verify();
    }
  }

  @Test
  void inAParserAndAPrinter() {
    try (Context context =
        with(op -> op.syntax(parser -> parser.part("inptu"), printer -> printer.part("outptu")))) {
      Fixtures.assertFails(
          MlirException.class, "did you mean 'input'?", () -> context.parseModule("t.op"));
      Fixtures.assertFails(
          MlirException.class, "did you mean 'output'?", context.parseModule(SOURCE)::print);
    }
  }
}
