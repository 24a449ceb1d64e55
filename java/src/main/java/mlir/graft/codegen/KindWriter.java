// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import mlir.graft.reflect.KindDescription;

/** Writes the view of a kind of type or attribute. */
final class KindWriter {
  private static final List<Failure> MAKING =
      List.of(
          Failure.refused(
              "if the context lacks the kind or declares it otherwise, or the parameters do not fit"
                  + " or verify"),
          Failure.illegalArgument("if an argument belongs to another context"),
          Failure.illegalState("if the context or an argument has ended"));

  private final Source out;
  private final KindDescription kind;
  private final String type;

  /** "Type" or "Attribute". */
  private final String sort;

  private final List<Mapping> mappings;
  private final List<String> names;

  KindWriter(Source out, KindDescription kind, String type, String sort, Mappings mappings) {
    this.out = out;
    this.kind = kind;
    this.type = type;
    this.sort = sort;
    this.mappings = kind.parameters().stream().map(mappings::of).toList();
    Names members = Names.ofMembers("as" + sort, "of", "context");
    names = kind.parameters().stream().map(each -> members.member(each.name())).toList();
  }

  void write() {
    String noun = sort.toLowerCase(Locale.ROOT);
    out.doc(Doc.describing("The " + noun, kind));
    out.open("public static final class " + type + " extends Typed" + sort);
    out.doc(new Doc("The full name of the kind."))
        .line("public static final String NAME = " + Text.literal(kind.name()) + ";");
    out.blank()
        .line(
            "private static final KindClass<%1$s, %2$s> CLASS = KindClass.register%1$s(%2$s.class, NAME, List.of(%3$s), %2$s::new);"
                .formatted(
                    sort,
                    type,
                    kind.parameters().stream()
                        .map(each -> Text.literal(each.name()))
                        .collect(joining(", "))));
    for (int i = 0; i < names.size(); i++) {
      out.line(mappings.get(i).codecField(i));
    }
    out.blank().method("private " + type + "(" + sort + " " + noun + ")", "super(" + noun + ");");
    writeFactory(true);
    if (!IntStream.range(0, names.size()).allMatch(this::isRequired)) {
      writeFactory(false);
    }
    for (int i = 0; i < names.size(); i++) {
      mappings
          .get(i)
          .writeGetter(
              out, names.get(i), kind.parameters().get(i), i, "parameter", "as" + sort + "()");
    }
    out.close();
  }

  private void writeFactory(boolean takesAll) {
    Doc doc =
        new Doc(
            takesAll
                ? "Gives the instance that has these parameters."
                : "Gives the instance that has only the required parameters.");
    doc.param("context", "a context that has loaded the dialect");
    List<String> parameters = new ArrayList<>(List.of("Context context"));
    List<String> values = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      if (!takesAll && !isRequired(i)) {
        values.add("Optional.empty()");
        continue;
      }
      Mapping mapping = mappings.get(i);
      String name = names.get(i);
      boolean isPlain = isRequired(i) || mapping.equals(Mapping.UNIT);
      doc.param(name, Mapping.describe("parameter", kind.parameters().get(i)));
      parameters.add((isPlain ? mapping.type() : "Optional<" + mapping.boxed() + ">") + " " + name);
      values.add(
          "KindClass.value(context, "
              + Mapping.codecName(i)
              + ", "
              + (isPlain ? "Optional.of(" + name + ")" : name)
              + ")");
    }
    out.doc(doc.returns("the instance, which has been verified").failing(MAKING))
        .method(
            "public static " + type + " of(" + String.join(", ", parameters) + ")",
            "return CLASS.get(context, List.of(" + String.join(", ", values) + "));");
  }

  private boolean isRequired(int index) {
    return mappings.get(index).isRequired(kind.parameters().get(index));
  }
}
