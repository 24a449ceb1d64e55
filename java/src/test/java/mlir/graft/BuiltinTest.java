// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.*;
import static mlir.graft.ShapedType.DYNAMIC;
import static org.junit.jupiter.api.Assertions.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Builtin types and attributes are built and read as MLIR's parser makes them. */
class BuiltinTest {
  private final Context context = Context.with();
  private final Type f32 = type("f32");

  @AfterEach
  void close() {
    context.close();
  }

  private Type type(String text) {
    return context.parseType(text);
  }

  private Attribute attribute(String text) {
    return context.parseAttribute(text);
  }

  private Attribute dense(String type, String elements) {
    return Attribute.ofElements(type(type), attribute(elements).asList());
  }

  private static void assertIllegal(String message, Executable action) {
    assertFails(IllegalArgumentException.class, message, action);
  }

  @Test
  void scalars() {
    for (FloatKind kind : FloatKind.values()) {
      Type made = Type.floating(context, kind);
      assertEquals(kind.name(), made.toString().toUpperCase(Locale.ROOT));
      assertEquals(Optional.of(kind), made.findFloatKind());
    }
    assertEquals(Optional.empty(), type("i8").findFloatKind());
    assertEquals(type("si7"), Type.signedInteger(context, 7));
    assertEquals(type("ui7"), Type.unsignedInteger(context, 7));
    List<Type> types = List.of(type("i8"), type("si8"), type("ui8"), f32);
    assertEquals(List.of(types.get(0)), types.stream().filter(Type::isSignlessInteger).toList());
    assertEquals(List.of(types.get(1)), types.stream().filter(Type::isSignedInteger).toList());
    assertEquals(List.of(types.get(2)), types.stream().filter(Type::isUnsignedInteger).toList());
    assertEquals(type("complex<f32>"), Type.complex(f32));
    assertEquals(f32, Type.complex(f32).asComplex());
    assertTrue(Type.none(context).isNone());
    assertIllegal("not an integer or a float", () -> Type.complex(type("index")));
    assertIllegal("-1 bits", () -> Type.signedInteger(context, -1));
  }

  @Test
  void vectorsAndTensors() {
    ShapedType scalable = ShapedType.vector(f32, 2, 4).withScalable(1);
    assertEquals(type("vector<2x[4]xf32>"), scalable);
    assertTrue(scalable.isScalable() && scalable.isScalable(1) && !scalable.isScalable(0));
    assertEquals(type("vector<2x4xf32>"), scalable.withScalable());
    assertEquals(type("tensor<*xf32>"), ShapedType.unrankedTensor(f32));
    ShapedType encoded = ShapedType.tensor(f32, DYNAMIC).withEncoding(attribute("\"packed\""));
    assertEquals(type("tensor<?xf32, \"packed\">"), encoded);
    assertEquals("packed", encoded.encoding().orElseThrow().asString());
    assertEquals(Optional.empty(), encoded.withoutEncoding().encoding());
    assertFalse(encoded.isScalable(0));
    assertInvalid("no such vector", () -> ShapedType.vector(f32, 0));
    assertInvalid("no such tensor", () -> ShapedType.unrankedTensor(type("none")));
    assertThrows(IndexOutOfBoundsException.class, () -> scalable.withScalable(2));
    assertThrows(IllegalStateException.class, scalable::encoding);
    assertThrows(IllegalStateException.class, encoded::withScalable);
    context.loadDialect("sparse_tensor");
    Attribute flat = attribute("#sparse_tensor.encoding<{map = (i) -> (i : compressed)}>");
    assertInvalid("no such tensor", () -> ShapedType.tensor(f32, 2, 2).withEncoding(flat));
  }

  @Test
  void memRefs() {
    StridedLayout strides = new StridedLayout(List.of(DYNAMIC, 2L), 5);
    Attribute strided = Attribute.ofStridedLayout(context, strides);
    ShapedType plain = ShapedType.memRef(f32, 3, 4);
    ShapedType made = plain.withMemorySpace(attribute("1")).withLayout(strided);
    assertEquals(type("memref<3x4xf32, strided<[?, 2], offset: 5>, 1>"), made);
    assertEquals(strides, made.layout().asStridedLayout());
    assertEquals(Optional.of(strides), made.findStridedLayout());
    assertEquals(Optional.of(new StridedLayout(List.of(4L, 1L), 0)), plain.findStridedLayout());
    assertEquals(
        Optional.of(new StridedLayout(List.of(), 0)), ShapedType.memRef(f32).findStridedLayout());
    assertEquals(
        Optional.empty(),
        plain.withLayout(attribute("affine_map<(i, j) -> (i mod 2, j)>")).findStridedLayout());
    assertEquals(plain, made.withLayout(plain.layout()).withoutMemorySpace());
    assertEquals(Optional.empty(), plain.memorySpace());
    ShapedType unranked = ShapedType.unrankedMemRef(f32).withMemorySpace(attribute("1"));
    assertEquals(type("memref<*xf32, 1>"), unranked);
    assertEquals(made.memorySpace(), unranked.memorySpace());
    assertIllegal("no layout", () -> plain.withLayout(attribute("1")));
    assertInvalid("no such memref", () -> ShapedType.memRef(f32, 3).withLayout(strided));
    assertInvalid("no such memref", () -> plain.withLayout(attribute("affine_map<(i) -> (i)>")));
    assertInvalid("no such memref", () -> plain.withMemorySpace(attribute("[]")));
    assertThrows(IllegalStateException.class, () -> unranked.withLayout(strided));
    assertThrows(IllegalStateException.class, ShapedType.tensor(f32)::memorySpace);
  }

