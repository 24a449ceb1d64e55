// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import generated.Shapes;
import generated.Shapes.Cap;
import generated.Shapes.Side;
import generated.Shapes.Style;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mlir.graft.Attribute;
import mlir.graft.Builder;
import mlir.graft.Context;
import mlir.graft.MlirException;
import mlir.graft.Module;
import mlir.graft.Type;
import mlir.graft.Value;
import mlir.graft.dialects.Arith;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Builds and reads the ops and kinds of {@code Shapes.td}. */
class OwnOpsTest {
  private final Context context = Context.with(ShapesDialect.builder().build());
  private final Module module =
      context.parseModule("arith.constant 1 : i32 arith.constant 2 : i32");
  private final Builder builder = module.rewriter().atEnd(module.body());
  private final Value one = module.body().operations().get(0).result();
  private final Value two = module.body().operations().get(1).result();
  private final Type i32 = one.type();
  private final Type index = Type.index(context);

  @AfterEach
  void close() {
    context.close();
  }

  private void assertAttributes(String expected, TypedOp op) {
    module.verify();
    assertEquals(context.parseAttribute(expected).asMap(), op.operation().attributes());
  }

  @Test
  void eachSortOfAttributeIsAJavaValue() {
    BigInteger most = BigInteger.TWO.pow(64).subtract(BigInteger.ONE);
    Attribute unit = Attribute.unit(context);
    Shapes.Values op =
        Shapes.values(
            builder,
            values ->
                values
                    .unit(true)
                    .truth(false)
                    .small(-128)
                    .count(4_000_000_000L)
                    .large(Long.MIN_VALUE)
                    .huge(most)
                    .position(-1)
                    .single(1.5f)
                    .twice(0.1)
                    .text("é")
                    .symbol("f")
                    .type(index)
                    .texts(List.of("a", "b"))
                    .truths(List.of(true, false))
                    .bytes(List.of((byte) -1))
                    .shorts(List.of((short) -300))
                    .ints(List.of(1, -2))
                    .longs(List.of(Long.MAX_VALUE))
                    .map(Map.of("k", unit))
                    .any(unit)
                    .attribute("shapes.note", unit));
    assertAttributes(
        """
        {unit, truth = false, small = -128 : si8, count = 4000000000 : ui32,
         large = -9223372036854775808, huge = 18446744073709551615 : ui64, position = -1 : index,
         single = 1.5 : f32, twice = 0.1, text = "é", symbol = @f, type = index, texts = ["a", "b"],
         truths = array<i1: true, false>, bytes = array<i8: -1>, shorts = array<i16: -300>,
         ints = array<i32: 1, -2>, longs = array<i64: 9223372036854775807>, map = {k}, any,
         shapes.note}""",
        op);
    assertTrue(op.unit());
    assertEquals(Optional.of(false), op.truth());
    assertEquals(Optional.of(-128), op.small());
    assertEquals(Optional.of(4_000_000_000L), op.count());
    assertEquals(Optional.of(Long.MIN_VALUE), op.large());
    assertEquals(Optional.of(most), op.huge());
    assertEquals(Optional.of(-1L), op.position());
    assertEquals(Optional.of(1.5f), op.single());
    assertEquals(Optional.of(0.1), op.twice());
    assertEquals(Optional.of("é"), op.text());
    assertEquals(Optional.of("f"), op.symbol());
    assertEquals(Optional.of(index), op.type());
    assertEquals(Optional.of(List.of("a", "b")), op.texts());
    assertEquals(Optional.of(List.of(true, false)), op.truths());
    assertEquals(Optional.of(List.of((byte) -1)), op.bytes());
    assertEquals(Optional.of(List.of((short) -300)), op.shorts());
    assertEquals(Optional.of(List.of(1, -2)), op.ints());
    assertEquals(Optional.of(List.of(Long.MAX_VALUE)), op.longs());
    assertEquals(Optional.of(Map.of("k", unit)), op.map());
    assertEquals(Optional.of(unit), op.any());
  }

  @Test
  void whatIsLeftOutIsAbsentOrItsDefault() {
    Shapes.Values none = Shapes.values(builder, values -> values.unit(true).unit(false));
    assertAttributes("{}", none);
    assertFalse(none.unit());
    assertEquals(Optional.empty(), none.small());

    Shapes.Line line = Shapes.line(builder, Side.LEFT, one);
    assertEquals(2, line.width());
    assertEquals(Cap.ROUND, line.cap());
    assertEquals(Optional.empty(), line.style());
    assertEquals(i32, line.result().type());
    assertEquals(line.end(), line.result());
  }

  @Test
  void aUnitPropertyIsABoolean() {
    assertFalse(Shapes.values(builder).filled());
    assertAttributes("{}", Shapes.values(builder, values -> values.filled(false)));
    Shapes.Values op = Shapes.values(builder, values -> values.filled(true));
    assertAttributes("{filled}", op);
    assertTrue(op.filled());
    // C++ prints one that is not set so.
    module.rewriter().setAttribute(op.operation(), "filled", Attribute.ofBool(context, false));
    assertFalse(op.filled());
  }

