// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import static mlir.graft.AttributeConstraint.I32_ATTR;
import static mlir.graft.AttributeConstraint.STR_ATTR;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.MlirException.Code.INVALID_ARGUMENT;
import static mlir.graft.TypeConstraint.I32;
import static mlir.graft.typed.TypedCallbacksTest.TWO_LINES;
import static mlir.graft.typed.TypedCallbacksTest.withLine;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import generated.Calc;
import generated.Shapes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import mlir.graft.Attribute;
import mlir.graft.Builder;
import mlir.graft.Context;
import mlir.graft.Conversion;
import mlir.graft.Dialect;
import mlir.graft.MlirException;
import mlir.graft.Module;
import mlir.graft.OpDefinition;
import mlir.graft.Operation;
import mlir.graft.Rewriter;
import mlir.graft.Type;
import mlir.graft.Value;
import mlir.graft.dialects.Arith;
import mlir.graft.dialects.Memref;
import mlir.graft.dialects.Scf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** What the compiler cannot see is an exception. */
class TypedMisuseTest {
  private static final String DIVISION =
      """
      %0 = arith.constant 1 : i32
      %1 = "calc.div"(%0, %0) : (i32, i32) -> i32
      """;

  private static void assertEnded(Executable... uses) {
    for (Executable use : uses) {
      assertThrows(IllegalStateException.class, use);
    }
  }

  private static void assertEnded(Shapes.Line line) {
    assertEnded(line::length, line::end, line::side, line::style, line::toString);
  }

  @Test
  void aViewEndsWithItsCallback() {
    List<Shapes.Line> kept = new ArrayList<>();
    List<Shapes.Line.Adaptor> adaptors = new ArrayList<>();
    try (Context context =
        withLine(op -> op.verifier(Shapes.Line.class, (line, verdict) -> kept.add(line)))) {
      Module module = context.parseModule(TWO_LINES);
      assertFalse(kept.isEmpty());
      kept.forEach(TypedMisuseTest::assertEnded);
      Conversion.builder()
          .illegal(Shapes.Line.class)
          .pattern(
              Shapes.Line.class,
              (line, operands, rewriter, types) -> {
                adaptors.add(operands);
                rewriter.replace(line, operands.length());
              })
          .build()
          .applyPartial(module.operation(), module.rewriter());
      assertEnded(adaptors.get(0)::length, adaptors.get(0)::side);
    }
  }

  @Test
  void aViewEndsWithItsOpItsModuleAndItsContext() {
    Shapes.Line last;
    Shapes.GridType grid;
    try (Context context = withLine(op -> {})) {
      Module module = context.parseModule(TWO_LINES);
      List<Shapes.Line> lines = module.findAll(Shapes.Line.class);
      module.rewriter().replace(lines.get(0), lines.get(0).length());
      assertEnded(lines.get(0));
      assertEquals(Shapes.Side.FAR_RIGHT, lines.get(1).side());
      module.close();
      assertEnded(lines.get(1));
      last = context.parseModule(TWO_LINES).findAll(Shapes.Line.class).get(0);
      grid = Shapes.GridType.of(context, 1, Type.index(context));
    }
    assertEnded(last);
    assertEnded(grid::cells);
  }

  @Test
  void optionsEndWhenTheOpIsBuilt() {
    try (Context context = withLine(op -> {})) {
      Module module = context.newModule();
      List<Shapes.Values.Options> kept = new ArrayList<>();
      Shapes.values(module.rewriter().atEnd(module.body()), kept::add);
      assertFails(IllegalStateException.class, "built already", () -> kept.get(0).small(1));
    }
  }

  @Test
  void aMalformedOpIsNotMisread() {
    try (Context context = withLine(op -> {})) {
      Module module = context.parseModule(TWO_LINES);
      Rewriter rewriter = module.rewriter();
      Shapes.Line line = module.findAll(Shapes.Line.class).get(0);
      Builder builder = rewriter.before(line);
      Value x = line.length();
      List.of(Scf.NAME, Memref.NAME).forEach(context::loadDialect);

      Arith.Addi add =
          builder.op(Arith.Addi.NAME).operands(x).results(List.of()).build().as(Arith.Addi.class);
      assertInvalid("the operands of this 'arith.addi'", add::rhs);
      assertInvalid("the results of this 'arith.addi'", add::result);
      Scf.For loop = builder.op(Scf.For.NAME).results(List.of()).build().as(Scf.For.class);
      assertInvalid("the operands", loop::initArgs);

      Memref.Alloc alloc = Memref.alloc(builder, context.parseType("memref<i8>"), List.of());
      rewriter.setAttribute(
          alloc.operation(), "operandSegmentSizes", Attribute.ofInts(context, 5, 9));
      assertInvalid("the operands", alloc::symbolOperands);

      for (String wrong : List.of("4 : i32", "3 : i64", "\"left\"")) {
        rewriter.setAttribute(line.operation(), "side", context.parseAttribute(wrong));
        assertInvalid("the attribute 'side' of this 'shapes.line' cannot be " + wrong, line::side);
      }
      rewriter.removeAttribute(line.operation(), "side");
      assertInvalid("'side' of this 'shapes.line' is missing", line::side);
      rewriter.setAttribute(line.operation(), "style", context.parseAttribute("2 : i32"));
      assertInvalid("'style'", line::style);
    }
  }

