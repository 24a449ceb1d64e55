// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.assertWrongAnswer;
import static mlir.graft.Fixtures.isHoisted;
import static mlir.graft.Fixtures.loops;
import static mlir.graft.Fixtures.only;
import static mlir.graft.Fixtures.unaryOp;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginTest {
  private static final Path TWIN = Path.of(System.getProperty("graft.plugin"));

  @TempDir Path folder;

  @Test
  void aCPluginWorksBesideAJavaDialect() {
    try (Context context =
        Context.with(Plugin.at(TWIN), Plugin.at(TWIN), unaryOp(OpDefinition::pure))) {
      Module module =
          context.parseModule(loops(1).replace("arith.addi %acc, %y", "twin.arith.divsi %y, %x"));
      assertEquals(
          Speculation.Answer.NOT_SPECULATABLE, Speculation.of(only(module, "twin.arith.divsi")));
      module.runPipeline("loop-invariant-code-motion");
      assertTrue(isHoisted(module));
      assertWrongAnswer(
          "broken on purpose",
          () ->
              context.parseModule(
                  """
          %t = tensor.empty() : tensor<i8>
          %r = "twin.faulty"(%t) <{fails = "verify"}> : (tensor<i8>) -> tensor<i8>
          """));
    }
  }

  @Test
  void whatIsNoPluginIsRefused() throws IOException {
    Path text = Files.writeString(folder.resolve("text.so"), "text");
    assertRefused(
        MlirException.Code.NOT_FOUND,
        "absent.so",
        () -> Context.with(Plugin.at(folder.resolve("absent.so"))));
    assertRefused(
        MlirException.Code.INVALID_ARGUMENT, "text.so", () -> Context.with(Plugin.at(text)));
  }
}
