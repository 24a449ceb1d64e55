// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.ANY_ATTR;
import static mlir.graft.AttributeConstraint.I64_ATTR;
import static mlir.graft.AttributeConstraint.UNIT_ATTR;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.assertWrongAnswer;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static mlir.graft.TypeConstraint.I1;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class SyntaxTest {
  private static void assertRoundTrips(Dialect dialect, String op) {
    try (Context context = Context.with(dialect)) {
      assertContains(op, context.parseModule(inFunction(op)).toString());
    }
  }

  private static String inFunction(String op) {
    return "func.func @f(%arg0: i32, %arg1: f32) {\n" + op + "\nreturn }";
  }

  private static Dialect withSyntax(Consumer<Parser> parse, Consumer<Printer> print) {
    return oneOp(op -> op.optionalAttribute("a", ANY_ATTR).syntax(parse, print));
  }

  @Test
  void aFormatParsesAndPrints() {
    assertRoundTrips(
        oneOp(
            op ->
                op.operand("x", I32)
                    .optionalAttribute("fast", UNIT_ATTR)
                    .result("y", I32)
                    .format("$x (`fast` $fast^)? attr-dict")),
        "%0 = t.op %arg0 fast {more}");
  }

  @Test
  void aBadFormatIsRefusedWithItsColumn() {
    assertRefused(
        MlirException.Code.INVALID_DEFINITION,
        "column 11",
        () -> oneOp(op -> op.format("attr-dict $absent")));
  }

  @Test
  void aDirectiveFillsItsArguments() {
    Dialect dialect =
        oneOp(
            op ->
                op.variadicOperand("xs", ANY_TYPE)
                    .format("custom<Pairs>($xs, type($xs)) attr-dict")
                    .directive(
                        "Pairs",
                        parser ->
                            parser.parseList(
                                "[",
                                () -> {
                                  parser.argument(0).addOperand(parser.parseValueName());
                                  parser.parseToken("as");
                                  return parser.argument(1).addType(parser.parseType());
                                },
                                "]"),
                        printer -> {
                          assertEquals(
                              printer.operation().operandTypes(), printer.argument(1).types());
                          printer
                              .print("[")
                              .printList(
                                  printer.argument(0).values(),
                                  value -> printer.print(value).print(" as ").print(value.type()))
                              .print("]");
                        }));
    assertRoundTrips(dialect, "t.op [%arg0 as i32, %arg1 as f32]");
    assertRoundTrips(dialect, "t.op []");
  }

  @Test
  void everyKindOfTokenIsParsedAndPrinted() {
    Dialect dialect =
        withSyntax(
            parser -> {
              Context context = parser.context();
              Type i8 = Type.integer(context, 8);
              parser
                  .part("a")
                  .setAttribute(
                      Attribute.ofList(
                          context,
                          List.of(
                              Attribute.ofString(context, parser.parseKeyword()),
                              Attribute.ofString(context, parser.parseString()),
                              Attribute.ofSymbol(context, parser.parseSymbolName()),
                              Attribute.ofInteger(i8, parser.parseInteger()),
                              Attribute.ofFloat(context.parseType("f64"), parser.parseFloat()),
                              parser.parseAttribute(i8),
                              parser.parseAttribute(),
                              parser.parseDimensions(),
                              Attribute.ofType(parser.parseType()))));
              parser.parseAttributeDictionaryWithKeyword();
            },
            printer -> {
              List<Attribute> a = printer.part("a").attribute().asList();
              printer
                  .print(" " + a.get(0).asString() + " ")
                  .printString(a.get(1).asString())
                  .print(" ")
                  .printSymbolName(a.get(2).asSymbol())
                  .print(" ")
                  .print(a.get(3).asLong())
                  .print(" ")
                  .print(a.get(4).asDouble())
                  .print(" ")
                  .printWithoutType(a.get(5))
                  .print(" ")
                  .print(a.get(6))
                  .printNewline(1)
                  .printDimensions(a.get(7))
                  .print(a.get(8).asType())
                  .printAttributeDictionaryWithKeyword("a");
            });
    assertRoundTrips(
        dialect,
        "t.op word \"a\\0Ab\" @s -3 5.000000e-01 4 [true]\n      2x?xf32 attributes {more}");
  }

  @Test
  void whatIsOptionalMayBeMissing() {
    List<Object> seen = new ArrayList<>();
    Dialect dialect =
        withSyntax(
            parser -> {
              parser.parseToken("<");
              seen.addAll(
                  List.of(
                      parser.parseOptionalType().isPresent(),
                      parser.parseOptionalKeyword(),
                      parser.parseOptionalString(),
                      parser.parseOptionalSymbolName(),
                      parser.parseOptionalInteger(),
                      parser.parseOptionalValueName().isPresent(),
                      parser.parseOptionalAttribute().isPresent()));
              parser.parseToken(">");
            },
            printer -> {});
    try (Context context = Context.with(dialect)) {
      context.parseModule("t.op <>");
      assertEquals(
          List.of(
              false,
              Optional.empty(),
              Optional.empty(),
              Optional.empty(),
              OptionalLong.empty(),
              false,
              false),
          seen);
      seen.clear();
      context.parseModule("t.op <i8 word \"s\" @f 1 %x []>");
      assertEquals(
          List.of(
              true,
              Optional.of("word"),
              Optional.of("s"),
              Optional.of("f"),
              OptionalLong.of(1),
              true,
              true),
          seen);
    }
  }

  @Test
  void regionsNestAndTheirArgumentsGetNames() {
    Dialect dialect =
        oneOp(
            op ->
                op.region("body")
                    .traits(Trait.NO_TERMINATOR, Trait.SINGLE_BLOCK)
                    .implement(
                        AsmNames.model()
                            .blockArguments(region -> Map.of(region.entryBlock().argument(0), "i")))
                    .syntax(
                        parser -> {
                          parser.addEntryArgument(
                              parser.parseValueName(), Type.index(parser.context()));
                          parser.parseRegion(parser.part("body"));
                          parser.parseAttributeDictionary();
                        },
                        printer -> {
                          Region body = printer.part("body").regions().get(0);
                          printer
                              .print(" ")
                              .print(body.entryBlock().argument(0))
                              .print(" ")
                              .printWithoutEntryArguments(body)
                              .printAttributeDictionary();
                        }));
    assertRoundTrips(dialect, "t.op %i {\n      t.op %i_0 {\n      } {inner}\n    }");
  }

  @Test
  void successorsAreParsedAndNamed() {
    Dialect dialect =
        Dialect.builder("t")
            .op(
                "func",
                op ->
                    op.region("body")
                        .traits(Trait.ISOLATED_FROM_ABOVE)
                        .implement(Functions.model())
                        .functionSyntax()
                        .implement(AsmNames.defaultDialect("t"))
                        .implement(
                            AsmNames.model()
                                .blocks(
                                    function ->
                                        Map.of(function.region(0).blocks().get(1), "again"))))
            .op(
                "jump",
                op ->
                    op.successor("to")
                        .traits(Trait.TERMINATOR)
                        .syntax(
                            parser -> parser.parseSuccessor(parser.part("to")),
                            printer ->
                                printer.print(" ").print(printer.part("to").successors().get(0))))
            .build();
    try (Context context = Context.with(dialect)) {
      assertContains(
          "t.func @f(%arg0: i8) {\n    jump ^again\n  ^again:",
          context.parseModule("t.func @f(%x: i8) { t.jump ^a ^a: jump ^a }").toString());
    }
  }

  @Test
  void resultsGetNames() {
    assertRoundTrips(
        oneOp(op -> op.result("y", I1).format("attr-dict").implement(AsmNames.result("y", "flag"))),
        "%flag = t.op");
    assertRoundTrips(
        oneOp(
            op ->
                op.result("y", I1)
                    .result("z", I1)
                    .format("attr-dict")
                    .implement(
                        AsmNames.model()
                            .results(
                                each -> Map.of(each.result(0), "bit", each.result(1), "bit")))),
        "%bit, %bit_0 = t.op");
  }

  @Test
  void aSyntaxErrorEndsTheCallbackAndIsAnOrdinaryDiagnostic() {
    Dialect dialect =
        withSyntax(
            parser -> {
              Location start = parser.location();
              if (parser.parseInteger() < 0) {
                throw parser.errorAt(start, "must not be negative");
              }
              throw parser.error("is never right");
            },
            printer -> {});
    try (Context context = Context.with(dialect)) {
      assertInvalid("expected integer", () -> context.parseModule("t.op word"));
      assertInvalid("is never right", () -> context.parseModule("t.op 1"));
      List<Diagnostic> errors =
          assertInvalid("must not be negative", () -> context.parseModule("t.op -1")).diagnostics();
      assertEquals(1, errors.size());
      assertTrue(errors.get(0).location().endsWith(":1:6"));
    }
  }

  @Test
  void anUnknownPartFailsTheCallback() {
    try (Context parsing =
            Context.with(withSyntax(parser -> parser.part("absent"), printer -> {}));
        Context printing =
            Context.with(withSyntax(parser -> {}, printer -> printer.part("absent").attribute()))) {
      assertWrongAnswer("absent", () -> parsing.parseModule("t.op"));
      assertWrongAnswer("absent", printing.parseModule("t.op")::print);
    }
  }

  @Test
  void aKindsSyntaxThrowsThroughAnOpsSyntaxAndThroughToString() {
    AtomicReference<Runnable> whilePrinting = new AtomicReference<>(() -> {});
    Dialect dialect =
        Dialect.builder("t")
            .type(
                "bits",
                type ->
                    type.parameter("n", I64_ATTR)
                        .syntax(
                            parser -> {
                              parser.parseToken("<");
                              parser
                                  .part("n")
                                  .setAttribute(
                                      Attribute.ofInteger(
                                          Type.integer(parser.context(), 64),
                                          64 / parser.parseInteger()));
                              parser.parseToken(">");
                            },
                            printer -> {
                              whilePrinting.get().run();
                              printer
                                  .print("<")
                                  .print(64 / printer.part("n").attribute().asLong())
                                  .print(">");
                            }))
            .op(
                "op",
                op ->
                    op.result("r", ANY_TYPE)
                        .syntax(
                            parser -> parser.part("r").addType(parser.parseType()),
                            printer -> printer.print(" ").print(printer.part("r").type())))
            .build();
    try (Context context = Context.with(dialect)) {
      Module module = context.parseModule("%r = t.op !t.bits<8>");
      Type type = only(module, "t.op").result().type();
      assertContains("t.op !t.bits<8>", module.toString());
      assertThrows(ArithmeticException.class, () -> context.parseModule("%r = t.op !t.bits<0>"));
      assertThrows(ArithmeticException.class, () -> context.parseType("!t.bits<0>"));
      whilePrinting.set(context::close);
      assertFails(IllegalStateException.class, "MLIR is at work", module::toString);
      assertFails(IllegalStateException.class, "MLIR is at work", type::toString);
    }
  }

  @Test
  void aParserEndsWithItsCallback() {
    AtomicReference<Parser> kept = new AtomicReference<>();
    try (Context context = Context.with(withSyntax(kept::set, printer -> {}))) {
      context.parseModule("t.op");
      assertFails(IllegalStateException.class, "kept past", kept.get()::parseType);
    }
  }
}
