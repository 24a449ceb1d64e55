// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.random;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How often each kind of step succeeded, and how often it was refused. */
final class Tally {
  private final Map<String, int[]> counts = new TreeMap<>();

  void add(String kind, boolean succeeded) {
    counts.computeIfAbsent(kind, unused -> new int[2])[succeeded ? 0 : 1]++;
  }

  int succeeded() {
    return counts.values().stream().mapToInt(count -> count[0]).sum();
  }

  int refused() {
    return counts.values().stream().mapToInt(count -> count[1]).sum();
  }

  int total() {
    return succeeded() + refused();
  }

  /** In the order of the alphabet. */
  List<String> neverSucceeded() {
    return counts.keySet().stream().filter(kind -> counts.get(kind)[0] == 0).toList();
  }

  @Override
  public String toString() {
    return succeeded() + " succeeded, " + refused() + " refused";
  }
}
