// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertWrongAnswer;
import static mlir.graft.Fixtures.execute;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.TypeConstraint.ANY_SHAPED;
import static mlir.graft.TypeConstraint.ANY_TENSOR;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Takes a tensor op through tiling, bufferization and lowering to numbers. */
class LoweringTest {
  /** {@code out[i] = 2 * in[i]}. */
  private static final Tiling.Model TILING =
      Tiling.model(
              op -> 1,
              (op, builder) -> Tile.ofSizes(builder.sizes(op.operand("out"))),
              LoweringTest::tile)
          .resultTile((op, builder, result, tile) -> tile)
          .iterationTile((op, builder, result, tile) -> Optional.of(tile))
          .scalar(LoweringTest::doubleElement);

  private static final Bufferizable.Model BUFFERIZABLE =
      Bufferizable.model(
          (op, buffers, rewriter, verdict) -> {
            Value out = buffers.buffer(op.operand("out"));
            rewriter
                .before(op)
                .op("t.op")
                .operands(buffers.buffer(op.operand("in")), out)
                .results()
                .build();
            return List.of(out);
          });

  private static final String PROGRAM =
      """
      module attributes {transform.with_named_sequence} {
        func.func @main() -> i32 {
          %in = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
          %empty = tensor.empty() : tensor<5xi32>
          %twice = "t.op"(%in, %empty) : (tensor<5xi32>, tensor<5xi32>) -> tensor<5xi32>
          %other = tensor.empty() : tensor<5xi32>
          %out = "t.op"(%twice, %other) {last} : (tensor<5xi32>, tensor<5xi32>) -> tensor<5xi32>
          // The elements, as the digits of a number in base 50.
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %c5 = arith.constant 5 : index
          %zero = arith.constant 0 : i32
          %base = arith.constant 50 : i32
          %digits = scf.for %i = %c0 to %c5 step %c1 iter_args(%acc = %zero) -> i32 {
            %digit = tensor.extract %out[%i] : tensor<5xi32>
            %shifted = arith.muli %acc, %base : i32
            %next = arith.addi %shifted, %digit : i32
            scf.yield %next : i32
          }
          return %digits : i32
        }
        transform.named_sequence @tile(%root: !transform.any_op {transform.readonly}) {
          %op = transform.structured.match attributes {last} in %root
              : (!transform.any_op) -> !transform.any_op
          %tiled, %loop = transform.structured.fuse %op tile_sizes [2]
              : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
          transform.yield
        }
        transform.named_sequence @loops(%root: !transform.any_op {transform.readonly}) {
          %ops = transform.structured.match ops{["t.op"]} in %root
              : (!transform.any_op) -> !transform.any_op
          %loops = transform.structured.convert_to_loops %ops
              : (!transform.any_op) -> !transform.any_op
          transform.yield
        }
      }
      """;

  @TempDir Path folder;

  private static Context contextWith(OpModel tiling, OpModel bufferizable) {
    return Context.with(
        oneOp(
            op ->
                op.operand("in", ANY_SHAPED)
                    .operand("out", ANY_SHAPED)
                    .optionalResult("result", ANY_TENSOR)
                    .implement(
                        MemoryEffects.model(
                            each ->
                                each.resultCount() == 0
                                    ? List.of(
                                        Effect.of(Effect.Kind.READ).onOperand(0),
                                        Effect.of(Effect.Kind.WRITE).onOperand(1))
                                    : List.of()))
                    .implement(DestinationStyle.model(each -> Selection.from(1)))
                    .implement(tiling)
                    .implement(bufferizable)));
  }

  private static Optional<Tiling.Tiled> tile(Operation op, Builder builder, Tile tile) {
    List<Value> slices =
        op.operands().stream().map(operand -> builder.slice(operand, tile)).toList();
    return Optional.of(Tiling.Tiled.of(builder.cloneOp(op, slices, List.of(slices.get(1).type()))));
  }

  private static boolean doubleElement(Operation op, Builder builder, List<Value> indices) {
    Value x =
        builder.op("memref.load").operands(op.operand("in")).operands(indices).build().result();
    Value twice = builder.op("arith.addi").operands(x, x).build().result();
    builder.op("memref.store").operands(twice, op.operand("out")).operands(indices).build();
    return true;
  }

