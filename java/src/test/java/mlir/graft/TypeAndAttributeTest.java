// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.I64;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypeAndAttributeTest {
  private final Context context = Context.with();
  private final Type i8 = Type.integer(context, 8);

  @AfterEach
  void close() {
    context.close();
  }

  @Test
  void typesAreMadeAndTakenApart() {
    ShapedType tensor = ShapedType.tensor(i8, 2, ShapedType.DYNAMIC);
    assertEquals(context.parseType("tensor<2x?xi8>"), tensor);
    assertEquals(List.of(2L, ShapedType.DYNAMIC), tensor.sizes());
    assertTrue(
        tensor.isTensor() && tensor.isDynamic(1) && !tensor.isMemRef() && !tensor.isVector());
    assertEquals(8, tensor.elementType().width());
    for (String shape : List.of("tensor<?x%s, \"e\">", "tensor<*x%s>", "vector<2x[4]x%s>")) {
      assertEquals(
          context.parseType(shape.formatted("i8")),
          context.parseType(shape.formatted("f32")).asShaped().withElementType(i8));
    }
    assertEquals(16, context.parseType("bf16").width());
    assertEquals(List.of(i8, tensor), Type.tuple(context, List.of(i8, tensor)).asTuple());
    assertEquals(
        new Signature(List.of(i8), List.of()),
        context.parseType("(i8) -> ()").asFunction().signature());
    AffineMap layout = context.parseType("memref<2xi8, strided<[?]>>").asShaped().layoutMap();
    assertEquals("(d0)[s0] -> (d0 * s0)", layout.toString());
    assertEquals(List.of(1, 1), List.of(layout.dimensionCount(), layout.symbolCount()));
  }

  @Test
  void attributesAreMadeAndTakenApart() {
    Attribute number = Attribute.ofInteger(i8, 255);
    assertEquals(-1, number.asLong());
    assertEquals(i8, number.type());
    assertEquals(0.5, Attribute.ofFloat(context.parseType("f16"), 0.5).asDouble());
    assertEquals("a\0𝄞", Attribute.ofString(context, "a\0𝄞").asString());
    assertEquals("f", Attribute.ofSymbol(context, "f").asSymbol());
    assertEquals(i8, Attribute.ofType(i8).asType());
    assertEquals(List.of(number), Attribute.ofList(context, List.of(number)).asList());
    assertEquals(List.of(1L, -2L), Attribute.ofInts(context, 1, -2).asLongs());
    assertEquals(List.of(Long.MIN_VALUE), Attribute.ofLongs(context, Long.MIN_VALUE).asLongs());
    Map<String, Attribute> entries = Map.of("b", number, "a", Attribute.ofBool(context, true));
    assertEquals("{a = true, b = -1 : i8}", Attribute.ofMap(context, entries).toString());
    assertEquals(entries, Attribute.ofMap(context, entries).asMap());
  }

  @Test
  void wideIntegersKeepTheirSign() {
    assertEquals("-5 : i128", Attribute.ofInteger(Type.integer(context, 128), -5).toString());
    assertEquals(
        OptionalLong.empty(), context.parseAttribute("18446744073709551616 : i128").findLong());
  }

  @ParameterizedTest
  @ValueSource(longs = {Long.MIN_VALUE, Long.MIN_VALUE + 1, Long.MIN_VALUE + 2, Long.MAX_VALUE})
  void theExtremeNumbersAreReadExactly(long number) {
    List<OptionalLong> folded = new ArrayList<>();
    context.load(
        oneOp(
            op -> op.operand("x", I64).folder((each, fold) -> folded.add(fold.constantInt("x")))));
    Module module =
        context.parseModule("%x = arith.constant " + number + " : i64 \"t.op\"(%x) : (i64) -> ()");
    module.runPipeline("canonicalize");
    Value x = only(module, "t.op").operand(0);
    assertEquals(OptionalLong.of(number), x.constantInt());
    assertEquals(number, x.constant().orElseThrow().asLong());
    assertEquals(OptionalLong.of(number), folded.get(0));
  }

  @Test
  void theWrongKindThrows() {
    assertFails(IllegalStateException.class, "i8 is not a shaped type", i8::asShaped);
    assertFails(
        IllegalStateException.class,
        "is not ranked",
        context.parseType("tensor<*xi8>").asShaped()::rank);
    assertFails(
        IllegalStateException.class, "is not a string", context.parseAttribute("1")::asString);
    assertThrows(IndexOutOfBoundsException.class, () -> ShapedType.tensor(i8, 2).size(1));
    assertThrows(IllegalArgumentException.class, () -> Type.integer(context, -1));
    assertThrows(IllegalArgumentException.class, () -> Attribute.ofFloat(i8, 1));
    assertInvalid("tensor", () -> ShapedType.tensor(i8, -3));
    assertInvalid("'i' is no valid type", () -> context.parseType("i"));
    assertInvalid("is no valid attribute", () -> context.parseAttribute("1 2"));
  }

  @Test
  void namesFromTheInputDoNotExhaustTheInternedOnes() {
    String name = "n".repeat(1000);
    Operation op = context.parseModule("module attributes {t." + name + "} {}").operation();
    assertTrue(op.hasAttribute("t." + name));
    assertFalse(op.hasAttribute("u." + name));
  }

  @Test
  void aMemRefKeepsAllButItsElementType() {
    ShapedType buffer = context.parseType("memref<?xf32, strided<[2]>, 1>").asShaped();
    assertEquals(context.parseType("memref<?xi8, strided<[2]>, 1>"), buffer.withElementType(i8));
    assertThrows(MlirException.class, () -> buffer.withElementType(context.parseType("none")));
  }
}
