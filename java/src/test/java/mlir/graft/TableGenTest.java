// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertMisdefined;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.execute;
import static mlir.graft.Fixtures.executeJava;
import static mlir.graft.MlirException.Code.ALREADY_EXISTS;
import static mlir.graft.MlirException.Code.INVALID_ARGUMENT;
import static mlir.graft.MlirException.Code.NOT_FOUND;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import mlir.graft.reflect.DialectDescription;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reading files. {@link HolesTest} fills what they leave open. */
class TableGenTest {
  /** Has the dialects of the file that is its first argument. */
  static final class Tool {
    private Tool() {}

    public static void main(String[] arguments) {
      System.exit(
          Opt.run(
              "t-opt", new String[] {arguments[1], "--cse"}, TableGen.read(Path.of(arguments[0]))));
    }
  }

  private static final String BASE =
      """
      include "mlir/IR/OpBase.td"
      include "mlir/Interfaces/SideEffectInterfaces.td"
      def T : Dialect { let name = "t"; let cppNamespace = "::t"; }
      """;
  private static final String ONE_OP =
      BASE
          + """
          def OneOp : Op<T, "one", [Pure]> {
            let results = (outs I32:$value);
            let assemblyFormat = "attr-dict";
          }
          """;

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private static String dumpJson(Path file) throws Exception {
    Path bin = Path.of(System.getProperty("graft.llvm.bin"));
    Fixtures.Outcome outcome =
        execute(
            List.of(
                bin + "/llvm-tblgen",
                "--dump-json",
                "-I" + bin.resolveSibling("include"),
                file.toString()));
    assertEquals(0, outcome.exitCode(), outcome::output);
    return outcome.output();
  }

  private static DialectDescription describe(TableGen files) {
    return Dialect.builder("t").importTableGen(files).build().describe();
  }

  @Test
  void aFileAndItsJsonGiveTheSameDialect() throws Exception {
    Path file = write("a b; $c 𝄞.td", ONE_OP);
    String json = dumpJson(file);
    TableGen files = TableGen.read(file);
    Files.delete(file);
    DialectDescription expected = describe(files);
    assertEquals(List.of("t"), files.dialectNames());
    assertTrue(expected.findOp("t.one").isPresent());
    assertEquals(expected, describe(TableGen.builder().json(json).build()));
    assertEquals(expected, describe(TableGen.read(write("T.json", json))));
  }

  @Test
  void includesAndRenamesHoldInAnyOrder() throws IOException {
    Path included = write("elsewhere/One.td", ONE_OP);
    TableGen.Builder builder = TableGen.builder().file(write("All.td", "include \"One.td\"\n"));
    assertMisdefined("One.td", builder::build);
    TableGen files = builder.include(included.getParent()).rename("t", "u").build();
    assertEquals(List.of("u"), files.dialectNames());
    try (Context context = Context.with(files)) {
      Module module = context.newModule();
      module.rewriter().atEnd(module.body()).op("u.one").results(Type.integer(context, 32)).build();
      assertContains("%0 = u.one", module.toString());
    }
  }

  @Test
  void dialectsThatDependOnEachOtherLoadTogether() throws IOException {
    TableGen files =
        TableGen.read(
            write(
                "Two.td",
                """
        include "mlir/IR/OpBase.td"
        class Needing<string own, string other> : Dialect {
          let name = own;
          let cppNamespace = "::" # own;
          let dependentDialects = [other];
        }
        def YinDialect : Needing<"yin", "::yang::YangDialect">;
        def YangDialect : Needing<"yang", "::yin::YinDialect">;
        def RestOp : Op<YinDialect, "rest">;
        def MoveOp : Op<YangDialect, "move">;
        """));
    assertEquals(List.of("yang", "yin"), files.dialectNames());
    Dialect yin = Dialect.builder("yin").importTableGen(files).build();
    Dialect yang = Dialect.builder("yang").importTableGen(files).build();
    try (Context all = Context.with(files, files);
        Context each = Context.with(yin, yang)) {
      assertEquals(List.of("yang"), all.describeDialect("yin").dependencies());
      assertEquals(all.describeDialect("yang"), each.describeDialect("yang"));
    }
    assertRefused(NOT_FOUND, "yang", () -> Context.with(yin));
    assertRefused(ALREADY_EXISTS, "yin", () -> Context.with(yin, files));
    assertRefused(ALREADY_EXISTS, "yin", () -> Context.with(files, yin));
  }

