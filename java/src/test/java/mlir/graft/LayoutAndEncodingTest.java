// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.*;
import static mlir.graft.Fixtures.*;
import static org.junit.jupiter.api.Assertions.*;

import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LayoutAndEncodingTest {
  private static final String FLIP = "affine_map<(d0, d1) -> (d0 + d1 * 4)>";

  private final Context context =
      Context.with(
          Dialect.builder("t")
              .attribute(
                  "square",
                  layout ->
                      layout
                          .parameter("map", ANY_ATTR)
                          .implement(
                              MemRefLayout.model(each -> each.parameters().get("map"))
                                  .verifier(
                                      (each, sizes, verdict) -> {
                                        if (Set.copyOf(sizes).size() != 1) {
                                          verdict.reject("is not for " + sizes);
                                        }
                                      })))
              .attribute(
                  "nibbles",
                  encoding ->
                      encoding.implement(
                          TensorEncoding.model(
                              (each, sizes, element, verdict) -> {
                                if (element.width() != 4 || sizes.get(0) % 2 != 0) {
                                  verdict.reject("packs pairs of i4");
                                }
                              })))
              .build());

  @AfterEach
  void close() {
    context.close();
  }

  @Test
  void aLayoutGivesItsMapAndChecksItsMemRefs() {
    Attribute layout = context.parseAttribute("#t.square<" + FLIP + ">");
    assertTrue(layout.hasInterface(MemRefLayout.INTERFACE));
    assertEquals(context.parseAttribute(FLIP), MemRefLayout.layoutMap(layout));
    assertEquals(
        context.parseType("memref<4x4xf32, " + FLIP + ">").asShaped().layoutMap(),
        context.parseType("memref<4x4xf32, " + layout + ">").asShaped().layoutMap());
    assertFails(
        MlirException.class,
        "is not for [4, 2]",
        () -> context.parseType("memref<4x2xf32, " + layout + ">"));
    assertWrongAnswer(
        "no affine map", () -> MemRefLayout.layoutMap(context.parseAttribute("#t.square<1>")));
    assertUnsupported(() -> MemRefLayout.layoutMap(Attribute.unit(context)));
  }

  @Test
  void anEncodingChecksItsTensors() {
    Attribute nibbles = context.parseAttribute("#t.nibbles");
    assertTrue(nibbles.hasInterface(TensorEncoding.INTERFACE));
    TensorEncoding.verify(nibbles, context.parseType("tensor<4xi4, #t.nibbles>"));
    assertFails(
        MlirException.class, "packs pairs", () -> context.parseType("tensor<3xi4, #t.nibbles>"));
    assertInvalid(
        "packs pairs", () -> TensorEncoding.verify(nibbles, context.parseType("tensor<4xi8>")));
    assertThrows(
        IllegalStateException.class, () -> context.parseType("tensor<4xindex, #t.nibbles>"));
    assertUnsupported(
        () -> TensorEncoding.verify(Attribute.unit(context), context.parseType("tensor<4xi8>")));
  }
}
