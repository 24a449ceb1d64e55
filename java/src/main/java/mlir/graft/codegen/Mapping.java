// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import mlir.graft.reflect.AttributeDescription;

/**
 * The Java value that an attribute or a parameter is.
 *
 * @param type its type, which may be primitive
 * @param codec an expression for its {@link mlir.graft.typed.Codec}
 * @param failures the ways in which the codec refuses to make an attribute of a value
 */
record Mapping(String type, String codec, List<Failure> failures) {
  static final Mapping ATTRIBUTE = new Mapping("Attribute", "Codec.ATTRIBUTE");
  static final Mapping UNIT = new Mapping("boolean", "Codec.UNIT");

  private static final Map<String, String> BOXES =
      Map.of(
          "boolean", "Boolean", "int", "Integer", "long", "Long", "float", "Float", "double",
          "Double");

  Mapping(String type, String codec, Failure... failures) {
    this(type, codec, List.of(failures));
  }

  String boxed() {
    return BOXES.getOrDefault(type, type);
  }

  /** The declaration of a constant for the codec of the attribute or parameter at {@code index}. */
  String codecField(int index) {
    return "private static final Codec<" + boxed() + "> " + codecName(index) + " = " + codec + ";";
  }

  static String codecName(int index) {
    return "CODEC_" + index;
  }

  /** Whether a getter gives an {@code Optional}. */
  boolean mayBeAbsent(AttributeDescription declared) {
    return !equals(UNIT) && declared.isOptional() && declared.defaultText().isEmpty();
  }

  /** Whether it must be given. */
  boolean isRequired(AttributeDescription declared) {
    return !equals(UNIT) && !declared.isOptional() && declared.defaultText().isEmpty();
  }

  /**
   * Writes a getter.
   *
   * @param noun "attribute" or "parameter", for which the class's {@code CLASS} has two methods
   * @param subject an expression for their first argument
   */
  void writeGetter(
      Source out,
      String name,
      AttributeDescription declared,
      int index,
      String noun,
      String subject) {
    String arguments = "(" + subject + ", " + index + ", " + codecName(index) + ")";
    String find =
        "CLASS.find"
            + noun.substring(0, 1).toUpperCase(Locale.ROOT)
            + noun.substring(1)
            + arguments;
    boolean isFlags = type.startsWith("Set<");
    String returned = isFlags ? "Enum" + type : type;
    String value = "CLASS." + noun + arguments;
    if (equals(UNIT)) {
      value = find + ".orElse(false)";
    } else if (mayBeAbsent(declared)) {
      returned = "Optional<" + (isFlags ? returned : boxed()) + ">";
      value = isFlags ? find + ".map(Codec::asEnumSet)" : find;
    } else if (isFlags) {
      value = "Codec.asEnumSet(" + value + ")";
    }
    out.doc(Doc.returning(describe(noun, declared)).failing(readingFailures(declared)))
        .method("public " + returned + " " + name + "()", "return " + value + ";");
  }

  private List<Failure> readingFailures(AttributeDescription declared) {
    List<String> faults = new ArrayList<>();
    if (isRequired(declared)) {
      faults.add("is missing");
    }
    if (!equals(ATTRIBUTE)) {
      faults.add("holds a value of another sort");
    }
    return faults.isEmpty()
        ? List.of(Failure.ENDED)
        : List.of(Failure.invalidIr("if it " + String.join(", or ", faults)), Failure.ENDED);
  }

  /** Javadoc, as in "the attribute x: bool attribute". */
  static String describe(String noun, AttributeDescription declared) {
    String summary = Text.inline(declared.constraint().summary());
    return "the "
        + noun
        + " "
        + Text.code(declared.name())
        + (summary.isEmpty() ? "" : ": " + summary)
        + declared.defaultText().map(text -> "; by default " + Text.code(text)).orElse("");
  }
}
