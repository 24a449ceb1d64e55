// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.STR_ATTR;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertMisdefined;
import static mlir.graft.Fixtures.assertReadsBack;
import static mlir.graft.Fixtures.assertWrongAnswer;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AliasesTest {
  private static Optional<String> unlessEmpty(Parameters parameters) {
    return Optional.of(parameters.getString("unit")).filter(unit -> !unit.isEmpty());
  }

  @Test
  void aKindNamesItsInstancesAndTheirValues() {
    Dialect dialect =
        Dialect.builder("t")
            .type(
                "length",
                type ->
                    type.parameter("unit", STR_ATTR)
                        .alias("plain")
                        .alias(AliasesTest::unlessEmpty)
                        .valueName("len")
                        .valueName(AliasesTest::unlessEmpty))
            .op("op", op -> op.result("made", ANY_TYPE))
            .build();
    String printed =
        assertReadsBack(
            dialect,
            """
        %0 = "t.op"() : () -> !t.length<"km">
        %1 = "t.op"() : () -> !t.length<"">
        """);
    assertContains("%km = \"t.op\"() : () -> !km", printed);
    assertContains("%len = \"t.op\"() : () -> !plain", printed);
  }

  @Test
  void aDialectNamesBuiltinOnes() {
    Dialect dialect =
        Dialect.builder("t")
            .implement(
                Aliases.model()
                    .typeAlias(type -> type.isTuple() ? Optional.of("row") : Optional.empty())
                    .attributeAlias(
                        attribute ->
                            attribute.isDenseArray() ? Optional.of("sizes") : Optional.empty()))
            .build();
    assertContains(
        "{t.a = !row, t.b = #sizes}",
        assertReadsBack(dialect, "module attributes {t.a = tuple<i1>, t.b = array<i8: 1>} {}"));
  }

  @Test
  void aFailingCallbackIsReported() {
    Dialect dialect =
        Dialect.builder("t").type("k", type -> type.alias(parameters -> null)).build();
    try (Context context = Context.with(dialect)) {
      assertWrongAnswer("answered null", context.parseModule("func.func private @f(!t.k)")::print);
    }
    assertMisdefined("getTypeAlias", () -> Dialect.builder("t").implement(Aliases.model()).build());
    assertMisdefined(
        "alias", () -> Dialect.builder("t").type("k", type -> type.alias("a b")).build());
  }

  @Test
  void resultsHaveTheirDeclaredNamesAndAParserSeesThem() {
    List<String> seen = new ArrayList<>();
    Dialect dialect =
        oneOp(
            op ->
                op.result("low", I32)
                    .result("high", I32)
                    .useDeclaredResultNames()
                    .syntax(parser -> seen.addAll(parser.resultNames()), printer -> {}));
    try (Context context = Context.with(dialect)) {
      assertContains(
          "%low, %high = t.op", context.parseModule("%a, %b = t.op %c:2 = t.op").print());
      assertEquals(List.of("a", "b", "c", "c"), seen);
    }
  }

  @Test
  void aTypesParserHasNoResults() {
    Dialect dialect =
        Dialect.builder("t")
            .type("k", type -> type.syntax(Parser::resultNames, printer -> {}))
            .build();
    try (Context context = Context.with(dialect)) {
      assertThrows(MlirException.class, () -> context.parseType("!t.k"));
    }
  }
}
