// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;
import mlir.graft.internal.*;

/**
 * A way on for control: into one of an op's regions, or out to the op. It sets some of the region's
 * entry arguments, or of the op's results.
 *
 * @param target the number of a region, or {@link #PARENT}
 * @param inputs the entry arguments or the results that it sets
 */
public record Edge(int target, Range inputs) {
  /** Stands for the op itself, where a region's number could. */
  public static final int PARENT = GRAFT_PARENT;

  /**
   * {@return an edge into a region that sets all its entry arguments}
   *
   * @param region the target, which must have a block
   * @throws IllegalStateException if the view of {@code region} has ended
   * @throws java.util.NoSuchElementException if the region has no block
   */
  public static Edge to(Region region) {
    return to(region, 0);
  }

  /**
   * {@return an edge into a region that sets its entry arguments from one on}
   *
   * @param region the target, which must have a block
   * @param firstArgument the position of the first that it sets, at most their number
   * @throws IllegalStateException if the view of {@code region} has ended
   * @throws java.util.NoSuchElementException if the region has no block
   */
  public static Edge to(Region region, int firstArgument) {
    return new Edge(
        region.index(), Range.between(firstArgument, region.entryBlock().arguments().size()));
  }

  /**
   * {@return an edge that leaves the op, and sets all its results}
   *
   * @param op the op that has the regions
   * @throws IllegalStateException if the view of {@code op} has ended
   */
  public static Edge outOf(Operation op) {
    return new Edge(PARENT, new Range(0, op.resultCount()));
  }

  static List<Edge> readAll(long edges) {
    return Lists.of(
        graftEdgesGetSize(edges),
        i -> {
          long[] target = new long[1];
          long[] start = new long[1];
          long[] count = new long[1];
          graftEdgesGet(edges, i, target, start, count);
          return new Edge((int) target[0], new Range((int) start[0], (int) count[0]));
        });
  }

  static void writeAll(long edges, List<Edge> answer) {
    for (Edge edge : Answers.given(answer)) {
      graftEdgesAdd(
          edges, Answers.given(edge).target, edge.inputs.start(), edge.inputs.checkedCount());
    }
  }
}
