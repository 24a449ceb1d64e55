// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertFails;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ReadOnlyBufferException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DenseElementsTest {
  private static final Dialect DIALECT =
      Dialect.builder("t").type("own", type -> type.syntax(parser -> {}, printer -> {})).build();

  private final Context context = Context.with(DIALECT);

  @AfterEach
  void close() {
    context.close();
  }

  private DenseElements.Factory dense(String type) {
    return DenseElements.dense(context.parseType(type));
  }

  private DenseElements parse(String attribute) {
    return context.parseAttribute(attribute).asElements();
  }

  @Test
  void everyArrayGoesInAndOut() {
    boolean[] booleans = {true, false, true};
    assertArrayEquals(booleans, dense("vector<3xi1>").from(booleans).asElements().toBooleans());
    byte[] bytes = {-1, 2};
    assertArrayEquals(bytes, dense("tensor<2xui8>").from(bytes).asElements().toBytes());
    short[] shorts = {-300, 2};
    assertArrayEquals(shorts, dense("tensor<2xi16>").from(shorts).asElements().toShorts());
    int[] ints = {1, 2, 3, 4};
    assertEquals(
        "dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>",
        dense("tensor<2x2xi32>").from(ints).toString());
    long[] longs = {Long.MIN_VALUE, 2};
    assertArrayEquals(longs, dense("tensor<2xindex>").from(longs).asElements().toLongs());
    float[] floats = {Float.NaN, -0f};
    assertArrayEquals(floats, dense("tensor<complex<f32>>").from(floats).asElements().toFloats());
    double[] none = {};
    assertArrayEquals(none, dense("tensor<0xf64>").from(none).asElements().toDoubles());
  }

  @Test
  void splatsAndDenseArraysAreRead() {
    assertArrayEquals(new int[] {7, 7, 7}, parse("dense<7> : tensor<3xi32>").toInts());
    assertArrayEquals(new double[] {1.5}, parse("array<f64: 1.5>").toDoubles());
  }

  @Test
  void aResourceIsACopyThatSurvivesBytecode() {
    int[] weights = {1, 2};
    Attribute resource =
        DenseElements.resource(context.parseType("tensor<2xi32>"), "w").from(weights);
    weights[0] = 9;
    Module module = context.newModule();
    module.rewriter().setAttribute(module.operation(), "t.w", resource);
    int[] read;
    try (Context other = Context.with()) {
      other.allowUnregisteredDialects(true);
      read =
          other.parseModule(module.toBytecode()).operation().attribute("t.w").asElements().toInts();
    }
    assertArrayEquals(new int[] {1, 2}, read);
  }

  @Test
  void anyByteOfAResourceIsAProperBoolean() {
    Module module =
        context.parseModule(
            """
        module attributes {t.mask = dense_resource<mask> : tensor<2xi1>} {}
        {-# dialect_resources: {builtin: {mask: "0x010000000200"}} #-}
        """);
    assertArrayEquals(
        new boolean[] {true, false},
        module.operation().attribute("t.mask").asElements().toBooleans());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBufferIsUsedFromItsPosition(boolean direct) {
    ByteBuffer whole = direct ? ByteBuffer.allocateDirect(11) : ByteBuffer.allocate(11);
    ByteBuffer buffer = whole.position(1).slice().order(ByteOrder.nativeOrder());
    buffer
        .putShort((short) -1)
        .putShort((short) 0x3c00)
        .putShort((short) 0x4000)
        .flip()
        .position(2);
    ByteBuffer readOnly = buffer.asReadOnlyBuffer().order(ByteOrder.nativeOrder());
    Attribute halves = dense("tensor<2xf16>").from(buffer);
    assertEquals(context.parseAttribute("dense<[1.0, 2.0]> : tensor<2xf16>"), halves);
    assertEquals(halves, dense("tensor<2xf16>").from(readOnly));
    assertEquals(6, buffer.position());

    halves.asElements().copyTo(buffer.limit(10));
    assertEquals(10, buffer.position());
    assertEquals(0x4000, buffer.getShort(8));
    assertEquals(buffer.position(6), halves.asElements().toByteBuffer());
  }

  @Test
  void anArrayOfAnotherTypeIsRefused() {
    assertFails(
        IllegalArgumentException.class,
        "take a float[], not a int[]",
        () -> dense("tensor<1xf32>").from(new int[1]));
    assertFails(
        IllegalArgumentException.class,
        "take a ByteBuffer",
        () -> dense("tensor<1xf16>").from(new short[1]));
    assertThrows(IllegalArgumentException.class, () -> dense("tensor<1xtf32>").from(new float[1]));
    assertThrows(IllegalArgumentException.class, () -> parse("dense<1> : tensor<2xi32>").toLongs());
    assertThrows(
        IllegalArgumentException.class, () -> parse("array<i8: 2>").copyTo(new boolean[1]));
    assertFails(
        IllegalArgumentException.class,
        "cannot hold",
        () -> dense("tensor<1x!t.own>").from(ByteBuffer.allocate(1)));
    assertFails(IllegalArgumentException.class, "no static", () -> dense("tensor<?xf32>"));
    assertFails(IllegalArgumentException.class, "no static", () -> dense("memref<1xf32>"));
  }

  @Test
  void aWrongSizeOrBufferIsRefused() {
    DenseElements pair = parse("dense<[1, 2]> : tensor<2xi32>");
    assertFails(MlirException.class, "take 8 bytes", () -> dense("tensor<2xi32>").from(new int[1]));
    assertFails(MlirException.class, "take 8 bytes", () -> pair.copyTo(new int[1]));
    assertFails(
        MlirException.class,
        "more than the 4 bits",
        () -> dense("tensor<1xi4>").from(ByteBuffer.wrap(new byte[] {16})));
    ByteBuffer small = ByteBuffer.allocateDirect(7).order(ByteOrder.nativeOrder());
    assertThrows(BufferOverflowException.class, () -> pair.copyTo(small));
    assertThrows(
        ReadOnlyBufferException.class,
        () ->
            pair.copyTo(ByteBuffer.allocate(8).asReadOnlyBuffer().order(ByteOrder.nativeOrder())));
    assertFails(
        IllegalArgumentException.class, "nativeOrder", () -> pair.copyTo(ByteBuffer.allocate(8)));
    assertThrows(NullPointerException.class, () -> pair.copyTo((int[]) null));
    assertThrows(
        IllegalStateException.class, () -> parse("dense<1> : tensor<9000000000xi8>").toBytes());
    assertFails(MlirException.class, "has no buffer", () -> parse("1"));
    assertFails(
        MlirException.class, "has no bytes", () -> parse("dense_resource<lost> : tensor<1xi8>"));
  }

  @Test
  void nothingOutlivesItsContext() {
    DenseElements elements = parse("array<i32: 1>");
    DenseElements.Factory factory = dense("tensor<1xi32>");
    ByteBuffer copy = elements.toByteBuffer();
    context.close();
    assertEquals(1, copy.getInt());
    assertThrows(IllegalStateException.class, elements::toInts);
    assertThrows(IllegalStateException.class, () -> factory.from(new int[1]));
  }
}
