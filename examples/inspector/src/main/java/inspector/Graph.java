// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package inspector;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reports for Graphviz. Values flow along solid edges, and dotted ones lead to nested ops. */
final class Graph {
  private Graph() {}

  static String of(List<Report> reports) {
    StringBuilder graph = new StringBuilder("digraph ir {\n  node [shape=box, style=filled];\n");
    for (int op = 0; op < reports.size(); op++) {
      Report report = reports.get(op);
      String label =
          Stream.concat(Stream.of(report.title()), report.lines().stream())
              .map(line -> escape(line) + "\\l")
              .collect(Collectors.joining());
      graph.append("  op" + op + " [label=\"" + label + "\", fillcolor=" + color(report) + "];\n");
      if (report.parent() >= 0) {
        graph.append("  op" + report.parent() + " -> op" + op + " [style=dotted];\n");
      }
      for (Report.Use use : report.operands()) {
        graph.append(
            "  op" + use.source() + " -> op" + op + " [label=\"" + escape(use.value()) + "\"];\n");
      }
    }
    return graph.append("}\n").toString();
  }

  private static String color(Report report) {
    if (report.erase().allowed()) {
      return "lightgray";
    }
    return report.hoist().allowed() ? "palegreen" : "white";
  }

  /** Graphviz reads backslashes and HTML entities in a label. */
  private static String escape(String text) {
    return Text.escape(text).replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
  }
}
