// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import mlir.graft.reflect.AttributeDescription;
import mlir.graft.reflect.OpDescription;
import mlir.graft.reflect.PartDescription;

/** Writes the methods that build an op, and the class of its options. */
final class BuilderWriter {
  /**
   * Something that the op is given.
   *
   * @param name what its parameter or method is spelled from
   * @param setter the statement that gives a variable of this name to {@code draft}
   * @param failures the ways in which that statement refuses a value
   */
  private record Input(
      String name, String type, String doc, UnaryOperator<String> setter, List<Failure> failures) {
    Input(String name, String type, String doc, UnaryOperator<String> setter) {
      this(name, type, doc, setter, List.of());
    }
  }

  private static final List<Failure> BUILT =
      List.of(Failure.illegalState("if the op has been built"));

  private static final String VALUES = "List<Value>";
  private static final Set<String> SEGMENT_SIZES =
      Set.of("operandSegmentSizes", "resultSegmentSizes");

  private final Source out;
  private final OpDescription op;
  private final String type;

  private final List<Input> parameters = new ArrayList<>();
  private final List<Input> options = new ArrayList<>();

  /** The statements that set what needs no input. */
  private final List<String> fixed = new ArrayList<>();

  BuilderWriter(Source out, OpDescription op, String type, Mappings mappings) {
    this.out = out;
    this.op = op;
    this.type = type;
    addResults();
    addArguments(mappings);
    for (int i = 0; i < op.successors().size(); i++) {
      parameters.add(part(op.successors().get(i), i, "successor", "Block"));
    }
  }

  /** Writes the overloads of the static method {@code name}. */
  void writeMethods(String name) {
    Names names = Names.ofMembers("builder", "options", "draft");
    List<String> variables = parameters.stream().map(each -> names.member(each.name())).toList();
    List<String> declared = new ArrayList<>(List.of("Builder builder"));
    List<String> body =
        new ArrayList<>(
            List.of("OpDraft<%1$s> draft = %1$s.CLASS.draft(builder);".formatted(type)));
    body.addAll(fixed);
    for (int i = 0; i < parameters.size(); i++) {
      declared.add(parameters.get(i).type() + " " + variables.get(i));
      body.add(parameters.get(i).setter().apply(variables.get(i)));
    }
    String head = "public static " + type + " " + name + "(";
    String build = "return draft.build();";

    out.doc(finish(doc(variables)))
        .method(head + String.join(", ", declared) + ")", with(body, build));
    out.doc(finish(doc(variables).param("options", "sets what the op can be built without")))
        .method(
            head + String.join(", ", declared) + ", Consumer<" + type + ".Options> options)",
            with(body, "options.accept(new " + type + ".Options(draft));", build));
    int last = parameters.size() - 1;
    if (last >= 0 && parameters.get(last).type().equals(VALUES)) {
      declared.set(last + 1, "Value... " + variables.get(last));
      body.set(
          body.size() - 1,
          parameters.get(last).setter().apply("List.of(" + variables.get(last) + ")"));
      out.doc(finish(doc(variables)))
          .method(head + String.join(", ", declared) + ")", with(body, build));
    }
  }

  void writeOptions() {
    Names names = Names.ofMembers();
    out.doc(new Doc("What the op can be built without."));
    out.open("public static final class Options extends OpOptions<Options>");
    out.blank().method("private Options(OpDraft<?> draft)", "super(draft);");
    for (Input option : options) {
      out.doc(
              new Doc("Sets " + option.doc() + ".")
                  .param("value", "what it is to be")
                  .returns("these options")
                  .failing(option.failures())
                  .failing(BUILT))
          .method(
              "public Options " + names.member(option.name()) + "(" + option.type() + " value)",
              option.setter().apply("value"),
              "return this;");
    }
    for (int i = 0; i < op.regions().size(); i++) {
      PartDescription region = op.regions().get(i);
      String what =
          region.isVariadic()
              ? "Adds a region of one block to "
              : "Gives its first block to the region ";
      out.doc(
              new Doc(what + Text.code(region.name()) + ".")
                  .param("arguments", "the types of the block's arguments")
                  .param("fill", "fills the block, with its terminator, once the op exists")
                  .returns("these options")
                  .failing(BUILT))
          .method(
              "public Options "
                  + names.member(region.name())
                  + "(List<Type> arguments, BiConsumer<Builder, Block> fill)",
              "draft.region(" + i + ", arguments, fill);",
              "return this;");
    }
    out.close();
  }