  @Test
  void aStockDialectIsImportedUnderAnotherName() {
    Path file =
        Path.of(System.getProperty("graft.llvm.bin"))
            .resolveSibling("include/mlir/Dialect/Math/IR/MathOps.td");
    assertRefused(ALREADY_EXISTS, "rename", () -> TableGen.read(file));
    try (Context context =
        Context.with(TableGen.builder().file(file).rename("math", "maths").build())) {
      String program = "func.func @f(%x: f32) { %y = maths.sqrt %x : f32 return }";
      assertContains("maths.sqrt %arg0 : f32", context.parseModule(program).toString());
      assertInvalid(
          "must be floating-point-like", () -> context.parseModule(program.replace("f32", "i32")));
    }
  }

  @Test
  void aToolRegistersTheFiles() throws Exception {
    Path program = write("in.mlir", "%0 = t.one");
    assertEquals(
        new Fixtures.Outcome(0, "module {\n}\n\n"),
        executeJava(
            folder, Tool.class.getName(), write("T.td", ONE_OP).toString(), program.toString()));
  }

  @Test
  void oneObjectServesManyThreads() throws IOException {
    TableGen files = TableGen.read(write("T.td", ONE_OP));
    List<Integer> counts =
        IntStream.range(0, 8)
            .parallel()
            .mapToObj(
                count -> {
                  try (Context context = Context.with(files)) {
                    System.gc();
                    return context.parseModule("t.one\n".repeat(count)).body().operations().size();
                  }
                })
            .toList();
    assertEquals(List.of(0, 1, 2, 3, 4, 5, 6, 7), counts);
  }

  @Test
  void aThreadWithTheSmallestStackReadsADeepPredicate() throws Exception {
    String code = "(".repeat(28) + "$_self.isInteger(8)" + ")".repeat(28);
    String predicate = "Neg<Neg<".repeat(20) + "CPred<\"" + code + "\">" + ">>".repeat(20);
    Path file =
        write(
            "Deep.td",
            BASE
                + "def DeepOp : Op<T, \"deep\"> { let results = (outs Type<"
                + predicate
                + ", \"a byte\">); }");
    FutureTask<Dialect> task =
        new FutureTask<>(() -> Dialect.builder("t").importTableGen(TableGen.read(file)).build());
    // The JVM rounds this up to the least that it allows.
    new Thread(null, task, "small", 1).start();
    try (Context context = Context.with(task.get())) {
      context.parseModule("\"t.deep\"() : () -> i8");
      assertInvalid("must be a byte", () -> context.parseModule("\"t.deep\"() : () -> i9"));
    }
  }

  @Test
  void whatIsMissingIsNamed() throws IOException {
    Path absent = folder.resolve("absent");
    Path file = write("T.td", ONE_OP);
    assertRefused(NOT_FOUND, "no file '" + absent, () -> TableGen.read(absent));
    assertRefused(NOT_FOUND, "no file '" + folder, () -> TableGen.read(folder));
    assertRefused(
        NOT_FOUND, "no folder '" + absent, () -> TableGen.builder().include(absent).build());
    assertRefused(
        NOT_FOUND, "no dialect 'u'", () -> TableGen.builder().file(file).rename("u", "v").build());
    TableGen files = TableGen.read(file);
    assertRefused(NOT_FOUND, "but [t]", () -> Dialect.builder("u").importTableGen(files).build());
    assertRefused(
        ALREADY_EXISTS,
        "not empty",
        () -> Dialect.builder("t").op("own", op -> {}).importTableGen(files).build());
  }

  @Test
  void aTableGenErrorHasItsFileAndLine() throws IOException {
    Path broken = write("Broken.td", BASE + "def A : Absent;\n");
    Path empty = write("Empty.td", BASE);
    assertMisdefined(
        "Broken.td:4:9: error: Couldn't find class 'Absent'", () -> TableGen.read(broken));
    assertMisdefined("defines no op", () -> TableGen.read(empty));
  }

  @Test
  void runawayRecursionEndsOnlyTheChild() throws IOException {
    Path classes =
        write(
            "Endless.td",
            "class Count<int n> { int next = Count<!add(n, 1)>.next; }\ndef : Count<0>;\n");
    Path includes = write("Itself.td", "include \"Itself.td\"\n");
    assertMisdefined("llvm-tblgen has", () -> TableGen.read(classes));
    assertMisdefined("llvm-tblgen has", () -> TableGen.read(includes));
    assertEquals(List.of("t"), TableGen.read(write("T.td", ONE_OP)).dialectNames());
  }

  @Test
  void jsonThatIsNotTableGensIsRefused() throws Exception {
    String json = dumpJson(write("T.td", ONE_OP));
    for (String text :
        List.of("", "{}", "[".repeat(100_000), json.substring(0, json.length() / 2))) {
      assertRefused(INVALID_ARGUMENT, "JSON", () -> TableGen.builder().json(text).build());
    }
  }
}
