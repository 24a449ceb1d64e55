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
 */
public record Edge(int target, Range inputs) {
  /** Stands for the op itself, where a region's number could. */
  public static final int PARENT = GRAFT_PARENT;

  /** An edge that sets all the region's entry arguments. It must have a block. */
  public static Edge to(Region region) {
    return to(region, 0);
  }

  /** One that sets those from {@code firstArgument} on. */
  public static Edge to(Region region, int firstArgument) {
    return new Edge(
        region.index(), Range.between(firstArgument, region.entryBlock().arguments().size()));
  }

  /** One that leaves the op, and sets all its results. */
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
