// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.ANY_ATTR;
import static mlir.graft.AttributeConstraint.BOOL_ATTR;
import static mlir.graft.AttributeConstraint.DENSE_I16_ARRAY_ATTR;
import static mlir.graft.AttributeConstraint.F32_ATTR;
import static mlir.graft.AttributeConstraint.FLAT_SYMBOL_REF_ATTR;
import static mlir.graft.AttributeConstraint.I32_ATTR;
import static mlir.graft.AttributeConstraint.I64_ATTR;
import static mlir.graft.AttributeConstraint.STR_ATTR;
import static mlir.graft.AttributeConstraint.arrayOf;
import static mlir.graft.AttributeConstraint.fromEnum;
import static mlir.graft.AttributeConstraint.typeOf;
import static mlir.graft.AttributeConstraint.unsignedIntegerAttr;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ParametersTest {
  private enum Access {
    READ,
    WRITE
  }

  private enum Space {
    GLOBAL,
    SHARED
  }

  private static final Dialect DIALECT =
      Dialect.builder("t")
          .enumAttribute("space", EnumDefinition.of(32, Space.class))
          .type(
              "scalars",
              type ->
                  type.parameter("flag", BOOL_ATTR)
                      .parameter("small", AttributeConstraint.signlessInteger(8))
                      .parameter("wide", unsignedIntegerAttr(128))
                      .parameter("ratio", F32_ATTR)
                      .parameter("text", STR_ATTR)
                      .parameter("symbol", FLAT_SYMBOL_REF_ATTR)
                      .typeParameter("element", ANY_TYPE))
          .type(
              "pointer",
              type ->
                  type.parameter("space", AttributeConstraint.ofKind("t.space"))
                      .parameter("access", fromEnum(EnumDefinition.bits(8, "|", Access.class)))
                      .optionalParameter("alignment", I64_ATTR)
                      .parameter("lanes", I32_ATTR, "1 : i32"))
          .attribute(
              "lists",
              attribute ->
                  attribute
                      .parameter("types", arrayOf(typeOf(ANY_TYPE)))
                      .parameter("sizes", DENSE_I16_ARRAY_ATTR)
                      .parameter("spaces", arrayOf(fromEnum(EnumDefinition.of(8, Space.class)))))
          .attribute("any", attribute -> attribute.parameter("value", ANY_ATTR))
          .build();

  private final Context context = Context.with(DIALECT);
  private final Type index = Type.index(context);

  @AfterEach
  void close() {
    context.close();
  }

  private Type scalars(Object small) {
    return Type.of(
        context, "t.scalars", true, small, BigInteger.TWO.pow(127), 0.5, "é", "f", index);
  }

  @Test
  void scalarsReadBack() {
    Type type = scalars(-7);
    assertEquals(type, context.parseType(type.toString()));
    Parameters read = type.parameters();
    assertTrue(read.getBool("flag"));
    assertEquals(-7, read.getLong("small"));
    assertEquals(-7, read.get("small", int.class));
    assertEquals(BigInteger.valueOf(-7), read.get("small", BigInteger.class));
    assertEquals(BigInteger.TWO.pow(127), read.get("wide", BigInteger.class));
    assertEquals(0.5, read.getDouble("ratio"));
    assertEquals("é", read.getString("text"));
    assertEquals("f", read.getString("symbol"));
    assertEquals(index, read.getType("element"));
    assertEquals("5.000000e-01 : f32", read.get("ratio", Attribute.class).toString());
  }

  @Test
  void enumsAndSetsReadBack() {
    Parameters read =
        Type.of(context, "t.pointer", Space.SHARED, EnumSet.allOf(Access.class)).parameters();
    assertEquals(Space.SHARED, read.get("space", Space.class));
    assertEquals(EnumSet.allOf(Access.class), read.getEnumSet("access", Access.class));
    assertEquals("read|write", read.getString("access"));
    assertEquals(
        Type.of(context, "t.pointer", "global", 2),
        Type.of(context, "t.pointer", Space.GLOBAL, Set.of(Access.WRITE)));
  }

  @Test
  void anOptionalParameterMayBeAbsent() {
    Parameters read =
        Type.of(context, "t.pointer", Space.GLOBAL, Set.of(), Optional.empty(), 4).parameters();
    assertEquals(4, read.size());
    assertEquals(3, read.all().size());
    assertEquals(Optional.empty(), read.find(2));
    assertEquals(Optional.empty(), read.find("alignment", Long.class));
    assertEquals(List.of(), read.getList("alignment", Long.class));
    assertFails(NoSuchElementException.class, "is absent", () -> read.getLong("alignment"));
    assertFails(NoSuchElementException.class, "no parameter 'x'", () -> read.find("x"));
    assertThrows(IndexOutOfBoundsException.class, () -> read.find(4));

    Parameters aligned =
        Type.of(context, "t.pointer", 0, 0, OptionalLong.of(16), OptionalInt.empty()).parameters();
    assertEquals(Optional.of(16L), aligned.find("alignment", Long.class));
    assertEquals(1, aligned.getLong("lanes"));
  }

  @Test
  void listsReadBack() {
    Parameters read =
        Attribute.of(context, "t.lists", List.of(index), List.of(3, -4), List.of(Space.values()))
            .parameters();
    assertEquals(List.of(index), read.getList("types", Type.class));
    assertEquals(List.of(3, -4), read.getList("sizes", Integer.class));
    assertEquals(List.of(Space.values()), read.getList("spaces", Space.class));
    assertFails(MlirException.class, "is a list", () -> read.getLong("sizes"));
    assertFails(MlirException.class, "is a list", () -> read.getType("types"));
  }

  @Test
  void aValueThatDoesNotSuitIsRefused() {
    assertInvalid("does not fit", () -> scalars(256));
    assertInvalid("small", () -> scalars("seven"));
    assertThrows(MlirException.class, () -> scalars(Optional.empty()));
    assertInvalid("is not among", () -> Type.of(context, "t.pointer", Access.READ, 0));
    assertInvalid("but got 2", () -> Attribute.of(context, "t.any", 1, 2));
    assertFails(IllegalArgumentException.class, "cannot be a long[]", () -> scalars(new long[0]));
    assertFails(IllegalArgumentException.class, "enum constants", () -> scalars(Set.of(1)));
    assertFails(NullPointerException.class, "Optional.empty()", () -> scalars(null));
    try (Context other = Context.with()) {
      assertFails(
          IllegalArgumentException.class, "another context", () -> scalars(Type.index(other)));
    }
    List<Object> endless = new ArrayList<>();
    endless.add(List.of(endless));
    assertFails(
        IllegalArgumentException.class, "64 deep", () -> Attribute.of(context, "t.any", endless));
  }

  @Test
  void readingAsAnotherSortIsRefused() {
    Parameters read = scalars(1).parameters();
    assertFails(MlirException.class, "is not a string", () -> read.getString("small"));
    assertFails(MlirException.class, "64 signed bits", () -> read.getLong("wide"));
    assertThrows(MlirException.class, () -> read.get("text", BigInteger.class));
    assertFails(IllegalArgumentException.class, "no constant", () -> read.get("text", Space.class));
    assertFails(
        IllegalArgumentException.class, "cannot be read", () -> read.get("text", Map.class));
    context.close();
    assertThrows(IllegalStateException.class, () -> read.getLong("small"));
    assertThrows(IllegalStateException.class, () -> read.find(0));
    assertThrows(IllegalStateException.class, () -> Attribute.of(context, "t.any", 1));
  }
}
