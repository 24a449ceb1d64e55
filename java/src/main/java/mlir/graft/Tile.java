// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;
import mlir.graft.internal.*;

/**
 * A box in an iteration space or in a shaped value. Each list has an entry for each dimension, but
 * empty offsets stand for zeros, and empty strides for ones.
 *
 * @param offsets where the box starts, or empty for zeros
 * @param sizes how many points it has
 * @param strides the steps between its points, or empty for ones
 */
public record Tile(List<Index> offsets, List<Index> sizes, List<Index> strides) {
  /** A C function that fills three index lists. */
  interface Query {
    long ask(long op, long offsets, long sizes, long strides);
  }

  /**
   * Makes a box, with copies of the lists.
   *
   * @param offsets where the box starts, or empty for zeros
   * @param sizes how many points it has
   * @param strides the steps between its points, or empty for ones
   */
  public Tile {
    offsets = List.copyOf(offsets);
    sizes = List.copyOf(sizes);
    strides = List.copyOf(strides);
  }

  /**
   * {@return a box that starts at zero, with strides of one}
   *
   * @param sizes one for each dimension
   */
  public static Tile ofSizes(List<Index> sizes) {
    return new Tile(List.of(), sizes, List.of());
  }

  static Tile read(Scope scope, long tile) {
    return new Tile(
        Lists.readIndices(scope, graftTileGetOffsets(tile)),
        Lists.readIndices(scope, graftTileGetSizes(tile)),
        Lists.readIndices(scope, graftTileGetStrides(tile)));
  }

  /** Runs a C query that fills the offsets, the sizes and the strides. */
  static Tile ask(Operation op, Query query) {
    try (Owned tile = new Owned(graftTileCreate(), Native::graftTileDestroy)) {
      long box = tile.raw();
      op.call(
          raw ->
              query.ask(
                  raw, graftTileGetOffsets(box), graftTileGetSizes(box), graftTileGetStrides(box)));
      return read(op.scope, box);
    }
  }

  void write(Scope scope, long tile) {
    Lists.writeIndices(scope, graftTileGetOffsets(tile), offsets);
    Lists.writeIndices(scope, graftTileGetSizes(tile), sizes);
    Lists.writeIndices(scope, graftTileGetStrides(tile), strides);
  }
}
