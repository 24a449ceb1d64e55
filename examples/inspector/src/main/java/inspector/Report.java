// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package inspector;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What is known of one op. Ops are named by their position in the list of reports.
 *
 * @param parent the op that holds this one, or -1 at the top
 * @param shapes the sizes of each ranked result, if the op can give them
 */
record Report(
    String name,
    String location,
    int parent,
    List<Use> operands,
    List<String> results,
    Ruling hoist,
    Ruling erase,
    Optional<Call> call,
    Map<String, List<String>> shapes) {
  /** A value, and the op that defines it. */
  record Use(String value, int source) {}

  /** Whether passes may do something, and why. */
  record Ruling(boolean allowed, String reason) {
    static Ruling yes(String reason) {
      return new Ruling(true, reason);
    }

    static Ruling no(String reason) {
      return new Ruling(false, reason);
    }

    @Override
    public String toString() {
      return (allowed ? "yes, " : "no, ") + reason;
    }
  }

  /** The values that a call passes to its callee, and those that it gets back. */
  record Call(String callee, List<String> operands, List<String> results) {}

  String title() {
    return results.isEmpty() ? name : String.join(", ", results) + " = " + name;
  }

  /** What every format for people says under the title. */
  List<String> lines() {
    List<String> lines = new ArrayList<>(List.of("hoist: " + hoist, "erase: " + erase));
    call.ifPresent(
        each ->
            lines.add(
                "forwards "
                    + each.operands()
                    + " to "
                    + each.callee()
                    + ", which gives "
                    + each.results()));
    shapes.forEach((result, sizes) -> lines.add("shape of " + result + ": " + sizes));
    return lines;
  }
}
