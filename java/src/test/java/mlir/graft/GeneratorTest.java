// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.execute;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs bindings/java/generate-models on a header that the library does not have. */
class GeneratorTest {
  private static final String FIELDS =
      """
      /// Optional; it has no arguments.
      GraftError (*start)(void *userData);
      GraftError (*visit)(void *userData, MlirOperation op, MlirRegion scope, intptr_t final,
                          intptr_t d, intptr_t e, intptr_t f, bool *again);
      """;

  @TempDir Path folder;

  /** Gives what the generator printed, if it failed. */
  private String generate(String fields) throws Exception {
    Files.writeString(
        Files.createDirectories(folder.resolve("mlir-graft")).resolve("New.h"),
        "typedef struct GraftNewModel { GRAFT_MODEL_HEADER; " + fields + "} GraftNewModel;");
    Path generator = Path.of(System.getProperty("graft.root"), "bindings/java/generate-models");
    Fixtures.Outcome outcome =
        execute(
            List.of("python3", "-B", generator.toString(), folder.toString(), folder.toString()));
    return outcome.exitCode() == 0 ? "" : "failed: " + outcome.output();
  }

  /** Gives the compiler's complaints about these calls on the model. */
  private String compile(String calls) throws Exception {
    Path user =
        Files.writeString(
            folder.resolve("User.java"),
            "class User { Object model = new mlir.graft.internal.GraftNewModel()" + calls + "; }");
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    ToolProvider.getSystemJavaCompiler()
        .run(
            null,
            null,
            errors,
            "-XDrawDiagnostics",
            "-cp",
            System.getProperty("java.class.path"),
            "-sourcepath",
            folder.toString(),
            "-Xprefer:source",
            "-implicit:none",
            user.toString());
    return errors.toString(StandardCharsets.UTF_8);
  }

  @Test
  void aNewModelNeedsNoEdit() throws Exception {
    assertEquals("", generate(FIELDS));
    assertEquals("", compile(".start(scope -> {}).visit((scope, a, b, c, d, e, f, g) -> {})"));
    assertContains("maxArity = 7;", Files.readString(folder.resolve("ModelLimits.h")));
    assertContains(
        "call(Scope scope, long op, long scope_, long final_, long d, long e, long f, long again)",
        Files.readString(folder.resolve("mlir/graft/internal/GraftNewModel.java")));
  }

  @Test
  void aWrongArityOrARenamedFieldDoesNotCompile() throws Exception {
    assertEquals("", generate(FIELDS));
    assertContains("incompatible.arg.types.in.lambda", compile(".start((scope, op) -> {})"));
    assertEquals("", generate(FIELDS.replace("start", "begin")));
    assertContains("cant.resolve", compile(".start(scope -> {})"));
  }

  @Test
  void aFieldThatIsNoCallbackIsRefused() throws Exception {
    assertContains("GraftNewModel has a field that is no callback", generate("intptr_t count;"));
  }
}
