// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.*;
import static mlir.graft.Fixtures.*;
import static mlir.graft.TypeConstraint.*;
import static org.junit.jupiter.api.Assertions.*;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import mlir.graft.reflect.ConstraintDescription;
import mlir.graft.reflect.DialectDescription;
import mlir.graft.reflect.EnumDescription;
import mlir.graft.reflect.InterfaceDescription;
import mlir.graft.reflect.KindDescription;
import mlir.graft.reflect.OpDescription;
import mlir.graft.reflect.PartDescription;
import org.junit.jupiter.api.Test;

class ReflectionTest {
  private static final Interface<Operation> HOT = Interface.forOps("calc.Hot");

  private static final Dialect CALC =
      Dialect.builder("calc")
          .documentation("Sums", "All about *sums*.")
          .dependsOn("arith")
          .declareTrait(
              HOT, trait -> trait.documentation("Runs often", "").base(MemoryEffects.INTERFACE))
          .enumAttribute(
              "mode",
              EnumDefinition.bits(64, "|")
                  .withCase("low", 1)
                  .withCase("top", Long.MIN_VALUE)
                  .withName("Mode")
                  .withDocumentation("How", "Très vite."))
          .type(
              "money",
              type ->
                  type.documentation("An amount", "")
                      .parameter("scale", I64_ATTR, "2")
                      .format("`<` $scale `>`"))
          .op(
              "sum",
              op ->
                  op.documentation("Adds up", "Left to right.")
                      .operand("first", tensorOf(I32.or(F32)).withRank(1, 2))
                      .variadicOperand("rest", ANY_TYPE)
                      .result("total", ANY_TYPE)
                      .optionalAttribute("label", STR_ATTR)
                      .sizedRegion("body", 1)
                      .allTypesMatch("first", "total")
                      .traits(Trait.COMMUTATIVE)
                      .hasParent("func.func")
                      .implement(MemoryEffects.always(Effect.Kind.READ, "first"))
                      .implement(HOT)
                      .namedCanonicalization("drop-zero", 3, (each, rewriter) -> {}))
          .canonicalization("sweep", "", (op, rewriter) -> {})
          .build();

  private final DialectDescription calc = CALC.describe();

  @Test
  void anOpHasItsParts() {
    OpDescription sum = calc.findOp("calc.sum").orElseThrow();
    assertEquals(
        List.of("Adds up", "Left to right.", "generic"),
        List.of(sum.summary(), sum.description(), sum.syntax()));
    assertEquals(
        List.of(false, true), sum.operands().stream().map(PartDescription::isVariadic).toList());
    assertEquals(
        "[total] [label] []", sum.results() + " " + sum.attributes() + " " + sum.successors());
    assertTrue(sum.attributes().get(0).isOptional());
    assertEquals(OptionalLong.of(1), sum.regions().get(0).maxBlocks());
    assertEquals(Optional.empty(), sum.regions().get(0).constraint());
    assertEquals(List.of("Commutative", "RecursiveMemoryEffects"), sum.traits());
    assertEquals(List.of("func.func"), sum.parents());
    assertTrue(sum.implemented().containsAll(List.of("calc.Hot", "MemoryEffectOpInterface")));
    assertEquals(List.of("first", "total"), sum.typeRules().get(0).names());
    assertEquals("Read", sum.effects().get(0).kind());
    assertEquals(Optional.of("first"), sum.effects().get(0).target());
    assertEquals(Optional.of("drop-zero"), sum.canonicalizations().get(0).name());
    assertEquals(3, sum.canonicalizations().get(0).benefit());
    assertThrows(UnsupportedOperationException.class, () -> sum.operands().clear());
  }

  @Test
  void aConstraintIsATree() {
    ConstraintDescription ranked = calc.ops().get(0).operands().get(0).constraint().orElseThrow();
    assertEquals("ranked", ranked.form());
    assertEquals(List.of(1L, 2L), ranked.bounds());
    ConstraintDescription tensor = ranked.children().get(0);
    assertEquals(Optional.of("Tensor"), tensor.name());
    assertEquals("anyOf", tensor.children().get(0).form());
    assertEquals(Optional.of("i32"), tensor.children().get(0).children().get(0).text());
  }