  @Test
  void denseArrays() {
    assertEquals(attribute("array<i1: true, false>"), Attribute.ofBooleans(context, true, false));
    assertEquals(attribute("array<i8: -1, 2>"), Attribute.ofBytes(context, (byte) -1, (byte) 2));
    assertEquals(attribute("array<i16: -300>"), Attribute.ofShorts(context, (short) -300));
    assertEquals(attribute("array<f32: -1.5, 2.0>"), Attribute.ofFloats(context, -1.5f, 2));
    assertEquals(attribute("array<f32>"), Attribute.ofFloats(context));
    assertEquals(attribute("array<f64: 0.1, -2.0>"), Attribute.ofDoubles(context, 0.1, -2));
  }

  @Test
  void denseElementsOfAttributes() {
    context.allowUnregisteredDialects(true);
    Attribute wide = dense("tensor<2x1xi100>", "[1 : i100, -2 : i100]");
    assertEquals(attribute("dense<[[1], [-2]]> : tensor<2x1xi100>"), wide);
    assertEquals(attribute("-2 : i100"), wide.element(1, 0));
    assertEquals(
        attribute("dense<[1, -2]> : vector<2xi100>"), wide.reshape(type("vector<2xi100>")));
    Attribute strings = dense("tensor<2x!x.s>", "[\"a\", \"bc\"]");
    assertEquals(attribute("dense<[\"a\", \"bc\"]> : tensor<2x!x.s>"), strings);
    assertEquals("bc", strings.element(1).asString());
    assertEquals("bc", strings.reshape(type("tensor<1x2x!x.s>")).element(0, 1).asString());
    Attribute splat = dense("tensor<9xcomplex<f64>>", "[[1.0, 2.0]]");
    assertEquals(attribute("dense<(1.0, 2.0)> : tensor<9xcomplex<f64>>"), splat);
    assertEquals(attribute("[1.0, 2.0]"), splat.element(8));
    assertTrue(splat.isSplat() && !wide.isSplat());
    assertEquals(
        attribute("dense<[true, false]> : tensor<2xi1>"), dense("tensor<2xi1>", "[true, false]"));
    assertEquals(attribute("dense<true> : vector<[2]xi1>"), dense("vector<[2]xi1>", "[true]"));
    assertEquals(attribute("dense<> : tensor<0xi8>"), dense("tensor<0xi8>", "[]"));
    assertIllegal("cannot have 2", () -> dense("tensor<3xi64>", "[1, 2]"));
    assertIllegal("cannot have 2", () -> dense("vector<[2]xi64>", "[1, 2]"));
    assertIllegal("no element", () -> dense("tensor<2xi8>", "[1, 2]"));
    assertIllegal("no element", () -> dense("tensor<1xi8>", "[\"a\" : i8]"));
    assertIllegal("no element", () -> dense("tensor<1xcomplex<f64>>", "[[1.0]]"));
    assertIllegal("no element", () -> dense("tensor<1x!x.s>", "[1]"));
    assertIllegal("no static", () -> dense("tensor<?xi64>", "[1]"));
    assertIllegal("too many", () -> dense("tensor<4294967296x4294967296xi64>", "[]"));
    assertIllegal("cannot become", () -> wide.reshape(type("tensor<3xi100>")));
    assertIllegal("cannot become", () -> wide.reshape(type("tensor<2xi8>")));
    assertThrows(IndexOutOfBoundsException.class, () -> wide.element(2, 0));
    assertThrows(IndexOutOfBoundsException.class, () -> wide.element(0));
  }

