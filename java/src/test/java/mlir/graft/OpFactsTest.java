// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.*;
import static mlir.graft.TypeConstraint.*;
import static org.junit.jupiter.api.Assertions.*;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** The interfaces that only say where an op keeps something. A C++ op is the oracle of each. */
class OpFactsTest {
  private static final String ARGUMENTS =
      "%c: i1, %a: i32, %b: i32, %f: f32, %i: index, %m: memref<?x4xf32>, %t: tensor<8xf32>, %v: vector<2x4xf32>";

  private static Module parse(Context context, String body) {
    return context.parseModule("func.func @f(" + ARGUMENTS + ") { " + body + "\n return }");
  }

  /** {@code body} starts with {@code t.op} and a C++ op. Gives their common answer. */
  private static <T> T agree(
      Consumer<OpDefinition> define, OpInterface iface, String body, Function<Operation, T> query) {
    try (Context context = Context.with(oneOp(define))) {
      Module module = parse(context, body);
      List<Operation> ops = only(module, "t.op").block().orElseThrow().operations();
      assertTrue(ops.get(0).hasInterface(iface) && ops.get(1).hasInterface(iface));
      assertUnsupported(() -> query.apply(module.operation()));
      T answer = query.apply(ops.get(0));
      assertEquals(query.apply(ops.get(1)), answer);
      return answer;
    }
  }

  private static void assertRejected(String message, Consumer<OpDefinition> define, String body) {
    try (Context context = Context.with(oneOp(define))) {
      assertFails(MlirException.class, message, () -> parse(context, body));
    }
  }

  private static Consumer<OpDefinition> with(OpModel model) {
    return op ->
        op.variadicOperand("in", ANY_TYPE).variadicResult("out", ANY_TYPE).implement(model);
  }

  @Test
  void selectLike() {
    String select = " %1 = arith.select %c, %a, %b : i32";
    agree(
        with(SelectLike.model()),
        SelectLike.INTERFACE,
        "%0 = \"t.op\"(%c, %a, %b) : (i1, i32, i32) -> i32" + select,
        SelectLike::operands);
    String reversed = "%0 = \"t.op\"(%b, %a, %c) : (i32, i32, i1) -> i32" + select;
    agree(
        with(SelectLike.model().locateOperands(op -> new SelectLike.Positions(2, 1, 0))),
        SelectLike.INTERFACE,
        reversed,
        SelectLike::operands);
    assertRejected(
        "operand",
        with(SelectLike.model().locateOperands(op -> new SelectLike.Positions(3, 1, 0))),
        reversed);
  }

  @Test
  void shapedDim() {
    agree(
        with(ShapedDim.model()),
        ShapedDim.INTERFACE,
        "%0 = \"t.op\"(%m, %i) : (memref<?x4xf32>, index) -> index %1 = memref.dim %m, %i : memref<?x4xf32>",
        ShapedDim::of);
    try (Context context =
        Context.with(
            oneOp(
                with(
                    ShapedDim.model()
                        .locateDimension(op -> new ShapedDim.Place(1, Index.of(0))))))) {
      Operation op =
          only(parse(context, "%0 = \"t.op\"(%c, %m) : (i1, memref<?x4xf32>) -> index"), "t.op");
      assertEquals(new ShapedDim.Dimension(op.operand(1), Index.of(0)), ShapedDim.of(op));
    }
  }

  @Test
  void vectorUnroll() {
    String body = "%0 = \"t.op\"() : () -> vector<2x4xf32> %1 = arith.negf %v : vector<2x4xf32>";
    assertEquals(
        List.of(2L, 4L),
        agree(with(VectorUnroll.model()), VectorUnroll.INTERFACE, body, VectorUnroll::shape));
    agree(
        with(VectorUnroll.model().shape(op -> List.of(2L, 4L))),
        VectorUnroll.INTERFACE,
        body.replaceFirst("vector<2x4xf32>", "f32"),
        VectorUnroll::shape);
    assertWrongAnswer(
        "",
        () ->
            agree(
                with(VectorUnroll.model().shape(op -> List.of(-1L))),
                VectorUnroll.INTERFACE,
                body,
                VectorUnroll::shape));
  }

  @Test
  void offsetSizeAndStride() {
    Function<OpModel, Consumer<OpDefinition>> slice =
        model ->
            op ->
                op.operand("source", ANY_TYPE)
                    .variadicOperand("offsets", INDEX)
                    .variadicOperand("sizes", INDEX)
                    .variadicOperand("strides", INDEX)
                    .traits(Trait.ATTR_SIZED_OPERAND_SEGMENTS)
                    .implement(model);
    String body =
        """
        "t.op"(%t, %i) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>,
            static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 2>,
            static_strides = array<i64: 3>}> : (tensor<8xf32>, index) -> ()
        %1 = tensor.extract_slice %t[%i] [2] [3] : tensor<8xf32> to tensor<2xf32>
        """;
    assertEquals(
        List.of(Index.of(3)),
        agree(
                slice.apply(OffsetSizeAndStride.model(1)),
                OffsetSizeAndStride.INTERFACE,
                body,
                OffsetSizeAndStride::of)
            .strides());
    assertRejected("expected 2", slice.apply(OffsetSizeAndStride.model(1).rank(op -> 2)), body);
    assertMisdefined("", () -> oneOp(slice.apply(OffsetSizeAndStride.model(2))));
  }

