// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.stream.Collectors.joining;
import static mlir.graft.Fixtures.executeJava;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles and runs the examples of each page of the manual. A Java block that declares a class is
 * a program. A block of imports serves its page, and that of java.md every page. The other blocks
 * in turn are the body of one program. A text block holds what the block before it prints.
 */
class ManualTest {
  private static final Path ROOT = Path.of(System.getProperty("graft.root"));
  private static final Pattern EXAMPLE =
      Pattern.compile("```java\n(.*?)```\n(?:\n```text\n(.*?)```\n)?", Pattern.DOTALL);
  private static final Pattern CLASS =
      Pattern.compile("^public (?:final )?class (\\w+)", Pattern.MULTILINE);

  @TempDir Path folder;

  static List<String> pagesWithExamples() throws IOException {
    List<String> pages = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(ROOT.resolve("docs"), "java*.md")) {
      for (Path file : files) {
        if (Files.readString(file).contains("```java")) {
          pages.add(file.getFileName().toString());
        }
      }
    }
    Collections.sort(pages);
    return pages;
  }

  @ParameterizedTest
  @MethodSource("pagesWithExamples")
  void everyExamplePrintsWhatThePageSays(String page) throws Exception {
    StringBuilder statements = new StringBuilder();
    StringBuilder printed = new StringBuilder();
    for (MatchResult example : examples(page)) {
      String code = example.group(1);
      String output = Objects.requireNonNullElse(example.group(2), "");
      Matcher declared = CLASS.matcher(code);
      if (declared.find()) {
        check(declared.group(1), code, output);
      } else if (!isImports(code)) {
        statements.append(code);
        printed.append(output);
      }
    }
    assertFalse(printed.isEmpty());
    check(
        "Manual",
        imports("java.md")
            + imports(page)
            + "class Manual { public static void main(String[] args) throws Exception {\n"
            + statements
            + "}}",
        printed.toString());
  }

  @Test
  void theMavenRecipeIsThatOfTheExample() throws Exception {
    String page = Files.readString(ROOT.resolve("docs/java-typed.md"));
    String recipe = page.substring(page.indexOf("<plugin>"), page.indexOf("</plugin>"));
    Fixtures.assertContains(
        recipe.replaceAll("\\s", ""),
        Files.readString(ROOT.resolve("examples/typed-java/pom.xml")).replaceAll("\\s", ""));
  }

  private static List<MatchResult> examples(String page) throws IOException {
    // A path in an example is one in the clone.
    String text =
        Files.readString(ROOT.resolve("docs").resolve(page))
            .replace("Path.of(\"examples/", "Path.of(\"" + ROOT + "/examples/");
    return EXAMPLE.matcher(text).results().toList();
  }

  private static String imports(String page) throws IOException {
    return examples(page).stream()
        .map(example -> example.group(1))
        .filter(ManualTest::isImports)
        .collect(joining());
  }

  private static boolean isImports(String code) {
    return code.lines().allMatch(line -> line.startsWith("import "));
  }

  private void check(String name, String source, String output) throws Exception {
    Path file = Files.writeString(folder.resolve(name + ".java"), source);
    assertEquals(
        0,
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                null,
                "-encoding",
                "UTF-8",
                "-cp",
                System.getProperty("java.class.path"),
                file.toString()));
    Fixtures.Outcome outcome = executeJava(folder, name);
    assertEquals(output.strip(), outcome.output().strip());
    assertEquals(0, outcome.exitCode());
  }
}
