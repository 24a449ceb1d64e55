// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package inspector;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mlir.graft.Context;
import mlir.graft.MlirException;
import mlir.graft.Module;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectorTest {
  private static final Path EXAMPLE =
      Path.of(System.getProperty("graft.root"), "examples", "inspector");

  @TempDir Path folder;

  private String inspect(String program, String... options) throws IOException {
    Path file = Files.writeString(folder.resolve("in.mlir"), program);
    return Main.run(
        Stream.concat(Stream.of(options), Stream.of(file.toString())).toArray(String[]::new));
  }

  private static void assertHas(String expected, String text) {
    assertTrue(text.contains(expected), () -> "no " + expected + " in:\n" + text);
  }

  @Test
  void theSampleGivesTheExpectedText() throws IOException {
    assertEquals(
        Files.readString(EXAMPLE.resolve("sample.expected")),
        Main.run(EXAMPLE.resolve("sample.mlir").toString()).replace(EXAMPLE + "/", ""));
  }

  @Test
  void itsRulingsAreWhatThePassesDo() {
    try (Context context = Context.with();
        Module module = context.parseModule(EXAMPLE.resolve("sample.mlir"))) {
      List<Report> reports = Inspection.of(module.copy(), List.of());
      Module hoisted = module.copy();
      hoisted.runPipeline("loop-invariant-code-motion");
      Set<String> inLoop =
          hoisted.operation().findAll("scf.for").get(0).region(0).entryBlock().operations().stream()
              .map(op -> op.location().toString())
              .collect(Collectors.toSet());
      module.runPipeline("cse");
      Set<String> left = new HashSet<>();
      module.walk(op -> left.add(op.location().toString()));
      for (Report report : reports) {
        assertEquals(report.erase().allowed(), !left.contains(report.location()), report::title);
        if (report.parent() >= 0
            && reports.get(report.parent()).name().equals("scf.for")
            && !report.name().equals("scf.yield")) {
          assertEquals(
              report.hoist().allowed(), !inLoop.contains(report.location()), report::title);
        }
      }
    }
  }

  @Test
  void aPluginsCallShowsItsForwardedValues() throws IOException {
    assertHas(
        "\"call\": {\"callee\": \"@g\", \"operands\": [\"%arg1\"], \"results\": [\"%0#1\"]}",
        inspect(
            """
        func.func private @g(f32) -> i8
        func.func @f(%token: i32, %x: f32) {
          %r:2 = "twin.call"(%token, %x) <{callee = @g}> : (i32, f32) -> (i32, i8)
          return
        }
        """,
            "--format", "json", "--plugin", System.getProperty("graft.plugin")));
  }

  @Test
  void anImportedDialectGivesTheExpectedText() throws IOException {
    assertEquals(
        Files.readString(EXAMPLE.resolve("dice.expected")),
        Main.run("--td-file", EXAMPLE + "/Dice.td", EXAMPLE + "/dice.mlir")
            .replace(EXAMPLE + "/", ""));
  }

  @Test
  void theReportListsTheHolesOfAnIncludedAndRenamedDialect() throws IOException {
    Path file = Files.writeString(folder.resolve("All.td"), "include \"Dice.td\"\n");
    assertEquals(
        """
        dialect 'luck': 2 of 2 holes are open
        luck.odds
          luck.odds:ConditionallySpeculatable
        luck.peek
          luck.peek:MemoryEffectOpInterface
        """,
        Main.run(
            "--td-file=" + file,
            "--td-include=" + EXAMPLE,
            "--td-rename=dice=luck",
            "--td-report"));
    assertHas(
        "Dice.td",
        assertThrows(MlirException.class, () -> Main.run("--td-file=" + file, "--td-report"))
            .getMessage());
  }

  @Test
  void namesAreEscapedInEveryFormat() throws IOException {
    String program = "\"x.a\\\"b\\\\N\\1B[2J\\0A&lt;𝄞\"() : () -> ()";
    assertHas("x.a\"b\\\\N\\u{1b}[2J\\u{a}&lt;𝄞 at ", inspect(program, "--allow-unregistered"));
    assertHas(
        "\"x.a\\\"b\\\\N\\u001b[2J\\u000a&lt;𝄞\"",
        inspect(program, "--allow-unregistered", "--format", "json"));
    assertHas(
        "label=\"x.a\\\"b\\\\\\\\N\\\\u{1b}[2J\\\\u{a}&amp;lt;𝄞\\l",
        inspect(program, "--allow-unregistered", "--format", "dot"));
  }

  @Test
  void bytecodeIsReadAndAGraphHasItsEdges() throws IOException {
    try (Context context = Context.with()) {
      Path file =
          Files.write(
              folder.resolve("in.mlirbc"),
              context.parseModule("func.func @f(%x: i8) -> i8 { return %x : i8 }").toBytecode());
      assertHas(
          "op0 -> op1 [style=dotted];\n  op0 -> op1 [label=\"%arg0\"];",
          Main.run("--format", "dot", file.toString()));
    }
  }

  @Test
  void aBadCommandLineGivesTheUsage() {
    for (List<String> arguments :
        List.of(
            List.<String>of(),
            List.of("a", "b"),
            List.of("a", "--format"),
            List.of("--format", "xml", "a"),
            List.of("--td-report"),
            List.of("--td-rename=dice", "a"),
            List.of("--allow-unregistered=no", "a"),
            List.of("--help"))) {
      assertHas(
          "usage:",
          assertThrows(
                  IllegalArgumentException.class, () -> Main.run(arguments.toArray(new String[0])))
              .getMessage());
    }
  }
}