  @Test
  void aDialectHasItsKindsEnumsAndInterfaces() {
    assertEquals("Sums", calc.summary());
    assertTrue(calc.dependencies().contains("arith"));
    assertEquals("[sweep on all ops]", calc.canonicalizations().toString());
    KindDescription money = calc.findType("calc.money").orElseThrow();
    assertEquals("An amount", money.summary());
    assertEquals(Optional.of("`<` $scale `>`"), money.format());
    assertEquals(Optional.of("2"), money.parameters().get(0).defaultText());
    assertTrue(calc.findAttribute("calc.mode").orElseThrow().isEnum());
    EnumDescription mode = calc.findEnum("Mode").orElseThrow();
    assertEquals("Très vite.", mode.description());
    assertTrue(mode.isBits());
    assertEquals(
        List.of(1L, Long.MIN_VALUE),
        mode.cases().stream().map(EnumDescription.Case::value).toList());
    InterfaceDescription hot = calc.findInterface("calc.Hot").orElseThrow();
    assertEquals(List.of("op", "Runs often"), List.of(hot.subject(), hot.summary()));
    assertTrue(hot.isTrait());
    assertEquals(List.of("MemoryEffectOpInterface"), hot.bases());
    assertEquals(Optional.empty(), calc.findOp("sum"));
  }

  @Test
  void stockDialectsAreDescribedWithOrWithoutAContext() {
    DialectDescription arith = DialectDescription.ofStock("arith");
    OpDescription add = arith.findOp("arith.addi").orElseThrow();
    assertEquals(
        List.of("lhs", "rhs"), add.operands().stream().map(PartDescription::name).toList());
    assertTrue(add.traits().contains("Commutative"));
    assertTrue(add.hasFolder());
    assertTrue(arith.hasMaterializer());
    assertFalse(arith.hasAttributeVerifier());
    assertEquals(List.of(), arith.holes());
    try (Context context = Context.with()) {
      assertEquals(arith, context.describeDialect("arith"));
    }
    assertRefused(MlirException.Code.NOT_FOUND, "calc", () -> DialectDescription.ofStock("calc"));
  }

  @Test
  void everyStockDescriptionReadsBack() {
    List<String> names = DialectDescription.stockNames();
    assertEquals(names.stream().sorted().toList(), names);
    assertTrue(names.containsAll(List.of("builtin", "llvm", "spirv")), names::toString);
    for (String name : names) {
      DialectDescription stock = DialectDescription.ofStock(name);
      assertEquals(name, stock.name());
      assertEquals(stock, DialectDescription.fromJson(stock.toJson()));
    }
  }

  @Test
  void aContextDescribesWhatThisLibraryDefined() {
    try (Context context =
        Context.with(CALC, Plugin.at(Path.of(System.getProperty("graft.plugin"))))) {
      assertEquals(calc, context.describeDialect("calc"));
      assertTrue(context.describeDialect("twin").findOp("twin.arith.divsi").isPresent());
      context.loadIrdl("irdl.dialect @board { irdl.operation @nop }");
      assertUnsupported(() -> context.describeDialect("board"));
      assertRefused(
          MlirException.Code.NOT_FOUND, "absent", () -> context.describeDialect("absent"));
    }
  }

  @Test
  void jsonReadsBackAndBecomesMarkdown() {
    DialectDescription read = DialectDescription.fromJson(calc.toJson());
    assertEquals(calc, read);
    assertContains("All about *sums*.", read.toMarkdown());
    assertContains("`calc.sum`", read.toMarkdown());
    assertRefused(
        MlirException.Code.INVALID_ARGUMENT, "no JSON", () -> DialectDescription.fromJson("{"));
    assertRefused(
        MlirException.Code.INVALID_ARGUMENT,
        "no description",
        () -> DialectDescription.fromJson("[]"));
    assertUnsupported(
        () ->
            DialectDescription.fromJson(
                calc.toJson().replace("\"formatVersion\": 1", "\"formatVersion\": 999")));
  }

  @Test
  void missingUnknownAndMistypedMembersAreTolerated() {
    String json =
        calc.toJson()
            .replace("\"constraint\"", "\"later\"")
            .replace("\"summary\"", "\"gist\"")
            .replace("\"enums\": [", "\"enums\": [7, ");
    DialectDescription read = DialectDescription.fromJson(json);
    assertEquals("", read.summary());
    assertEquals("", read.ops().get(0).attributes().get(0).constraint().form());
    assertEquals(List.of(), read.enums().get(0).cases());
    assertContains("calc.sum", read.toMarkdown());
  }
}
