// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.BOOL_ATTR;
import static mlir.graft.AttributeConstraint.I64_ATTR;
import static mlir.graft.AttributeConstraint.STR_ATTR;
import static mlir.graft.AttributeConstraint.UNIT_ATTR;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.isHoisted;
import static mlir.graft.Fixtures.loops;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static mlir.graft.Fixtures.unaryOp;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static mlir.graft.TypeConstraint.F32;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import mlir.graft.internal.Enums;
import mlir.graft.internal.Native;
import org.junit.jupiter.api.Test;

class DialectTest {
  private static final String VALUES = "func.func @f(%a: i32, %b: i32, %f: f32) {\n";

  private static String inFunction(String op) {
    return VALUES + op + "\nreturn\n}";
  }

  @Test
  void partsAreReadByName() {
    Dialect dialect =
        oneOp(
            op ->
                op.operand("one", I32)
                    .optionalOperand("maybe", I32)
                    .variadicOperand("many", ANY_TYPE)
                    .optionalResult("first", I32)
                    .variadicResult("rest", F32)
                    .region("body")
                    .variadicRegion("cases")
                    .traits(Trait.ATTR_SIZED_OPERAND_SEGMENTS, Trait.ATTR_SIZED_RESULT_SEGMENTS));
    try (Context context = Context.with(dialect)) {
      Operation op =
          only(
              context.parseModule(
                  inFunction(
                      """
          %r:3 = "t.op"(%a, %b, %f) <{operandSegmentSizes = array<i32: 1, 0, 2>,
              resultSegmentSizes = array<i32: 1, 2>}> ({}, {}, {})
              : (i32, i32, f32) -> (i32, f32, f32)
          """)),
              "t.op");
      assertEquals(op.operand(0), op.operand("one"));
      assertEquals(Optional.empty(), op.findOperand("maybe"));
      assertEquals(op.operands().subList(1, 3), op.operands("many"));
      assertEquals(op.result(0), op.result("first"));
      assertEquals(Optional.of(op.result(0)), op.findResult("first"));
      assertEquals(op.results().subList(1, 3), op.results("rest"));
      assertEquals(op.region(0), op.region("body"));
      assertEquals(op.regions().subList(1, 3), op.regions("cases"));
      assertFails(NoSuchElementException.class, "'maybe' is absent", () -> op.operand("maybe"));
      assertRefused(MlirException.Code.NOT_FOUND, "misspelt", () -> op.operand("misspelt"));
      assertThrows(IndexOutOfBoundsException.class, () -> op.operand(3));
      assertThrows(IndexOutOfBoundsException.class, () -> op.result(-1));
    }
  }

  @Test
  void successorsAreReadByName() {
    Dialect dialect =
        oneOp(op -> op.successor("next").variadicSuccessor("others").traits(Trait.TERMINATOR));
    try (Context context = Context.with(dialect)) {
      Operation op =
          only(
              context.parseModule(
                  "func.func @f() { \"t.op\"()[^a, ^b] : () -> () ^a: return ^b: return }"),
              "t.op");
      List<Block> blocks = op.block().orElseThrow().region().blocks();
      assertEquals(blocks.subList(1, 3), op.successors());
      assertEquals(blocks.subList(2, 3), op.successors("others"));
    }
  }

  @Test
  void attributesAreInherentAndHaveDefaults() {
    Dialect dialect =
        oneOp(
            op ->
                op.attribute("name", STR_ATTR)
                    .attribute("filled", I64_ATTR, "7")
                    .optionalAttribute("implied", BOOL_ATTR, "true")
                    .optionalAttribute("absent", UNIT_ATTR));
    try (Context context = Context.with(dialect)) {
      Operation op =
          only(context.parseModule("\"t.op\"() {name = \"n\", extra} : () -> ()"), "t.op");
      assertContains("<{filled = 7 : i64, name = \"n\"}> {extra}", op.toString());
      assertEquals(Set.of("name", "filled", "extra"), op.attributes().keySet());
      assertTrue(op.attribute("implied").asBool());
      assertFalse(op.hasAttribute("absent"));
      assertInvalid(
          "'t.op' op requires attribute 'name'",
          () -> context.parseModule("\"t.op\"() : () -> ()"));
    }
  }

