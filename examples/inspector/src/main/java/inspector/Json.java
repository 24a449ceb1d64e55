// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package inspector;

import java.util.List;
import java.util.stream.Collectors;

/** Reports as a JSON array, one op a line. */
final class Json {
  private Json() {}

  static String of(List<Report> reports) {
    return reports.stream().map(Json::report).collect(Collectors.joining(",\n", "[\n", "\n]\n"));
  }

  private static String report(Report report) {
    return object(
        field("name", string(report.name())),
        field("location", string(report.location())),
        field("parent", report.parent() < 0 ? "null" : Integer.toString(report.parent())),
        field("operands", strings(report.operands().stream().map(Report.Use::value).toList())),
        field("results", strings(report.results())),
        field("hoist", ruling(report.hoist())),
        field("erase", ruling(report.erase())),
        field("call", report.call().map(Json::call).orElse("null")),
        field(
            "shapes",
            object(
                report.shapes().entrySet().stream()
                    .map(shape -> field(shape.getKey(), strings(shape.getValue())))
                    .toArray(String[]::new))));
  }

  private static String ruling(Report.Ruling ruling) {
    return object(
        field("allowed", Boolean.toString(ruling.allowed())),
        field("reason", string(ruling.reason())));
  }

  private static String call(Report.Call call) {
    return object(
        field("callee", string(call.callee())),
        field("operands", strings(call.operands())),
        field("results", strings(call.results())));
  }

  private static String object(String... fields) {
    return "{" + String.join(", ", fields) + "}";
  }

  private static String field(String name, String value) {
    return string(name) + ": " + value;
  }

  private static String strings(List<String> texts) {
    return texts.stream().map(Json::string).collect(Collectors.joining(", ", "[", "]"));
  }

  private static String string(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    text.chars()
        .forEach(
            c -> {
              if (c == '"' || c == '\\') {
                quoted.append('\\').append((char) c);
              } else if (Character.isISOControl(c)) {
                quoted.append("\\u%04x".formatted(c));
              } else {
                quoted.append((char) c);
              }
            });
    return quoted.append('"').toString();
  }
}
