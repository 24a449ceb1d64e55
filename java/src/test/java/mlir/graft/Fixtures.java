// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.function.Executable;

/** What several tests need. */
public final class Fixtures {
  /** Gives two buffers to {@code t.op}, and frees them after a load from its result. */
  static final String TWO_BUFFERS =
      """
      func.func @f() -> i32 {
        %first = memref.alloc() : memref<i32>
        %second = memref.alloc() : memref<i32>
        %r = "t.op"(%first, %second) : (memref<i32>, memref<i32>) -> memref<i32>
        %x = memref.load %r[] : memref<i32>
        memref.dealloc %first {name = "first"} : memref<i32>
        memref.dealloc %second {name = "second"} : memref<i32>
        return %x : i32
      }
      """;

  private Fixtures() {}

  /** A dialect {@code t} with the one op {@code t.op}. */
  static Dialect oneOp(Consumer<OpDefinition> define) {
    return Dialect.builder("t").dependsOn("arith", "tensor").op("op", define).build();
  }

  /** The same with an op from {@code i32} to {@code i32}. */
  static Dialect unaryOp(Consumer<OpDefinition> define) {
    return oneOp(op -> define.accept(op.operand("x", I32).result("y", I32)));
  }

  /** Functions that each apply {@code t.op} to a value from outside a loop, inside that loop. */
  static String loops(int count) {
    String function =
        """
        func.func @f%d(%%n: index, %%x: i32, %%end: index) -> i32 {
          %%r = scf.for %%i = %%n to %%end step %%n iter_args(%%acc = %%x) -> i32 {
            %%y = "t.op"(%%x) : (i32) -> i32
            %%s = arith.addi %%acc, %%y : i32
            scf.yield %%s : i32
          }
          return %%r : i32
        }
        """;
    return IntStream.range(0, count).mapToObj(function::formatted).collect(Collectors.joining());
  }

  static boolean isHoisted(Module module) {
    return parentName(only(module, "t.op")).equals("func.func");
  }

  /** Those of {@link #TWO_BUFFERS} that a pass dares to free before the load. */
  static List<String> freedEarly(Definition... definitions) {
    try (Context context = Context.with(definitions)) {
      Module module = context.parseModule(TWO_BUFFERS);
      module.runPipeline("func.func(optimize-allocation-liveness)");
      return only(module, "t.op").block().orElseThrow().operations().stream()
          .takeWhile(op -> !op.is("memref.load"))
          .filter(op -> op.is("memref.dealloc"))
          .map(op -> op.attribute("name").asString())
          .sorted()
          .toList();
    }
  }

  static String parentName(Operation op) {
    return op.parent().orElseThrow().name();
  }

  static List<Operation> all(Module module, String name) {
    return module.operation().findAll(name);
  }

  static Operation only(Module module, String name) {
    List<Operation> found = all(module, name);
    assertEquals(1, found.size(), module::toString);
    return found.get(0);
  }

  /** Its text and its bytecode must each give the same IR in a new context. Returns the text. */
  static String assertReadsBack(Dialect dialect, String source) {
    try (Context first = Context.with(dialect);
        Context fromText = Context.with(dialect);
        Context fromBytecode = Context.with(dialect)) {
      Module module = first.parseModule(source);
      String generic = module.print(PrintOption.GENERIC);
      assertEquals(generic, fromText.parseModule(module.print()).print(PrintOption.GENERIC));
      assertEquals(
          generic, fromBytecode.parseModule(module.toBytecode()).print(PrintOption.GENERIC));
      return module.print();
    }
  }

  public static void assertContains(String expected, String text) {
    assertTrue(text.contains(expected), () -> "no \"" + expected + "\" in:\n" + text);
  }

  public static <T extends Throwable> T assertFails(
      Class<T> type, String message, Executable action) {
    T thrown = assertThrows(type, action);
    assertContains(message, String.valueOf(thrown.getMessage()));
    return thrown;
  }

  public static MlirException assertRefused(
      MlirException.Code code, String message, Executable action) {
    MlirException thrown = assertFails(MlirException.class, message, action);
    assertEquals(code, thrown.code(), thrown::getMessage);
    return thrown;
  }

  public static MlirException assertInvalid(String message, Executable action) {
    return assertRefused(MlirException.Code.INVALID_IR, message, action);
  }

  static void assertMisdefined(String message, Executable action) {
    assertRefused(MlirException.Code.INVALID_DEFINITION, message, action);
  }

  static void assertUnsupported(Executable action) {
    assertRefused(MlirException.Code.UNSUPPORTED, "", action);
  }

  static void assertWrongAnswer(String message, Executable action) {
    assertRefused(MlirException.Code.CALLBACK_FAILED, message, action);
  }

  /** The output includes standard error. */
  public record Outcome(int exitCode, String output) {}

  public static Outcome execute(List<String> command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), output);
  }

  /** What stock {@code mlir-opt} prints for {@code source}, which must be valid. */
  public static String stockOpt(Path folder, String source, String... flags)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(flags));
    command.add(0, Path.of(System.getProperty("graft.llvm.bin"), "mlir-opt").toString());
    command.add(Files.writeString(folder.resolve("input.mlir"), source).toString());
    Outcome outcome = execute(command);
    assertEquals(0, outcome.exitCode(), outcome::output);
    return outcome.output().strip();
  }

  /** Runs a class in a JVM of its own, with {@code classes} and all that this one has. */
  public static Outcome executeJava(Path classes, String... arguments)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xcheck:jni",
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classes + File.pathSeparator + System.getProperty("java.class.path")));
    command.addAll(List.of(arguments));
    return execute(command);
  }
}