  @Test
  void aMessageQuotesLittleOfALargeAttributeOrType() {
    try (Context context = withLine(op -> {})) {
      Module module = context.parseModule(TWO_LINES);
      Shapes.Line line = module.findAll(Shapes.Line.class).get(0);
      module
          .rewriter()
          .setAttribute(line.operation(), "side", Attribute.ofString(context, "x".repeat(100_000)));
      Type tuple = Type.tuple(context, Collections.nCopies(10_000, Type.index(context)));
      for (Executable mistake :
          List.<Executable>of(line::side, () -> tuple.as(Shapes.GridType.class))) {
        assertTrue(
            assertFails(RuntimeException.class, " ... ", mistake).getMessage().length() < 400);
      }
    }
  }

  private static Context withDivision(Consumer<OpDefinition> define) {
    return Context.with(
        Dialect.builder(Calc.NAME)
            .op("div", op -> define.accept(op.result("quotient", I32)))
            .build());
  }

  @Test
  void codeForAnotherDefinitionIsRefused() {
    List<Consumer<OpDefinition>> changes =
        List.of(
            op ->
                op.operand("rhs", I32).operand("lhs", I32).optionalAttribute("rounding", I32_ATTR),
            op ->
                op.operand("lhs", I32)
                    .variadicOperand("rhs", I32)
                    .optionalAttribute("rounding", I32_ATTR),
            op -> op.operand("lhs", I32).operand("rhs", I32));
    for (Consumer<OpDefinition> change : changes) {
      try (Context context = withDivision(change)) {
        Module module = context.parseModule(DIVISION);
        Operation div = module.body().operations().get(1);
        assertRefused(INVALID_ARGUMENT, "generate it again", () -> div.as(Calc.Div.class));
        assertRefused(INVALID_ARGUMENT, "generate it again", () -> module.findAll(Calc.Div.class));
        assertRefused(
            INVALID_ARGUMENT,
            "generate it again",
            () -> Calc.div(module.rewriter().before(div), div.operand(0), div.operand(1)));
        assertEquals(2, module.body().operations().size());
      }
    }
  }

  @Test
  void anAttributeThatHasChangedItsSortIsRefused() {
    try (Context context =
        withDivision(
            op ->
                op.operand("lhs", I32)
                    .operand("rhs", I32)
                    .attribute("rounding", STR_ATTR, "\"up\""))) {
      assertInvalid(
          "cannot be \"up\"",
          context.parseModule(DIVISION).findAll(Calc.Div.class).get(0)::rounding);
    }
  }

  @Test
  void codeForAnotherKindIsRefused() {
    try (Context context =
        Context.with(
            Dialect.builder(Calc.NAME)
                .type(
                    "money",
                    type -> type.parameter("decimals", I32_ATTR).parameter("currency", STR_ATTR))
                .build())) {
      context.loadDialect(Calc.NAME);
      Type money = Type.of(context, Calc.MoneyType.NAME, 2, "eur");
      assertRefused(INVALID_ARGUMENT, "generate it again", () -> money.as(Calc.MoneyType.class));
      assertThrows(MlirException.class, () -> Calc.MoneyType.of(context, "eur", 2));
    }
  }

  @Test
  void aContextWithoutTheDialectRefusesItsClasses() {
    try (Context context = Context.with()) {
      context.allowUnregisteredDialects(true);
      Module module = context.parseModule(DIVISION);
      Operation div = module.body().operations().get(1);
      assertRefused(INVALID_ARGUMENT, "calc.div", () -> div.as(Calc.Div.class));
      assertFails(
          MlirException.class,
          "calc.div",
          () -> Calc.div(module.rewriter().before(div), div.operand(0), div.operand(1)));
    }
  }

  @Test
  void theAdaptorOfAnotherOpIsRefused() {
    try (Context context = withLine(op -> {})) {
      Module module = context.parseModule(TWO_LINES);
      Conversion conversion =
          Conversion.builder()
              .illegal(Shapes.Line.class)
              .pattern(
                  Shapes.Line.NAME,
                  (op, operands, rewriter, types) ->
                      rewriter.replace(op, new Arith.Addi.Adaptor(operands).rhs()))
              .build();
      assertFails(
          MlirException.class,
          "other parts",
          () -> conversion.applyPartial(module.operation(), module.rewriter()));
    }
  }
}
