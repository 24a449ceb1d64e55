// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.execute;
import static mlir.graft.MlirException.Code.INVALID_ARGUMENT;
import static mlir.graft.MlirException.Code.NOT_FOUND;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mlir.graft.Context;
import mlir.graft.Fixtures;
import mlir.graft.Module;
import mlir.graft.Operation;
import mlir.graft.Pipeline;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TargetTest {
  private static final String PROGRAM =
      """
      func.func @main() -> i32 {
        %answer = arith.constant 42 : i32
        return %answer : i32
      }
      """;

  private final Context context = Context.with();
  private final Module module = context.parseModule(PROGRAM);

  @TempDir Path folder;

  @AfterEach
  void close() {
    context.close();
  }

  private Fixtures.Outcome tool(String name, byte[] input, String... flags) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("graft.llvm.bin"), name).toString());
    command.addAll(List.of(flags));
    command.add(Files.write(folder.resolve("input"), input).toString());
    return execute(command);
  }

  @Test
  void llvmRunsTheBitcodeAndTheModuleStays() throws Exception {
    Operation function = module.body().operations().get(0);
    assertEquals(42, tool("lli", Target.host().emitBitcode(module)).exitCode());
    assertContains("ret i32 42", Target.host().emitLlvmIr(module));
    assertEquals("func.func", function.name());
  }

  @Test
  void codeIsForTheTriple() throws Exception {
    Target arm = Target.builder().triple("aarch64-linux-gnu").cpu("cortex-a72").level(1).build();
    assertEquals("aarch64-unknown-linux-gnu", arm.triple());
    assertContains("w0, #42", arm.emitAssembly(module));
    assertContains("w0, #0x2a", tool("llvm-objdump", arm.emitObject(module), "-d").output());
  }

  @Test
  void wrongNamesAreRefused() {
    assertRefused(NOT_FOUND, "abacus", () -> Target.of("abacus-none-none"));
    assertRefused(NOT_FOUND, "abacus", Target.builder().cpu("abacus")::build);
    assertRefused(NOT_FOUND, "beads", Target.builder().features("+beads")::build);
    assertRefused(INVALID_ARGUMENT, "", Target.builder().level(4)::build);
  }

  @Test
  void whatIsNotLoweredIsAnError() {
    Target target = Target.builder().lowering(Pipeline.parse("cse")).build();
    assertInvalid("func.func", () -> target.emitLlvmIr(module));
    module.close();
    assertFails(IllegalStateException.class, "closed", () -> Target.host().emitObject(module));
  }
}
