// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mlir.graft.reflect.AttributeDescription;
import mlir.graft.reflect.OpDescription;
import mlir.graft.reflect.PartDescription;

/** Writes the view of an op, and its adaptor. */
final class ViewWriter {
  /** The faster methods for a single part that only single ones precede. */
  private static final Map<String, String> LEADING =
      Map.of("operand", "leadingOperand", "result", "leadingResult");

  private static final List<Failure> READING =
      List.of(
          Failure.invalidIr("if the op is malformed, so that this part cannot be found"),
          Failure.ENDED);
  private static final List<Failure> ADAPTING =
      List.of(
          Failure.refused("{@code INVALID_ARGUMENT} if it is that of an op with other parts"),
          Failure.illegalState("if {@code adaptor} has ended"));

  private final Source out;
  private final OpDescription op;
  private final String type;
  private final List<Mapping> attributes;

  /** The method of each part and attribute, which is the same in both classes. */
  private final Map<Object, String> methods = new HashMap<>();

  private final Names names = Names.ofMembers("operation", "adaptor", "adapt");

  ViewWriter(Source out, OpDescription op, String type, Mappings mappings) {
    this.out = out;
    this.op = op;
    this.type = type;
    attributes = op.attributes().stream().map(mappings::of).toList();
    for (List<PartDescription> parts : allParts()) {
      parts.forEach(part -> methods.put(part, names.member(part.name())));
    }
    op.attributes().forEach(each -> methods.put(each, names.member(each.name())));
  }

  /** {@code more} writes further members. */
  void write(Runnable more) {
    out.doc(Doc.describing("The op", op));
    out.open(
        "public static final class %1$s extends TypedOp implements Adaptable<%1$s.Adaptor>"
            .formatted(type));
    out.doc(new Doc("The full name of the op."))
        .line("public static final String NAME = " + Text.literal(op.name()) + ";");
    out.blank()
        .line(
            "private static final OpClass<%1$s> CLASS = OpClass.register(%1$s.class, NAME, %2$s, %1$s::new);"
                .formatted(type, Text.literal(signature())));
    for (int i = 0; i < attributes.size(); i++) {
      out.line(attributes.get(i).codecField(i));
    }
    out.blank().method("private " + type + "(Operation op)", "super(op);");
    writeArguments();
    writeParts(op.results(), "result", "Value");
    if (op.results().size() == 1 && isSingle(op.results().get(0)) && names.take("result")) {
      out.doc(Doc.returning("the only result").failing(READING))
          .method("public Value result()", "return CLASS.leadingResult(this, 0);");
    }
    if (op.results().size() == 1 && op.results().get(0).isVariadic() && names.take("results")) {
      out.doc(Doc.returning("all results").failing(READING))
          .method("public List<Value> results()", "return CLASS.results(this, 0);");
    }
    writeParts(op.regions(), "region", "Region");
    writeParts(op.successors(), "successor", "Block");
    out.doc(
            new Doc("Views the adaptor that a callback is given along with this op.")
                .param("adaptor", "what the callback is given")
                .returns("a view of it")
                .failing(ADAPTING))
        .line("@Override");
    out.method("public Adaptor adapt(mlir.graft.Adaptor adaptor)", "return new Adaptor(adaptor);");
    writeAdaptor();
    more.run();
    out.close();
  }

  static boolean isSingle(PartDescription part) {
    return !part.isOptional() && !part.isVariadic();
  }

  /** Javadoc, as in "the operand x: index". */
  static String describe(String noun, PartDescription part) {
    return "the "
        + noun
        + " "
        + Text.code(part.name())
        + part.constraint()
            .map(constraint -> Text.inline(constraint.summary()))
            .filter(summary -> !summary.isEmpty())
            .map(summary -> ": " + summary)
            .orElse("");
  }

  private void writeAdaptor() {
    out.doc(new Doc("The operands and attributes that inference or a conversion is given."));
    out.open("public static final class Adaptor extends TypedAdaptor");
    out.doc(
            new Doc("Views the adaptor of such an op.")
                .param("adaptor", "what a callback is given")
                .failing(ADAPTING))
        .method("public Adaptor(mlir.graft.Adaptor adaptor)", "super(CLASS, adaptor);");
    writeArguments();
    out.close();
  }

  private void writeArguments() {
    writeParts(op.operands(), "operand", "Value");
    for (int i = 0; i < attributes.size(); i++) {
      AttributeDescription declared = op.attributes().get(i);
      attributes.get(i).writeGetter(out, methods.get(declared), declared, i, "attribute", "this");
    }
  }

  private void writeParts(List<PartDescription> parts, String noun, String element) {
    for (int i = 0; i < parts.size(); i++) {
      PartDescription part = parts.get(i);
      String returned = "List<" + element + ">";
      String value = "CLASS." + noun + "s(this, " + i + ")";
      if (isSingle(part)) {
        returned = element;
        boolean isLeading = parts.subList(0, i).stream().allMatch(ViewWriter::isSingle);
        value =
            "CLASS." + (isLeading ? LEADING.getOrDefault(noun, noun) : noun) + "(this, " + i + ")";
      } else if (part.isOptional()) {
        returned = "Optional<" + element + ">";
        value = "OpClass.optional(" + value + ")";
      } else if (part.groupSizes().isPresent()) {
        int sizes =
            op.attributes().stream()
                .map(AttributeDescription::name)
                .toList()
                .indexOf(part.groupSizes().get());
        if (sizes < 0) {
          throw new IllegalArgumentException(
              "'" + op.name() + "' does not declare the sizes '" + part.groupSizes().get() + "'");
        }
        returned = "List<" + returned + ">";
        value =
            "CLASS.groups(" + value + ", CLASS.attribute(this, " + sizes + ", Codec.I32_ARRAY))";
      }
      out.doc(Doc.returning(describe(noun, part)).failing(READING))
          .method("public " + returned + " " + methods.get(part) + "()", "return " + value + ";");
    }
  }

  private List<List<PartDescription>> allParts() {
    return List.of(op.operands(), op.results(), op.regions(), op.successors());
  }

  /** What {@code graftOperationGetPartSignature} gives for this op. */
  private String signature() {
    StringBuilder text = new StringBuilder();
    for (List<PartDescription> parts : allParts()) {
      for (PartDescription part : parts) {
        text.append(part.name())
            .append(part.isOptional() ? "?" : "")
            .append(part.isVariadic() ? "*" : "")
            .append('\t');
      }
      text.append('\n');
    }
    op.attributes().forEach(each -> text.append(each.name()).append('\t'));
    return text.toString();
  }
}
