// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.executeJava;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mlir.graft.Dialect;
import mlir.graft.Fixtures.Outcome;
import mlir.graft.MlirException;
import mlir.graft.TableGen;
import mlir.graft.dialects.Arith;
import mlir.graft.dialects.StockDialects;
import mlir.graft.reflect.DialectDescription;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The generator as a build runs it. */
public class MainTest {
  private static final Path TABLEGEN =
      Path.of(System.getProperty("graft.root"), "examples/typed-java/src/main/tablegen/Calc.td");
  private static final String SELF = MainTest.class.getName();

  public static final Dialect CALC =
      Dialect.builder("calc").importTableGen(TableGen.read(TABLEGEN)).build();

  @TempDir Path folder;

  public static Dialect calc() {
    return CALC;
  }

  @SuppressWarnings("DoNotCallSuggester") // Only reflection calls it.
  public static Dialect broken() {
    throw new IllegalStateException("broken on purpose");
  }

  private Path output() {
    return folder.resolve("out");
  }

  private void run(String... flags) throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("--package=a.b", "--output", output().toString()));
    arguments.addAll(List.of(flags));
    Main.run(arguments);
  }

  /** Takes the file away, so that the next run must write it again. */
  private String take(String name) throws IOException {
    Path file = output().resolve("a/b/" + name + ".java");
    String text = Files.readString(file);
    Files.delete(file);
    return text;
  }

  @Test
  void everySourceOfOneDialectGivesTheSameCode() throws IOException {
    run("--td=" + TABLEGEN);
    String expected = take("Calc");
    assertContains("Divides unsigned numbers", expected);
    Path json = Files.writeString(folder.resolve("calc.json"), CALC.describe().toJson());
    Path includer = Files.writeString(folder.resolve("All.td"), "include \"Calc.td\"\n");
    for (List<String> flags :
        List.of(
            List.of("--json=" + json),
            List.of("--java=" + SELF + "#CALC"),
            List.of("--java=" + SELF + "#calc"),
            List.of("--td=" + includer, "--include=" + TABLEGEN.getParent()))) {
      run(flags.toArray(String[]::new));
      assertEquals(expected, take("Calc"));
    }
  }

  @Test
  void aPluginGivesCodeThatCompiles() throws IOException {
    run("--plugin=" + System.getProperty("graft.plugin"), "--dialect=twin");
    assertEquals(
        List.of(), Javac.compile(folder, List.of(output().resolve("a/b/Twin.java")), Javac.STRICT));
    assertContains("ArithDivsi arithDivsi(Builder builder", take("Twin"));
  }

  @Test
  void dialectsAndClassesCanBeRenamed() throws IOException {
    run("--td=" + TABLEGEN, "--rename=calc=sums", "--stock=ub,math", "--class=ub=Undefined");
    assertContains("\"sums.div\"", take("Sums"));
    assertContains("\"ub.poison\"", take("Undefined"));
    assertContains("mlir.graft.dialects.Arith.FastMathFlags", take("MathOps"));
  }

  @Test
  void theJarHasTheDialectsThatItLists() throws Exception {
    Generator generator = Generator.inPackage(Arith.class.getPackageName());
    StockDialects.NAMES.forEach(name -> generator.add(DialectDescription.ofStock(name)));
    for (Path file : generator.generate().keySet()) {
      Class<?> type = Class.forName(file.toString().replace(".java", "").replace('/', '.'));
      assertTrue(StockDialects.NAMES.contains((String) type.getField("NAME").get(null)));
    }
  }

  @Test
  void onlyAGeneratedFileIsReplacedAndOnlyIfItChanges() throws IOException {
    Path file = output().resolve("a/b/Ub.java");
    run("--stock=ub");
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    run("--stock=ub");
    assertEquals(0, Files.getLastModifiedTime(file).toMillis());
    run("--stock=cf", "--class=cf=Ub");
    assertContains("cf.br", Files.readString(file));

    Files.writeString(file, "class Ub {}");
    assertFails(IOException.class, "is in the way", () -> run("--stock=cf,ub"));
    assertEquals("class Ub {}", Files.readString(file));
    assertFalse(Files.exists(file.resolveSibling("Cf.java")));
  }

  @Test
  void badFlagsAreNamedAndWriteNothing() throws IOException {
    Path text = Files.writeString(folder.resolve("text"), "def {");
    Map.ofEntries(
            Map.entry("there is no dialect to generate", List.<String>of()),
            Map.entry("unknown flag '--tb'", List.of("--tb=x")),
            Map.entry("--td needs a value", List.of("--td")),
            Map.entry("--package must be given once", List.of("--package=c")),
            Map.entry("--plugin needs --dialect", List.of("--plugin=x.so")),
            Map.entry("--class takes two names", List.of("--stock=ub", "--class=Ub")),
            Map.entry("cannot be named 'String'", List.of("--stock=ub", "--class=ub=String")),
            Map.entry("cannot be named '../Up'", List.of("--stock=ub", "--class=ub=../Up")),
            Map.entry("there is no dialect 'cf' to name", List.of("--stock=ub", "--class=cf=Cf")),
            Map.entry(
                "two classes are named", List.of("--stock=ub,cf", "--class=cf=A", "--class=ub=A")),
            Map.entry("cannot read " + text, List.of("--json=" + text)),
            Map.entry("not of the form CLASS#MEMBER", List.of("--java=Calc")),
            Map.entry("the class path has no Absent", List.of("--java=Absent#CALC")),
            Map.entry("is no public static field", List.of("--java=" + SELF + "#SELF")),
            Map.entry("broken on purpose", List.of("--java=" + SELF + "#broken")))
        .forEach(
            (message, flags) ->
                assertFails(
                    IllegalArgumentException.class,
                    message,
                    () -> run(flags.toArray(String[]::new))));
    assertFails(MlirException.class, "text:1", () -> run("--td=" + text));
    assertFails(MlirException.class, "absent.td", () -> run("--td=absent.td"));
    assertFails(
        MlirException.class,
        "absent.so",
        () -> run("--plugin=" + folder.resolve("absent.so"), "--dialect=a"));
    assertFails(MlirException.class, "airth", () -> run("--stock=airth"));
    assertFalse(Files.exists(output()));

    Stream.of("", "a..b", "a.for", "../a", "a;b")
        .forEach(
            name ->
                assertFails(
                    IllegalArgumentException.class,
                    "not the name of a package",
                    () -> Generator.inPackage(name)));
    Generator generator = Generator.inPackage("a").add(CALC.describe());
    assertFails(
        IllegalArgumentException.class,
        "two dialects are named 'calc'",
        () -> generator.add(Dialect.builder("calc").build().describe()));
  }

  @Test
  void anErrorIsOneLineAndAStatus() throws Exception {
    Outcome outcome =
        executeJava(
            folder,
            Main.class.getName(),
            "--package=a",
            "--output=" + output(),
            "--json=absent.json");
    assertEquals(
        new Outcome(1, "error: java.nio.file.NoSuchFileException: absent.json\n"), outcome);
  }
}
