// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.*;
import static mlir.graft.Fixtures.*;
import static mlir.graft.TypeConstraint.*;
import static org.junit.jupiter.api.Assertions.*;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ShapedTypeTest {
  private static final ShapedType.Model ROW =
      ShapedType.model(
          row ->
              ShapedType.Shape.ranked(
                  row.parameters().getType("of"), List.of(row.parameters().getLong("length"))));

  private static Context withRow(TypeModel model) {
    return Context.with(
        Dialect.builder("t")
            .type(
                "row",
                type ->
                    type.parameter("length", I64_ATTR)
                        .typeParameter("of", ANY_TYPE)
                        .implement(model))
            .type(
                "grid",
                type ->
                    type.typeParameter("of", ANY_TYPE)
                        .optionalParameter("sizes", DENSE_I64_ARRAY_ATTR)
                        .shape("sizes", "of"))
            .op("op", op -> op.result("y", shapedOf(F32).withRank(1)))
            .build());
  }

  private static List<Object> facts(Type type) {
    ShapedType shaped = type.asShaped();
    return List.of(
        shaped.shape(),
        shaped.elementType(),
        shaped.hasRank(),
        shaped.rank(),
        shaped.sizes(),
        shaped.size(0),
        shaped.isDynamic(0),
        shaped.hasStaticShape());
  }

  @Test
  void oursAnswerAsATensorDoes() {
    try (Context context = withRow(ROW)) {
      Type f32 = context.parseType("f32");
      for (long size : new long[] {4, ShapedType.DYNAMIC}) {
        List<Object> expected = facts(ShapedType.tensor(f32, size));
        assertEquals(expected, facts(Type.of(context, "t.row", size, f32)));
        assertEquals(expected, facts(Type.of(context, "t.grid", f32, List.of(size))));
      }
      ShapedType unranked = Type.of(context, "t.grid", f32).asShaped();
      assertTrue(unranked.hasInterface(ShapedType.INTERFACE));
      assertEquals(context.parseType("tensor<*xf32>").asShaped().shape(), unranked.shape());
      assertFalse(unranked.hasStaticShape());
      assertFails(IllegalStateException.class, "not ranked", unranked::rank);
      assertThrows(
          IndexOutOfBoundsException.class,
          () -> context.parseType("!t.row<4, f32>").asShaped().size(1));
      context.parseModule("\"t.op\"() : () -> !t.row<4, f32>");
      assertInvalid("must be", () -> context.parseModule("\"t.op\"() : () -> !t.row<4, i8>"));
    }
  }

  @Test
  void anotherElementNeedsAWayToClone() {
    try (Context plain = withRow(ROW);
        Context cloning =
            withRow(
                ROW.cloneWith(
                    (row, shape) ->
                        Optional.of(
                            Type.of(
                                row.context(),
                                "t.row",
                                shape.sizes().orElseThrow().get(0),
                                shape.element()))))) {
      assertFails(
          MlirException.class,
          "no type like",
          () -> plain.parseType("!t.row<4, f32>").asShaped().withElementType(Type.index(plain)));
      assertEquals(
          "!t.row<4, index>",
          cloning
              .parseType("!t.row<4, f32>")
              .asShaped()
              .withElementType(Type.index(cloning))
              .toString());
    }
  }

  @Test
  void aFailureOfTheModelIsThrownAndNotKept() {
    try (Context context =
        withRow(ShapedType.model(row -> row.parameters().getType("of").asShaped().shape()))) {
      ShapedType row = context.parseType("!t.row<4, f32>").asShaped();
      assertFails(IllegalStateException.class, "not a shaped type", row::elementType);
      assertFails(IllegalStateException.class, "not a shaped type", row::hasRank);
      assertEquals(2, context.parseType("!t.row<4, vector<1x1xf32>>").asShaped().rank());
    }
    try (Context context = withRow(ROW)) {
      assertWrongAnswer("negative", () -> context.parseType("!t.row<-4, f32>").asShaped().sizes());
    }
    assertMisdefined(
        "no parameter",
        () -> Dialect.builder("t").type("t", type -> type.shape("sizes", "of")).build());
  }
}
