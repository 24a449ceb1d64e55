// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.fromEnum;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertMisdefined;
import static mlir.graft.Fixtures.assertReadsBack;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EnumDefinitionTest {
  private enum Status implements EnumDefinition.HasKeyword, EnumDefinition.HasValue {
    UNKNOWN("", -1),
    OK("all right", 200);

    private final String keyword;
    private final long value;

    Status(String keyword, long value) {
      this.keyword = keyword;
      this.value = value;
    }

    @Override
    public String keyword() {
      return keyword;
    }

    @Override
    public long value() {
      return value;
    }
  }

  private enum Flag implements EnumDefinition.HasValue {
    NONE(0),
    NSW(1),
    NUW(2),
    BOTH(3),
    TOP(1 << 31);

    private final int value;

    Flag(int value) {
      this.value = value;
    }

    @Override
    public long value() {
      return value;
    }
  }

  private enum Dim {
    X,
    Y
  }

  private static final EnumDefinition STATUS = EnumDefinition.of(8, Status.class);
  private static final EnumDefinition FLAGS =
      EnumDefinition.bits(32, ", ", Flag.class).preferGroups();
  private static final EnumDefinition DIM = EnumDefinition.of(32).withCase("x", 5).withCase("y", 7);

  private static final Dialect DIALECT =
      Dialect.builder("t")
          .enumAttribute("dim", DIM)
          .enumAttribute("flags", FLAGS, flags -> flags.format("`<` $value `>`"))
          .op(
              "op",
              op ->
                  op.attribute("status", fromEnum(STATUS))
                      .attribute("dim", AttributeConstraint.ofKind("t.dim"))
                      .optionalAttribute("flags", AttributeConstraint.ofKind("t.flags"))
                      .format("$status $dim (`flags` `` $flags^)? attr-dict"))
          .build();

  private final Context context = Context.with(DIALECT);

  @AfterEach
  void close() {
    context.close();
  }

  @Test
  void anOpsCasesReadBackAsDeclared() {
    String text = "t.op \"all right\" y flags<both, top>";
    assertContains("flags<both, top>", assertReadsBack(DIALECT, text));
    Operation op = only(context.parseModule(text), "t.op");
    assertEquals(200, op.enumValue("status"));
    assertEquals(Status.OK, op.enumCase("status", Status.class));
    assertEquals(Dim.Y, op.enumCase("dim", Dim.class));
    assertEquals("both, top", op.enumKeywords("flags"));
    assertEquals(EnumSet.of(Flag.NSW, Flag.NUW, Flag.TOP), op.enumSet("flags", Flag.class));
  }

  @Test
  void theEmptyKeywordIsACase() {
    assertReadsBack(DIALECT, "t.op \"\" x");
    Operation op = only(context.parseModule("t.op \"\" x"), "t.op");
    assertEquals(Status.UNKNOWN, op.enumCase("status", Status.class));
    assertRefused(MlirException.Code.NOT_FOUND, "flags", () -> op.enumValue("flags"));
    assertFails(
        IllegalArgumentException.class,
        "no constant for 'x'",
        () -> op.enumCase("dim", Flag.class));
    assertFails(IllegalArgumentException.class, "bits 0x4", () -> op.enumSet("dim", Dim.class));
  }

  @Test
  void aDefinitionMakesAndReadsBothForms() {
    Attribute ok = STATUS.attribute(context, Status.OK);
    assertEquals("-56 : i8", ok.toString());
    assertEquals(200, STATUS.enumValue(ok));
    assertEquals(Status.OK, STATUS.enumCase(ok, Status.class));
    assertEquals("7 : i32", DIM.attribute(context, Dim.Y).toString());

    Attribute own = Attribute.of(context, "t.dim", Dim.Y);
    assertEquals("#t<dim y>", own.toString());
    assertEquals(Dim.Y, DIM.enumCase(own, Dim.class));
    Set<Flag> both = EnumSet.of(Flag.NSW, Flag.NUW);
    assertEquals("#t.flags<both>", Attribute.of(context, "t.flags", both).toString());
    assertEquals(both, FLAGS.enumSet(FLAGS.attribute(context, Set.of(Flag.BOTH)), Flag.class));
    assertEquals(Set.of(), FLAGS.enumSet(FLAGS.attribute(context, Flag.NONE), Flag.class));
  }

  @Test
  void whatIsNoCaseIsRefused() {
    assertFails(MlirException.class, "no value 6", () -> DIM.attribute(context, 6));
    assertFails(
        IllegalArgumentException.class, "no case 'nsw'", () -> DIM.attribute(context, Flag.NSW));
    assertFails(
        MlirException.class, "no value of the enum", () -> DIM.enumValue(Attribute.unit(context)));
    Attribute two = FLAGS.attribute(context, Set.of(Flag.NSW, Flag.TOP));
    assertFails(
        IllegalArgumentException.class, "not one case", () -> FLAGS.enumCase(two, Flag.class));
  }

  @Test
  void mistakesAreReportedWhereTheEnumIsUsed() {
    Map.of(
            "needs a case", EnumDefinition.of(8),
            "1 to 64 bits", EnumDefinition.of(65, Dim.class),
            "does not fit", EnumDefinition.of(4, Status.class),
            "is repeated", DIM.withCase("x", 9),
            "separator", EnumDefinition.bits(8, "+", Dim.class),
            "only a bit enum", DIM.preferGroups())
        .forEach(
            (message, cases) -> {
              assertMisdefined(
                  message, () -> Dialect.builder("u").enumAttribute("e", cases).build());
              assertMisdefined(message, () -> oneOp(op -> op.attribute("e", fromEnum(cases))));
              assertMisdefined(message, () -> cases.attribute(context, 0));
            });
  }
}