  @Test
  void aNumberThatDoesNotFitBuildsNothing() {
    assertThrows(MlirException.class, () -> Shapes.values(builder, values -> values.small(128)));
    assertThrows(MlirException.class, () -> Shapes.values(builder, values -> values.count(-1)));
    assertEquals(List.of(), module.findAll(Shapes.Values.class));
  }

  @Test
  void enumsAndKindsHaveTheirClasses() {
    context.loadDialect(Shapes.NAME);
    Shapes.PenAttr pen = Shapes.PenAttr.of(context, "red");
    Shapes.Line line =
        Shapes.line(
            builder,
            Side.FAR_RIGHT,
            one,
            op ->
                op.width(9)
                    .cap(Cap.FLAT)
                    .style(Style.LOUD)
                    .pen(pen)
                    .fastmath(EnumSet.of(Arith.FastMathFlags.NSZ)));
    assertAttributes(
        """
        {side = 7 : i32, width = 9 : i32, cap = #shapes.cap<flat>, style = 0x80000001 : i32,
         pen = #shapes.pen<"red">, fastmath = #arith.fastmath<nsz>}""",
        line);
    assertEquals(Side.FAR_RIGHT, line.side());
    assertEquals(Cap.FLAT, line.cap());
    assertEquals(Optional.of(EnumSet.of(Style.BOLD, Style.DASHED)), line.style());
    assertEquals(Optional.of(pen), line.pen());
    assertEquals(Optional.of(EnumSet.of(Arith.FastMathFlags.NSZ)), line.fastmath());
  }

  @Test
  void aKindIsMadeAndReadByItsParameters() {
    Shapes.GridType grid = context.parseType("!shapes.grid<4, i32>").as(Shapes.GridType.class);
    assertEquals(List.of(4L, i32, 1L), List.of(grid.cells(), grid.element(), grid.gap()));
    assertEquals(grid, Shapes.GridType.of(context, 4, i32));
    assertEquals(
        "!shapes.grid<4, i32, 3>", Shapes.GridType.of(context, 4, i32, Optional.of(3L)).toString());
    assertEquals(Optional.empty(), Shapes.PenAttr.of(context, "red").maker());
    assertEquals(
        Optional.of("me"),
        context.parseAttribute("#shapes.pen<\"red\", \"me\">").as(Shapes.PenAttr.class).maker());
    assertEquals(Optional.empty(), i32.tryAs(Shapes.GridType.class));
    assertEquals(Optional.empty(), Attribute.unit(context).tryAs(Shapes.PenAttr.class));
    assertFails(
        IllegalStateException.class,
        "i32 is not a 'shapes.grid'",
        () -> i32.as(Shapes.GridType.class));
  }

  @Test
  void segmentsAreSizedAndFound() {
    List<List<Value>> rows = List.of(List.of(one), List.of(), List.of(two, one));
    Shapes.Segments full =
        Shapes.segments(
            builder,
            List.of(index, index),
            List.of(two, two),
            one,
            op -> op.maybe(two).rows(rows).firstType(i32));
    assertAttributes(
        """
        {operandSegmentSizes = array<i32: 2, 1, 1, 3>, resultSegmentSizes = array<i32: 1, 2>,
         row_sizes = array<i32: 1, 0, 2>}""",
        full);
    assertEquals(List.of(two, two), full.many());
    assertEquals(Optional.of(two), full.maybe());
    assertEquals(one, full.one());
    assertEquals(rows, full.rows());
    assertEquals(Optional.of(full.operation().result(0)), full.first());
    assertEquals(full.operation().results().subList(1, 3), full.rest());

    Shapes.Segments bare = Shapes.segments(builder, List.of(), List.of(), two);
    module.verify();
    assertEquals(two, bare.one());
    assertEquals(Optional.empty(), bare.maybe());
    assertEquals(List.of(), bare.rows());
    assertEquals(Optional.empty(), bare.first());
  }

  @Test
  void partsAfterAVariadicOneCountFromTheEnd() {
    for (List<Value> body : List.of(List.<Value>of(), List.of(one, one, one))) {
      Shapes.Middle op =
          Shapes.middle(
              builder,
              one,
              body,
              two,
              middle ->
                  middle
                      .others(List.of(i32), (b, block) -> {})
                      .others(List.of(), (b, block) -> {}));
      module.verify();
      assertEquals(List.of(one, body, two), List.of(op.head(), op.body(), op.tail()));
      assertEquals(List.of(), op.main().blocks());
      assertEquals(op.operation().regions().subList(1, 3), op.others());
    }
  }

  @Test
  void inferenceReadsATypedAdaptor() {
    Value zero = builder.constant(index, 0);
    Shapes.pick(builder, i32, Side.LEFT, one, zero);
    Shapes.pick(builder, index, Side.FAR_RIGHT, one, zero);
    module.verify();
    Shapes.pick(builder, index, Side.LEFT, one, zero);
    assertContains("inferred", assertThrows(MlirException.class, module::verify).getMessage());
  }
}