  @Test
  void aTiledFusedAndBufferizedOpComputesTheRightNumbers() throws Exception {
    try (Context context = contextWith(TILING, BUFFERIZABLE);
        Module module = context.parseModule(PROGRAM)) {
      assertEquals(new Range(1, 1), DestinationStyle.destinations(all(module, "t.op").get(0)));
      module.runPipeline("transform-interpreter{entry-point=tile},canonicalize");
      assertEquals(
          List.of("scf.for", "scf.for"),
          all(module, "t.op").stream().map(Fixtures::parentName).toList());
      module.runPipeline("one-shot-bufferize,transform-interpreter{entry-point=loops}");
      all(module, "transform.named_sequence").forEach(module.rewriter()::erase);
      module.runPipeline(
          "canonicalize,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts");

      String bin = System.getProperty("graft.llvm.bin");
      Path lowered = Files.writeString(folder.resolve("lowered.mlir"), module.toString());
      int expected =
          IntStream.of(4, 8, 12, 16, 20).reduce(0, (number, digit) -> number * 50 + digit);
      assertEquals(
          new Fixtures.Outcome(0, expected + "\n"),
          execute(
              List.of(
                  bin + "/mlir-runner",
                  "--entry-point-result=i32",
                  "--shared-libs=" + bin + "/../lib/libmlir_c_runner_utils.so",
                  lowered.toString())));
    }
  }

  @Test
  void aDeclinedTileFailsTheScript() {
    OpModel declining =
        Tiling.model(
            op -> 1,
            (op, builder) -> Tile.ofSizes(builder.sizes(op.operand("out"))),
            (op, builder, tile) -> Optional.empty());
    try (Context context = contextWith(declining, BUFFERIZABLE);
        Module module = context.parseModule(PROGRAM)) {
      assertInvalid("til", () -> module.runPipeline("transform-interpreter{entry-point=tile}"));
    }
  }

  @Test
  void aReadOnlyResultIsCopiedBeforeItIsWritten() {
    String program =
        """
        func.func @f(%in: tensor<5xi32>) -> tensor<5xi32> {
          %empty = tensor.empty() : tensor<5xi32>
          %a = "t.op"(%in, %empty) : (tensor<5xi32>, tensor<5xi32>) -> tensor<5xi32>
          %b = "t.op"(%a, %a) : (tensor<5xi32>, tensor<5xi32>) -> tensor<5xi32>
          return %b : tensor<5xi32>
        }
        """;
    Bufferizable.Model inPlace =
        BUFFERIZABLE
            .elementwiseIf(op -> true)
            .describeOperand((op, operand, use) -> use.reads(operand == 0));
    ToIntFunction<OpModel> allocations =
        model -> {
          try (Context context = contextWith(TILING, model);
              Module module = context.parseModule(program)) {
            module.runPipeline("one-shot-bufferize");
            return all(module, "memref.alloc").size();
          }
        };
    assertEquals(1, allocations.applyAsInt(inPlace));
    assertEquals(2, allocations.applyAsInt(inPlace.elementwiseIf(op -> false)));
    assertEquals(2, allocations.applyAsInt(inPlace.writableIf(value -> false)));
  }

  @Test
  void aTensorInPlaceOfABufferFailsTheCallback() {
    try (Context context =
            contextWith(
                TILING,
                Bufferizable.model((op, buffers, rewriter, verdict) -> List.of(op.operand("in"))));
        Module module = context.parseModule(PROGRAM)) {
      assertWrongAnswer("t.op", () -> module.runPipeline("one-shot-bufferize"));
    }
  }

  @Test
  void aLoopThatMayBeAReductionIsNotTakenForParallel() {
    String program =
        """
        module attributes {transform.with_named_sequence} {
          func.func @f(%in: tensor<4x6xi32>, %out: tensor<4xi32>) -> tensor<4xi32> {
            %r = "t.op"(%in, %out) : (tensor<4x6xi32>, tensor<4xi32>) -> tensor<4xi32>
            return %r : tensor<4xi32>
          }
          transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
            %op = transform.structured.match ops{["t.op"]} in %root
                : (!transform.any_op) -> !transform.any_op
            %tiled, %loop = transform.structured.tile_using_forall %op tile_sizes [2, 0]
                : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
            transform.yield
          }
        }
        """;
    UnaryOperator<Tile> rows =
        tile -> new Tile(tile.offsets().subList(0, 1), tile.sizes().subList(0, 1), List.of());
    Tiling.Model rowSums =
        Tiling.model(
                op -> 2,
                (op, builder) -> Tile.ofSizes(builder.sizes(op.operand("in"))),
                (op, builder, tile) -> {
                  Value in = builder.slice(op.operand("in"), tile);
                  Value out = builder.slice(op.operand("out"), rows.apply(tile));
                  return Optional.of(
                      Tiling.Tiled.of(builder.cloneOp(op, List.of(in, out), List.of(out.type()))));
                })
            .resultTile((op, builder, result, tile) -> rows.apply(tile));
    Function<OpModel, String> warnings =
        model -> {
          try (Context context = contextWith(model, BUFFERIZABLE)) {
            StringBuilder heard = new StringBuilder();
            context.onDiagnostic(diagnostic -> heard.append(diagnostic.message()));
            context.parseModule(program).runPipeline("transform-interpreter");
            return heard.toString();
          }
        };
    assertContains("not thread safe", warnings.apply(rowSums));
    assertEquals("", warnings.apply(rowSums.reductionIf((op, loop) -> loop == 1)));
  }
}
