// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.executeJava;
import static mlir.graft.Fixtures.loops;
import static mlir.graft.Fixtures.unaryOp;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The driver runs once in a process, so each case has a JVM of its own. */
class OptTest {
  /** Its op is pure, unless it is marked as broken. */
  static final class Tool {
    private Tool() {}

    public static void main(String[] arguments) {
      System.exit(
          Opt.run(
              "t-opt",
              arguments,
              unaryOp(
                  op ->
                      op.noMemoryEffect()
                          .speculatableIf(
                              each -> {
                                if (each.hasAttribute("broken")) {
                                  throw new ArithmeticException("boom");
                                }
                                return true;
                              }))));
    }
  }

  @TempDir Path folder;

  private Fixtures.Outcome hoist(String program) throws Exception {
    Path file = Files.writeString(folder.resolve("in.mlir"), program);
    return executeJava(
        folder,
        Tool.class.getName(),
        "--pass-pipeline=builtin.module(func.func(loop-invariant-code-motion))",
        file.toString());
  }

  @Test
  void printsWhatTheLibraryWould() throws Exception {
    try (Context context = Context.with(unaryOp(OpDefinition::pure));
        Module module = context.parseModule(loops(4))) {
      module.runPipeline("loop-invariant-code-motion");
      assertEquals(new Fixtures.Outcome(0, module + "\n"), hoist(loops(4)));
    }
  }

  @Test
  void exitsWithOneIfACallbackThrows() throws Exception {
    Fixtures.Outcome outcome = hoist(loops(4).replace("\"t.op\"(%x)", "\"t.op\"(%x) {broken}"));
    assertEquals(1, outcome.exitCode());
    assertContains("java.lang.ArithmeticException: boom", outcome.output());
  }
}
