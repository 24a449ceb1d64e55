// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.ToIntFunction;
import mlir.graft.internal.*;

/**
 * TilingInterface: an op as a nest of loops, of which it can compute any tile. MLIR's tiling also
 * needs the op to be in {@link DestinationStyle}. A model loads the {@code affine}, {@code tensor}
 * and {@code memref} dialects. What a callback has built is removed if it declines.
 */
public final class Tiling {
  /** TilingInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetTiling());

  /**
   * The op that computes a tile, and the tile of each result.
   *
   * @param op the op that was built for the tile
   * @param values the tile of each result of the original op
   */
  public record Tiled(Operation op, List<Value> values) {
    /**
     * {@return the answer for an op whose own results are the tiles}
     *
     * @param op the op that was built for the tile
     * @throws IllegalStateException if {@code op} has ended
     */
    public static Tiled of(Operation op) {
      return new Tiled(op, op.results());
    }
  }

  /**
   * Builds one tile of the iteration space, or declines. MLIR fuses the producers of what it takes
   * with {@link Builder#slice}.
   */
  @FunctionalInterface
  public interface TileBuilder {
    /**
     * Builds the op that computes one tile.
     *
     * @param op the op that is being tiled
     * @param builder builds the ops that the answer needs
     * @param tile the part of the iteration space to compute
     * @return what was built, or empty to decline
     */
    Optional<Tiled> build(Operation op, Builder builder, Tile tile);
  }

  /** Gives the part of a result that a tile of the iteration space computes. */
  @FunctionalInterface
  public interface ResultTile {
    /**
     * Maps a tile of the iteration space to a result.
     *
     * @param op the op that is being tiled
     * @param builder builds the ops that the answer needs
     * @param result the position of the result
     * @param tile a part of the iteration space
     * @return the part of the result that it computes
     */
    Tile of(Operation op, Builder builder, int result, Tile tile);
  }

  /** Gives the tile of the iteration space that computes a part of a result, or declines. */
  @FunctionalInterface
  public interface IterationTile {
    /**
     * Maps a part of a result to the iteration space.
     *
     * @param op the op that is being tiled
     * @param builder builds the ops that the answer needs
     * @param result the position of the result
     * @param resultTile a part of that result
     * @return the tile that computes it, or empty to decline
     */
    Optional<Tile> of(Operation op, Builder builder, int result, Tile resultTile);
  }

  /** On buffers: builds the body of the innermost loop, or declines with false. */
  @FunctionalInterface
  public interface ScalarBuilder {
    /**
     * Builds what the op does at one point of its iteration space.
     *
     * @param op the op that is being lowered to loops
     * @param builder points into the innermost loop
     * @param indices the induction variable of each loop
     * @return true if it has built the body, and false to decline
     */
    boolean build(Operation op, Builder builder, List<Value> indices);
  }

  /** Lets an op be tiled. Loops go by their numbers. */
  public static final class Model extends OpModel {
    private final GraftTilingModel callbacks;

    private Model(GraftTilingModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddTiling));
      this.callbacks = callbacks;
    }

    /**
     * Says which loops are reductions. Without this, every loop is parallel if each destination has
     * at least as many dimensions as there are loops, and otherwise every loop counts as a
     * reduction.
     *
     * @param condition is given the op and the number of a loop, from 0
     * @return a new model with that callback
     */
    public Model reductionIf(BiPredicate<Operation, Integer> condition) {
      requireNonNull(condition);
      return new Model(
          callbacks.isReduction(
              (scope, op, loop, answer) ->
                  writeBool(answer, condition.test(new Operation(scope, op), (int) loop))));
    }

    /**
     * Says which part of a result a tile of the iteration space computes. By default it is the same
     * tile.
     *
     * @param callback gives that part
     * @return a new model with that callback
     */
    public Model resultTile(ResultTile callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.getResultTile(
              (scope, op, builder, result, tile, out) ->
                  Answers.given(
                          callback.of(
                              new Operation(scope, op),
                              Builder.lent(scope, builder, op),
                              (int) result,
                              Tile.read(scope, tile)))
                      .write(scope, out)));
    }

    /**
     * Lets the op be fused into its consumers.
     *
     * @param callback gives the tile of the iteration space that computes a part of a result
     * @return a new model with that callback
     */
    public Model iterationTile(IterationTile callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.getIterationTile(
              (scope, op, builder, result, tile, out) ->
                  Answers.given(
                          callback.of(
                              new Operation(scope, op),
                              Builder.lent(scope, builder, op),
                              (int) result,
                              Tile.read(scope, tile)))
                      .ifPresent(answer -> answer.write(scope, out))));
    }

    /**
     * Lets the op be lowered to loops.
     *
     * @param callback builds the body of the innermost loop
     * @return a new model with that callback
     */
    public Model scalar(ScalarBuilder callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.buildScalar(
              (scope, op, builder, indices, built) ->
                  writeBool(
                      built,
                      callback.build(
                          new Operation(scope, op),
                          Builder.lent(scope, builder, op),
                          Lists.readValues(scope, indices)))));
    }
  }

  private Tiling() {}

  /**
   * {@return the model of an op that can be tiled}
   *
   * @param loopCount gives the number of loops, always the same for one op
   * @param domain gives the range of each loop, whose offset is not negative; an op with a stride
   *     other than 1 is not tiled
   * @param tileBuilder builds one tile
   */
  public static Model model(
      ToIntFunction<Operation> loopCount,
      BiFunction<Operation, Builder, Tile> domain,
      TileBuilder tileBuilder) {
    requireNonNull(loopCount);
    requireNonNull(domain);
    requireNonNull(tileBuilder);
    return new Model(
        new GraftTilingModel()
            .countLoops(
                (scope, op, count) ->
                    writeWord(count, loopCount.applyAsInt(new Operation(scope, op))))
            .getIterationDomain(
                (scope, op, builder, out) ->
                    Answers.given(
                            domain.apply(
                                new Operation(scope, op), Builder.lent(scope, builder, op)))
                        .write(scope, out))
            .buildTile(
                (scope, op, builder, tile, tiled, values) -> {
                  Optional<Tiled> answer =
                      tileBuilder.build(
                          new Operation(scope, op),
                          Builder.lent(scope, builder, op),
                          Tile.read(scope, tile));
                  if (Answers.given(answer).isPresent()) {
                    writeWord(tiled, answer.get().op().handleIn(scope));
                    Lists.writeValues(scope, values, answer.get().values());
                  }
                }));
  }
}
