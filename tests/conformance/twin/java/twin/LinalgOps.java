// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.AttributeConstraint.I64_ATTR;
import static mlir.graft.TypeConstraint.ANY_MEMREF;
import static mlir.graft.TypeConstraint.ANY_RANKED_TENSOR;
import static mlir.graft.TypeConstraint.ANY_TYPE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import mlir.graft.Builder;
import mlir.graft.DestinationStyle;
import mlir.graft.Dialect;
import mlir.graft.Effect;
import mlir.graft.Index;
import mlir.graft.MemoryEffects;
import mlir.graft.Operation;
import mlir.graft.Tile;
import mlir.graft.Tiling;
import mlir.graft.Trait;
import mlir.graft.Type;
import mlir.graft.TypeConstraint;
import mlir.graft.Value;

/** The twins that tile. Each works on tensors, with a result, or on memrefs, with none. */
final class LinalgOps {
  private static final TypeConstraint RANKED = ANY_RANKED_TENSOR.or(ANY_MEMREF);

  private LinalgOps() {}

  static void define(Dialect.Builder twin) {
    twin.op(
        "linalg.softmax",
        op ->
            op.operand("in", RANKED)
                .operand("out", RANKED)
                .attribute("dimension", I64_ATTR)
                .variadicResult("results", ANY_RANKED_TENSOR)
                .implement(DestinationStyle.destination("out"))
                .implement(MemoryEffects.model(softmax -> effects(softmax, List.of("in", "out"))))
                .implement(
                    Tiling.model(
                            LinalgOps::rank,
                            LinalgOps::softmaxDomain,
                            (softmax, builder, tile) ->
                                tiled(
                                    softmax,
                                    builder,
                                    builder.slice(softmax.operand("in"), tile),
                                    tile))
                        .reductionIf(
                            (softmax, loop) -> softmax.attribute("dimension").asLong() == loop)));
    twin.op(
        "linalg.fill",
        op ->
            op.variadicOperand("value", ANY_TYPE)
                .variadicOperand("out", RANKED)
                .variadicResult("results", ANY_RANKED_TENSOR)
                .sizedRegion("body", 1)
                .traits(Trait.ATTR_SIZED_OPERAND_SEGMENTS)
                .verifier(
                    (fill, verdict) -> {
                      if (fill.operands("value").size() != 1 || fill.operands("out").size() != 1) {
                        verdict.reject("needs one value and one destination");
                      }
                    })
                .implement(DestinationStyle.destination("out"))
                .implement(MemoryEffects.model(fill -> effects(fill, List.of())))
                .implement(
                    Tiling.model(
                            LinalgOps::rank,
                            (fill, builder) ->
                                Tile.ofSizes(builder.before(fill).sizes(fill.operand("out"))),
                            (fill, builder, tile) ->
                                tiled(
                                    fill,
                                    builder,
                                    fill.operand("value"),
                                    new Tile(
                                        folded(tile.offsets()), folded(tile.sizes()), List.of())))
                        .iterationTile((fill, builder, result, tile) -> Optional.of(tile))
                        .scalar(LinalgOps::fillElement)));
  }

  private static int rank(Operation op) {
    return op.operand("out").type().asShaped().rank();
  }

  private static List<Effect> effects(Operation op, List<String> read) {
    List<Effect> effects = new ArrayList<>();
    read.forEach(name -> effects.add(Effect.of(Effect.Kind.READ).on(op.operand(name))));
    effects.add(Effect.of(Effect.Kind.WRITE).on(op.operand("out")));
    effects.removeIf(effect -> !effect.value().orElseThrow().type().isMemRef());
    return effects;
  }

  private static Tile softmaxDomain(Operation op, Builder builder) {
    Type index = Type.index(op.context());
    List<Index> zeros = Collections.nCopies(rank(op), Index.of(builder.constant(index, 0)));
    List<Index> ones = Collections.nCopies(rank(op), Index.of(builder.constant(index, 1)));
    return new Tile(zeros, builder.sizes(op.operand("in")), ones);
  }

  private static Optional<Tiling.Tiled> tiled(
      Operation op, Builder builder, Value input, Tile tile) {
    Value out = builder.slice(op.operand("out"), tile);
    return Optional.of(
        Tiling.Tiled.of(
            builder.cloneOp(
                op, List.of(input, out), Collections.nCopies(op.resultCount(), out.type()))));
  }

  private static List<Index> folded(List<Index> indices) {
    return indices.stream()
        .map(
            index -> {
              OptionalLong constant =
                  index instanceof Index.Dynamic dynamic
                      ? dynamic.value().constantInt()
                      : OptionalLong.empty();
              return constant.isPresent() ? Index.of(constant.getAsLong()) : index;
            })
        .toList();
  }

  private static boolean fillElement(Operation fill, Builder builder, List<Value> indices) {
    if (!fill.operand("out").type().isMemRef()) {
      return false;
    }
    MemRefOps.store(builder, fill.operand("value"), fill.operand("out"), indices);
    return true;
  }
}
