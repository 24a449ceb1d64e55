// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import static mlir.graft.AttributeConstraint.I32_ATTR;
import static mlir.graft.AttributeConstraint.STR_ATTR;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mlir.graft.AttributeConstraint;
import mlir.graft.Dialect;
import mlir.graft.EnumDefinition;
import mlir.graft.TypeConstraint;
import mlir.graft.reflect.DialectDescription;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A description's text stays text, and each of its names gets the documented spelling. */
class HostileTextTest {
  private static final String LINE =
      "*/ int injected; /* \\u002a\\u002f \\u000a \\uZZ \" \"\"\" %s %1$s $L <script>&amp; </pre></code>"
          + " @deprecated {@link Nothing} } `*/` é \uD83D\uDE00 \u2028 \u202E \\";
  private static final String PAGE =
      String.join(
          "\n",
          LINE,
          "",
          "@param x",
          "",
          "```",
          LINE,
          "/",
          "```",
          "- " + LINE,
          "\r\0\f",
          "```",
          "*");

  @TempDir Path folder;

  /** The code must compile without a warning, of its Javadoc too. */
  private URLClassLoader compile(DialectDescription... dialects) throws IOException {
    Generator generator = Generator.inPackage("odd");
    Stream.of(dialects).forEach(generator::add);
    assertEquals(List.of(), Javac.compile(folder, generator.writeTo(folder), Javac.STRICT));
    return new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
  }

  private static Set<String> methods(Class<?> type) {
    return Stream.of(type.getDeclaredMethods())
        .filter(each -> Modifier.isPublic(each.getModifiers()))
        .map(Method::getName)
        .collect(Collectors.toSet());
  }

  private static Set<String> classes(Class<?> type) {
    return Stream.of(type.getDeclaredClasses())
        .map(Class::getSimpleName)
        .collect(Collectors.toSet());
  }

  private static DialectDescription documented(String summary, String description) {
    EnumDefinition cases =
        EnumDefinition.of(32)
            .withCase("MARK_case", 0)
            .withName("MARK_enum")
            .withDocumentation(summary, description);
    return Dialect.builder("t")
        .documentation(summary, description)
        .op(
            "MARK_op",
            op ->
                op.documentation(summary, description)
                    .operand("MARK_operand", TypeConstraint.predicate(summary, type -> true))
                    .attribute("MARK_attribute", AttributeConstraint.fromEnum(cases))
                    .attribute("text", STR_ATTR, "\"MARK_default\"")
                    .region("MARK_region"))
        .type(
            "MARK_type",
            type ->
                type.documentation(summary, description)
                    .parameter(
                        "MARK_parameter", AttributeConstraint.predicate(summary, any -> true)))
        .build()
        .describe();
  }

  @Test
  void summariesAndDescriptionsStayInTheirComments() throws Exception {
    compile(documented(LINE, PAGE)).close();
    String source = Files.readString(folder.resolve("odd/T.java"));
    assertContains("&#42;/ int injected; /&#42; &#92;u002a", source);
    assertContains("&#60;script&#62;&#38;amp;", source);
    assertFalse(source.contains("@deprecated"));
    String plain =
        Generator.inPackage("odd").add(documented("a", "b")).generate().get(Path.of("odd/T.java"));
    assertEquals(withoutComments(plain), withoutComments(source));
  }

  /** doclint refuses a tag that names a class which is no exception. */
  @Test
  void anOpMayHaveTheNameOfAnException() throws Exception {
    Dialect.Builder dialect = Dialect.builder("t");
    Stream.of("mlir_exception", "illegal_state_exception", "illegal_argument_exception")
        .forEach(name -> dialect.op(name, op -> op.operand("java", I32).operand("mlir", I32)));
    compile(dialect.build().describe()).close();
  }

  private static String withoutComments(String source) {
    return source.replaceAll("(?s)/\\*.*?\\*/", "");
  }

  /** No definition has such names, but a file can. */
  @Test
  void namesInJsonStayInTheirLiterals() throws Exception {
    String quoted = LINE.replace("\\", "\\\\").replace("\"", "\\\"") + "\\n\\r";
    DialectDescription dialect =
        DialectDescription.fromJson(documented("a", "b").toJson().replace("MARK_", quoted));
    try (URLClassLoader loader = compile(dialect)) {
      Class<?> cases =
          Stream.of(loader.loadClass("odd.T").getClasses())
              .filter(Class::isEnum)
              .findFirst()
              .orElseThrow();
      assertEquals(
          LINE + "\n\rcase", ((EnumDefinition.HasKeyword) cases.getEnumConstants()[0]).keyword());
    }
  }

  @Test
  void keywordsAndClashesAreSpelledAsTheManualSays() throws Exception {
    EnumDefinition cases =
        EnumDefinition.of(8)
            .withName("List")
            .withCase("toNearest", 0)
            .withCase("a", 1)
            .withCase("A", 2)
            .withCase("a_", 3)
            .withCase("_", 4);
    Dialect.Builder dialect =
        Dialect.builder("my_calc")
            .op(
                "parts",
                op ->
                    op.operand("class", I32)
                        .operand("hash_code", I32)
                        .operand("a_b", I32)
                        .operand("aB", I32)
                        .operand("builder", I32)
                        .operand("operation", I32)
                        .operand("result", I32)
                        .operand("java", I32)
                        .result("a__b", I32)
                        .region("draft")
                        .attribute("options", AttributeConstraint.fromEnum(cases))
                        .optionalAttribute("attribute", I32_ATTR)
                        .optionalAttribute("value", I32_ATTR))
            .type(
                "money",
                type -> type.parameter("context", I32_ATTR).parameter("as_type", I32_ATTR));
    for (String name :
        List.of(
            "for",
            "yield",
            "string",
            "options",
            "my_calc",
            "intr.abs",
            "intr_abs",
            "INTRABS",
            "2d",
            "money_type",
            "wait")) {
      dialect.op(name, op -> {});
    }
    try (URLClassLoader loader =
        compile(
            dialect.build().describe(),
            Dialect.builder("stack").build().describe(),
            Dialect.builder("mycalc").build().describe())) {
      Class<?> outer = loader.loadClass("odd.MyCalc");
      assertEquals(
          Set.of(
              "parts",
              "for_",
              "yield",
              "string",
              "options",
              "myCalc",
              "intrAbs",
              "intrAbs_",
              "intrabs",
              "_2d",
              "moneyType",
              "wait_"),
          methods(outer));
      assertEquals(
          Set.of(
              "Parts",
              "For",
              "Yield",
              "StringOp",
              "OptionsOp",
              "MyCalcOp",
              "IntrAbs",
              "IntrAbsOp",
              "INTRABSOp2",
              "Op2d",
              "MoneyType",
              "Wait",
              "ListEnum",
              "MoneyTypeKind"),
          classes(outer));
      assertEquals(
          Set.of(
              "class_",
              "hashCode_",
              "aB",
              "aB_",
              "aB_2",
              "builder",
              "operation_",
              "result",
              "java",
              "draft",
              "options",
              "attribute",
              "value",
              "adapt"),
          methods(loader.loadClass("odd.MyCalc$Parts")));
      assertEquals(
          "[TO_NEAREST, A, A_, A_2, UNNAMED]",
          List.of(loader.loadClass("odd.MyCalc$ListEnum").getEnumConstants()).toString());
      assertEquals("stack", loader.loadClass("odd.StackOps").getField("NAME").get(null));
      assertEquals("mycalc", loader.loadClass("odd.MycalcOps").getField("NAME").get(null));
    }
  }
}