  private void addResults() {
    // An op that counts its results in its regions would find those empty.
    boolean infers =
        op.implemented().contains("InferTypeOpInterface")
            && (op.regions().isEmpty() || op.results().stream().allMatch(ViewWriter::isSingle));
    for (int i = 0; i < op.results().size(); i++) {
      PartDescription result = op.results().get(i);
      Optional<String> onlyType = result.constraint().flatMap(Mappings::onlyType);
      if (!infers && ViewWriter.isSingle(result) && onlyType.isPresent()) {
        fixed.add("draft.fixedResult(" + i + ", " + Text.literal(onlyType.get()) + ");");
        continue;
      }
      Input types = part(result, i, "result", "Type");
      Input input =
          new Input(
              result.isVariadic()
                  ? result.name().replaceFirst("^results$", "result") + " types"
                  : result.name() + " type",
              types.type(),
              (result.isVariadic() ? "the types of " : "the type of ")
                  + types.doc()
                  + (infers ? "; by default it is inferred" : ""),
              types.setter());
      (infers || result.isOptional() ? options : parameters).add(input);
    }
  }

  /** Operands and attributes, in the order of their declaration. */
  private void addArguments(Mappings mappings) {
    List<Input> required = new ArrayList<>();
    Set<String> filledIn = new HashSet<>(SEGMENT_SIZES);
    op.operands().forEach(operand -> operand.groupSizes().ifPresent(filledIn::add));
    for (int i = 0; i < op.attributes().size(); i++) {
      AttributeDescription attribute = op.attributes().get(i);
      if (!filledIn.contains(attribute.name())) {
        Mapping mapping = mappings.of(attribute);
        String call = "draft.attribute(" + i + ", " + type + "." + Mapping.codecName(i) + ", ";
        (mapping.isRequired(attribute) ? required : options)
            .add(
                new Input(
                    attribute.name(),
                    mapping.type(),
                    Mapping.describe("attribute", attribute),
                    value -> call + value + ");",
                    mapping.failures()));
      }
    }
    for (int i = 0; i < op.operands().size(); i++) {
      PartDescription operand = op.operands().get(i);
      if (operand.groupSizes().isPresent()) {
        String call = "draft.groups(" + i + ", ";
        options.add(
            new Input(
                operand.name(),
                "List<? extends List<Value>>",
                "the groups of " + ViewWriter.describe("operand", operand),
                value -> call + value + ");"));
      } else {
        (operand.isOptional() ? options : required).add(part(operand, i, "operand", "Value"));
      }
    }
    required.sort(Comparator.comparingInt(each -> op.arguments().indexOf(each.name())));
    parameters.addAll(required);
  }

  private static Input part(PartDescription part, int index, String noun, String element) {
    String call = "draft." + noun + "s(" + index + ", ";
    return new Input(
        part.name(),
        part.isVariadic() ? "List<" + element + ">" : element,
        ViewWriter.describe(noun, part),
        value -> call + (part.isVariadic() ? value : "List.of(" + value + ")") + ");");
  }

  private Doc doc(List<String> variables) {
    Doc doc = Doc.summarising("Builds", op).param("builder", "where the op goes");
    for (int i = 0; i < variables.size(); i++) {
      doc.param(variables.get(i), parameters.get(i).doc());
    }
    return doc;
  }

  /** Adds the tags that follow a builder's parameters. */
  private Doc finish(Doc doc) {
    return doc.returns("the new op")
        .failing(
            List.of(
                Failure.refused(
                    "if the context cannot build the op from these arguments, or a callback builds"
                        + " one that is verified at once and fails"),
                Failure.illegalArgument(
                    "if an argument belongs to another module, callback or context"
                        + (op.successors().isEmpty() ? "" : ", or a successor to another region")),
                Failure.illegalState("if the builder or an argument has ended")));
  }

  private static String[] with(List<String> statements, String... more) {
    return Stream.concat(statements.stream(), Stream.of(more)).toArray(String[]::new);
  }
}
