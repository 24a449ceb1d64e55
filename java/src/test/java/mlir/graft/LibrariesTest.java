// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.executeJava;
import static mlir.graft.Fixtures.loops;
import static mlir.graft.Fixtures.unaryOp;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What happens to a JVM around the native libraries. */
class LibrariesTest {
  /** Has worker threads call back, and ends without closing anything. */
  static final class Careless {
    private Careless() {}

    public static void main(String[] arguments) {
      Context.with(unaryOp(op -> op.verifier((each, verdict) -> {})))
          .parseModule(loops(8))
          .runPipeline("func.func(cse)");
    }
  }

  @TempDir Path folder;

  @Test
  void theJvmExitsWithAContextOpenAndLeavesNoFile() throws Exception {
    assertEquals(
        new Fixtures.Outcome(0, ""),
        executeJava(folder, "-Djava.io.tmpdir=" + folder, Careless.class.getName()));
    try (Stream<Path> files = Files.list(folder)) {
      assertEquals(List.of(), files.toList());
    }
  }

  @Test
  void aMissingMlirSaysWhatToInstall() throws Exception {
    Fixtures.Outcome outcome =
        executeJava(folder, "-Dmlir.graft.mlir.path=" + folder, Careless.class.getName());
    assertEquals(1, outcome.exitCode());
    assertContains(
        "UnsatisfiedLinkError: found no libMLIR.so.22.1 in [" + folder + "]; install",
        outcome.output());
    assertContains("libmlir-22", outcome.output());
  }
}
