// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import mlir.graft.reflect.EnumDescription;

/** Writes an enum. In a bit enum only the bits are constants, and the other cases are sets. */
final class EnumWriter {
  private EnumWriter() {}

  static void write(Source out, EnumDescription declared, String type) {
    Names names = Names.ofMembers();
    Map<EnumDescription.Case, String> spelled = new HashMap<>();
    declared
        .cases()
        .forEach(
            each ->
                spelled.put(
                    each, names.constant(each.keyword().isEmpty() ? "none" : each.keyword())));
    long mask = -1L >>> (Long.SIZE - declared.width());
    Map<Boolean, List<EnumDescription.Case>> isConstant =
        declared.cases().stream()
            .collect(
                Collectors.partitioningBy(
                    each -> !declared.isBits() || Long.bitCount(each.value() & mask) == 1));
    List<EnumDescription.Case> constants = isConstant.get(true);

    out.doc(Doc.describing(declared.isBits() ? "The bits of" : "The enum", declared));
    out.open(
        "public enum " + type + " implements EnumDefinition.HasKeyword, EnumDefinition.HasValue");
    for (EnumDescription.Case each : constants) {
      out.doc(new Doc("The case " + Text.code(each.keyword()) + "."))
          .line(
              spelled.get(each) + "(" + Text.literal(each.keyword()) + ", " + each.value() + "L),");
    }
    out.line(";");
    for (EnumDescription.Case group : isConstant.get(false)) {
      String bits =
          constants.stream()
              .filter(bit -> (bit.value() & group.value() & mask) != 0)
              .map(spelled::get)
              .collect(joining(", "));
      String set =
          bits.isEmpty() ? "EnumSet.noneOf(" + type + ".class)" : "EnumSet.of(" + bits + ")";
      out.doc(new Doc("The bits of " + Text.code(group.keyword()) + "."))
          .line(
              "public static final Set<"
                  + type
                  + "> "
                  + spelled.get(group)
                  + " = Collections.unmodifiableSet("
                  + set
                  + ");");
    }
    out.blank().line("private final String keyword;");
    out.line("private final long value;");
    out.blank()
        .method(
            type + "(String keyword, long value)",
            "this.keyword = keyword;",
            "this.value = value;");
    out.doc(Doc.returning("how the case is written")).line("@Override");
    out.method("public String keyword()", "return keyword;");
    out.doc(Doc.returning("the value of the case, as it was declared")).line("@Override");
    out.method("public long value()", "return value;");
    out.close();
  }
}