  @Test
  void alignment() {
    String body =
        "\"t.op\"() {alignment = 16} : () -> () %1 = memref.load %m[%i, %i] {alignment = 16} : memref<?x4xf32>";
    assertEquals(
        OptionalLong.of(16),
        agree(with(Alignment.model()), Alignment.INTERFACE, body, Alignment::of));
    assertEquals(
        OptionalLong.empty(),
        agree(
            with(Alignment.model()),
            Alignment.INTERFACE,
            body.replace("{alignment = 16}", ""),
            Alignment::of));
    assertRejected("alignment", with(Alignment.model()), "\"t.op\"() {alignment = 3} : () -> ()");
  }

  @Test
  void arithFlags() {
    assertEquals(
        EnumSet.of(ArithFlags.FastMath.NO_NANS, ArithFlags.FastMath.APPROXIMATE_FUNCTIONS),
        agree(
            with(ArithFlags.fastMathModel()),
            ArithFlags.FAST_MATH_INTERFACE,
            "\"t.op\"() {fastmath = #arith.fastmath<nnan,afn>} : () -> () %1 = arith.negf %f fastmath<nnan,afn> : f32",
            ArithFlags::fastMathFlags));
    assertEquals(
        EnumSet.of(ArithFlags.Overflow.NO_UNSIGNED_WRAP),
        agree(
            with(ArithFlags.overflowFlagsModel()),
            ArithFlags.OVERFLOW_FLAGS_INTERFACE,
            "\"t.op\"() {overflowFlags = #arith.overflow<nuw>} : () -> () %1 = arith.addi %a, %b overflow<nuw> : i32",
            ArithFlags::overflowFlags));
    assertEquals(
        Optional.of(ArithFlags.Rounding.UPWARD),
        agree(
            with(ArithFlags.roundingModeModel()),
            ArithFlags.ROUNDING_MODE_INTERFACE,
            "\"t.op\"() {roundingmode = 2 : i32} : () -> () %1 = arith.truncf %f upward : f32 to f16",
            ArithFlags::roundingMode));
    assertEquals(
        Optional.empty(),
        agree(
            with(ArithFlags.roundingModeModel()),
            ArithFlags.ROUNDING_MODE_INTERFACE,
            "\"t.op\"() : () -> () %1 = arith.truncf %f : f32 to f16",
            ArithFlags::roundingMode));
  }

  @Test
  void weightedBranch() {
    String body =
        """
        "t.op"()[^a, ^b] {branch_weights = array<i32: 9, -1>} : () -> ()
        ^a: cf.cond_br %c weights([9, -1]), ^b, ^b
        ^b:
        """;
    Consumer<OpDefinition> define =
        op ->
            op.variadicSuccessor("targets")
                .traits(Trait.TERMINATOR)
                .implement(WeightedBranch.model());
    try (Context context = Context.with(oneOp(define))) {
      Module module = parse(context, body);
      assertEquals(List.of(9L, 0xFFFFFFFFL), WeightedBranch.weights(only(module, "t.op")));
      assertEquals(List.of(9L, 0xFFFFFFFFL), WeightedBranch.weights(only(module, "cf.cond_br")));
      assertFalse(module.operation().hasInterface(WeightedBranch.INTERFACE));
    }
    assertRejected("weights", define, body.replace("i32: 9, -1", "i32: 9"));
  }

  @Test
  void traitsOnResults() {
    String body = "%0 = \"t.op\"(%t) : (tensor<8xf32>) -> tensor<3xi8>";
    Function<Trait, Consumer<OpDefinition>> unary =
        trait -> op -> op.operand("x", ANY_TYPE).result("y", ANY_TYPE).traits(trait);
    assertRejected(
        "not broadcast compatible", unary.apply(Trait.RESULTS_BROADCASTABLE_SHAPE), body);
    assertRejected("floating point", unary.apply(Trait.RESULTS_ARE_FLOAT_LIKE), body);
  }

  @Test
  void aSymbolOverridesItsVisibility() {
    Dialect dialect =
        oneOp(
            op ->
                op.implement(
                    Symbols.model()
                        .visibility(
                            symbol ->
                                Symbols.Visibility.valueOf(
                                    symbol.attribute("sym_name").asString()))));
    try (Context context = Context.with(dialect)) {
      Module module =
          context.parseModule(
              "\"t.op\"() {sym_name = \"PRIVATE\"} : () -> () \"t.op\"() {sym_name = \"PUBLIC\"} : () -> ()");
      assertEquals(Symbols.Visibility.PRIVATE, Symbols.visibility(all(module, "t.op").get(0)));
      module.runPipeline("symbol-dce");
      assertEquals("PUBLIC", Symbols.name(only(module, "t.op")));
    }
  }
}
