// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package inspector;

import java.util.ArrayList;
import java.util.List;

/** Reports for a terminal, indented as the ops are nested. */
final class Text {
  private Text() {}

  static String of(List<Report> reports) {
    StringBuilder text = new StringBuilder();
    List<String> indents = new ArrayList<>();
    for (Report report : reports) {
      String indent = report.parent() < 0 ? "" : indents.get(report.parent()) + "  ";
      indents.add(indent);
      text.append(indent).append(escape(report.title() + " at " + report.location())).append('\n');
      report
          .lines()
          .forEach(line -> text.append(indent).append("| ").append(escape(line)).append('\n'));
    }
    return text.toString();
  }

  /** Spells out what would move a terminal's cursor, or hide or reorder text. */
  static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              if (c == '\\') {
                escaped.append("\\\\");
              } else if (Character.isISOControl(c) || Character.getType(c) == Character.FORMAT) {
                escaped.append("\\u{").append(Integer.toHexString(c)).append('}');
              } else {
                escaped.appendCodePoint(c);
              }
            });
    return escaped.toString();
  }
}
