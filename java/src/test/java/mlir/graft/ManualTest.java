// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.executeJava;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles and runs the examples of the manual. A Java block that declares a class is a program,
 * and the others in turn are the body of one. A text block holds what the block before it prints.
 */
class ManualTest {
  private static final Path ROOT = Path.of(System.getProperty("graft.root"));
  private static final Pattern EXAMPLE =
      Pattern.compile("```java\n(.*?)```\n(?:\n```text\n(.*?)```\n)?", Pattern.DOTALL);
  private static final Pattern CLASS =
      Pattern.compile("^public (?:final )?class (\\w+)", Pattern.MULTILINE);
  private static final String IMPORTS =
      """
      import static mlir.graft.AttributeConstraint.*;
      import static mlir.graft.TypeConstraint.*;
      import java.math.*;
      import java.nio.*;
      import java.nio.file.*;
      import java.time.*;
      import java.util.*;
      import java.util.concurrent.*;
      import java.util.function.*;
      import mlir.graft.*;
      import mlir.graft.Module;
      import mlir.graft.analysis.*;
      import mlir.graft.codegen.*;
      import mlir.graft.dialects.*;
      import mlir.graft.exec.*;
      import mlir.graft.reflect.*;
      import generated.Calc;
      """;

  @TempDir Path folder;

  @Test
  void everyExamplePrintsWhatTheManualSays() throws Exception {
    checkPage("java.md");
  }

  @Test
  void soDoThoseOfAnalyses() throws Exception {
    checkPage("java-analysis.md");
  }

  @Test
  void soDoThoseOfCompiling() throws Exception {
    checkPage("java-compiling.md");
  }

  @Test
  void soDoThoseOfPrinting() throws Exception {
    checkPage("java-printing.md");
  }

  @Test
  void soDoThoseOfServers() throws Exception {
    checkPage("java-servers.md");
  }

  @Test
  void soDoThoseOfTypedOps() throws Exception {
    checkPage("java-typed.md");
  }

  @Test
  void theMavenRecipeIsThatOfTheExample() throws Exception {
    String page = Files.readString(ROOT.resolve("docs/java-typed.md"));
    String recipe = page.substring(page.indexOf("<plugin>"), page.indexOf("</plugin>"));
    Fixtures.assertContains(
        recipe.replaceAll("\\s", ""),
        Files.readString(ROOT.resolve("examples/typed-java/pom.xml")).replaceAll("\\s", ""));
  }

  private void checkPage(String page) throws Exception {
    // A path in an example is one in the clone.
    String manual =
        Files.readString(ROOT.resolve("docs").resolve(page))
            .replace("Path.of(\"examples/", "Path.of(\"" + ROOT + "/examples/");
    StringBuilder statements = new StringBuilder();
    StringBuilder printed = new StringBuilder();
    for (Matcher example = EXAMPLE.matcher(manual); example.find(); ) {
      String output = Objects.requireNonNullElse(example.group(2), "");
      Matcher declared = CLASS.matcher(example.group(1));
      if (declared.find()) {
        check(declared.group(1), example.group(1), output);
      } else {
        statements.append(example.group(1));
        printed.append(output);
      }
    }
    assertFalse(printed.isEmpty());
    check(
        "Manual",
        IMPORTS
            + "class Manual { public static void main(String[] args) throws Exception {\n"
            + statements
            + "}}",
        printed.toString());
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
