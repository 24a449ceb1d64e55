// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import java.util.ArrayList;
import java.util.List;
import mlir.graft.reflect.Documented;

/** A doc comment under construction. All that it is given is Javadoc already. */
final class Doc {
  private final List<String> body = new ArrayList<>();
  private final List<String> tags = new ArrayList<>();

  Doc(String firstSentence) {
    body.add(firstSentence);
  }

  /** For something that a dialect declares. {@code what} is as in "The op". */
  static Doc summarising(String what, Documented subject) {
    String summary = Text.inline(subject.summary());
    String text =
        what + " " + Text.code(subject.name()) + (summary.isEmpty() ? "" : ": " + summary);
    return new Doc(text.endsWith(".") ? text : text + ".");
  }

  /** As {@link #summarising}, and then the description. */
  static Doc describing(String what, Documented subject) {
    Doc doc = summarising(what, subject);
    doc.body.addAll(Text.markdown(subject.description()));
    return doc;
  }

  /** For a method without parameters. {@code what} is as in "the operand". */
  static Doc returning(String what) {
    return new Doc("{@return " + what + "}");
  }

  Doc param(String name, String what) {
    tags.add("@param " + name + " " + what);
    return this;
  }

  Doc returns(String what) {
    tags.add("@return " + what);
    return this;
  }

  /** Names each exception in full, as a generated class may have its simple name. */
  Doc failing(List<Failure> failures) {
    failures.forEach(
        each -> tags.add("@throws " + each.exception().getName() + " " + each.condition()));
    return this;
  }

  List<String> lines() {
    if (body.size() == 1 && tags.isEmpty()) {
      return List.of("/** " + body.get(0) + " */");
    }
    List<String> lines = new ArrayList<>(List.of("/**"));
    body.forEach(line -> lines.add((" * " + line).stripTrailing()));
    if (!tags.isEmpty()) {
      lines.add(" *");
      tags.forEach(line -> lines.add(" * " + line));
    }
    lines.add(" */");
    return lines;
  }
}