  @Test
  void elementsOfEveryWidthAreReadAndMadeAgain() {
    List<String> samples = new ArrayList<>(List.of("[(1, 2), (3, 4)]> : tensor<2xcomplex<i9>>"));
    for (FloatKind kind : FloatKind.values()) {
      samples.add("[1.0, 2.0]> : tensor<2x" + kind.keyword + ">");
    }
    for (String integer : List.of("i1", "ui1", "si3", "i8", "ui9", "i65", "index")) {
      samples.add("[0, 1]> : tensor<2x" + integer + ">");
    }
    for (String sample : samples) {
      Attribute parsed = attribute("dense<" + sample);
      List<Attribute> elements = List.of(parsed.element(0), parsed.element(1));
      assertEquals(parsed, Attribute.ofElements(parsed.type(), elements));
      Type column = ShapedType.tensor(parsed.type().asShaped().elementType(), 2, 1);
      assertEquals(elements.get(1), parsed.reshape(column).element(1, 0));
    }
  }

  @Test
  void sparseElements() {
    Attribute parsed = attribute("sparse<[[0, 1], [2, 3]], [1.0, 2.0]> : tensor<3x4xf32>");
    Attribute indices = parsed.asSparse().indices();
    Attribute values = parsed.asSparse().values();
    assertArrayEquals(new long[] {0, 1, 2, 3}, indices.asElements().toLongs());
    assertEquals(parsed, Attribute.ofSparse(parsed.type(), indices, values));
    assertIllegal("outside", () -> Attribute.ofSparse(type("tensor<3x3xf32>"), indices, values));
    assertIllegal("table", () -> Attribute.ofSparse(type("tensor<9xf32>"), indices, values));
    assertIllegal("table", () -> Attribute.ofSparse(parsed.type(), values, values));
    assertIllegal("row", () -> Attribute.ofSparse(type("tensor<3x4xf64>"), indices, values));
  }

  @Test
  void opaqueOnesNeedUnregisteredDialects() {
    assertIllegal("does not allow", () -> Type.opaque(context, "x", "y"));
    context.allowUnregisteredDialects(true);
    assertEquals(type("!x.y<4>"), Type.opaque(context, "x", "y<4>"));
    assertEquals(new Type.Opaque("x", "y<4>"), type("!x.y<4>").asOpaque());
    Attribute made = Attribute.opaque(f32, "x", "y<\"é\">");
    assertEquals(attribute("#x.y<\"é\"> : f32"), made);
    assertEquals(new Attribute.Opaque("x", "y<\"é\">"), made.asOpaque());
    assertIllegal("no dialect", () -> Attribute.opaque(f32, "a.b", "y"));
  }

  @Test
  void otherAttributes() {
    assertEquals(attribute("@a::@b::@c"), Attribute.ofSymbolPath(context, List.of("a", "b", "c")));
    assertEquals(List.of("a", "b", "c"), attribute("@a::@b::@c").asSymbolPath());
    assertEquals(List.of("a"), attribute("@a").asSymbolPath());
    assertIllegal("needs a name", () -> Attribute.ofSymbolPath(context, List.of()));
    assertEquals(attribute("\"a\" : f32"), Attribute.ofTypedString(f32, "a"));
    Location location = Location.of(context, "a", 1, 2);
    assertEquals(attribute("loc(\"a\":1:2)"), Attribute.ofLocation(location));
    assertEquals(location, Attribute.ofLocation(location).asLocation());
    Attribute unit = Attribute.unit(context);
    assertNotEquals(Attribute.distinct(unit), Attribute.distinct(unit));
    assertTrue(Attribute.distinct(unit).isDistinct() && unit.isUnit() && !unit.isDistinct());
    assertTrue(
        attribute("true").isBool() && attribute("1").isInteger() && !attribute("1").isBool());
    for (Executable wrong :
        List.<Executable>of(
            unit::asAffineMap,
            unit::asIntegerSet,
            unit::asLocation,
            unit::asOpaque,
            unit::asSparse,
            unit::asStridedLayout,
            unit::asSymbolPath,
            unit::element,
            f32::asComplex,
            f32::asOpaque)) {
      assertFails(IllegalStateException.class, " is not ", wrong);
    }
  }

  @Test
  void opsHaveAnOrderAndDiscardableAttributes() {
    Module module =
        context.parseModule("func.func @f() { %c = arith.constant {t.a} 1 : i8  return }");
    Operation constant = only(module, "arith.constant");
    Operation last = only(module, "func.return");
    assertTrue(constant.isBeforeInBlock(last) && !last.isBeforeInBlock(constant));
    assertIllegal("one block", () -> last.isBeforeInBlock(only(module, "func.func")));
    assertEquals(Set.of("t.a"), constant.discardableAttributes().keySet());
  }

  @Test
  void anErrorIsOnlyADiagnostic() {
    List<String> seen = new ArrayList<>();
    context.onDiagnostic(each -> seen.add(each.toString()));
    Location.of(context, "a", 1, 2).emitError("wrong");
    assertEquals(List.of("a:1:2: error: wrong"), seen);
  }
}