  @Test
  void traitsVerifyAndAreSeenOnAnyOp() {
    Dialect dialect =
        Dialect.builder("t")
            .op(
                "box",
                op ->
                    op.region("body")
                        .blockCount("body", 1, Integer.MAX_VALUE)
                        .implicitTerminator("t.end"))
            .op("end", op -> op.traits(Trait.TERMINATOR).hasParent("t.box"))
            .build();
    try (Context context = Context.with(dialect)) {
      Module module = context.parseModule("\"t.box\"() ({ \"t.end\"() : () -> () }) : () -> ()");
      assertTrue(only(module, "t.end").hasTrait(Trait.TERMINATOR));
      assertTrue(module.operation().hasTrait(Trait.SYMBOL_TABLE));
      assertTrue(context.opHasTrait("arith.addi", Trait.COMMUTATIVE));
      assertFalse(context.opHasTrait("arith.subi", Trait.COMMUTATIVE));
      assertRefused(
          MlirException.Code.NOT_FOUND,
          "t.absent",
          () -> context.opHasTrait("t.absent", Trait.TERMINATOR));
      assertInvalid(
          "expects parent op 't.box'", () -> context.parseModule("\"t.end\"() : () -> ()"));
      assertInvalid("region #0", () -> context.parseModule("\"t.box\"() ({}) : () -> ()"));
    }
  }

  @Test
  void eachTraitHasItsOwnEnumerator() throws ReflectiveOperationException {
    for (Field field : Native.class.getFields()) {
      if (field.getName().startsWith("GraftTrait")) {
        Trait trait = Enums.decode(Trait.values(), each -> each.raw, field.getInt(null));
        assertEquals(
            field.getName().toUpperCase(Locale.ROOT), "GRAFTTRAIT" + trait.name().replace("_", ""));
      }
    }
  }

  @Test
  void verifiersRunAroundNestedOpsAndRejectWithNotes() {
    List<String> order = new ArrayList<>();
    Dialect dialect =
        Dialect.builder("t")
            .op(
                "outer",
                op ->
                    op.region("body")
                        .traits(Trait.NO_TERMINATOR, Trait.SINGLE_BLOCK)
                        .verifier((each, verdict) -> order.add("before"))
                        .regionVerifier(
                            (each, verdict) ->
                                verdict
                                    .reject("is " + order)
                                    .note("why")
                                    .noteAt(Location.of(each.context(), "x.calc", 3, 4), "there")))
            .op("inner", op -> op.verifier((each, verdict) -> order.add("inner")))
            .build();
    try (Context context = Context.with(dialect)) {
      Diagnostic error =
          assertInvalid(
                  "",
                  () ->
                      context.parseModule(
                          "\"t.outer\"() ({ \"t.inner\"() : () -> () }) : () -> ()"))
              .diagnostics()
              .get(0);
      assertEquals("'t.outer' op is [before, inner]", error.message());
      assertEquals(Diagnostic.Severity.ERROR, error.severity());
      assertContains("note: why", error.toString());
      assertContains("x.calc:3:4: note: there", error.toString());
    }
  }

  @Test
  void aMistakeIsReportedWhenTheDialectIsBuilt() {
    assertRefused(
        MlirException.Code.INVALID_DEFINITION,
        "t.op",
        () -> oneOp(op -> op.variadicOperand("a", I32).variadicOperand("b", I32)));
    assertFails(
        MlirException.class,
        "t.op",
        () -> oneOp(op -> op.operand("a", TypeConstraint.signlessInteger(-1))));
    assertFails(
        MlirException.class,
        "twice",
        () -> Dialect.builder("t").op("op", op -> {}).op("op", op -> {}).build());
  }

  @Test
  void aNameBelongsToOneDialect() {
    Dialect dialect = unaryOp(op -> {});
    assertRefused(
        MlirException.Code.ALREADY_EXISTS,
        "arith",
        () -> Context.with(Dialect.builder("arith").build()));
    try (Context context = Context.with(dialect, dialect);
        Context later = Context.with()) {
      context.load(dialect);
      assertRefused(
          MlirException.Code.ALREADY_EXISTS, "'t'", () -> context.load(unaryOp(op -> {})));
      later.load(dialect);
      assertFalse(isHoisted(later.parseModule(loops(1))));
    }
  }

  @Test
  void aBuiltDialectDoesNotChangeWithItsBuilder() {
    AtomicReference<OpDefinition> kept = new AtomicReference<>();
    Dialect dialect = unaryOp(kept::set);
    kept.get().pure();
    try (Context context = Context.with(dialect)) {
      assertFalse(context.opHasInterface("t.op", Speculation.INTERFACE));
    }
  }
}
