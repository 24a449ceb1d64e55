// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.*;
import static mlir.graft.Waiting.*;
import static org.junit.jupiter.api.Assertions.*;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** To interrupt a thread cancels its pipeline, and the thread stays interrupted. */
class InterruptTest {
  private final Context context = Context.with(unaryOp(OpDefinition::pure));
  private final Thread caller = Thread.currentThread();

  @AfterEach
  void close() {
    Thread.interrupted();
    context.close();
  }

  private void define(String name, Runnable body) {
    context.load(Pass.builder(name, "").build((op, rewriter, options, verdict) -> body.run()));
  }

  private void assertStopsBeforeHoisting(String source, String passes) {
    Module module = context.parseModule(source);
    assertRefused(
        MlirException.Code.CANCELLED,
        "cancelled",
        () -> module.runPipeline(passes + ",loop-invariant-code-motion"));
    assertTrue(Thread.interrupted());
    assertEquals("scf.for", parentName(all(module, "t.op").get(0)));
    module.runPipeline("loop-invariant-code-motion");
    assertEquals("func.func", parentName(all(module, "t.op").get(0)));
  }

  private void interruptAndNotice() {
    new Thread(caller::interrupt).start();
    await(
        () -> {
          Cancellation.checkInterruption();
          return false;
        });
  }

  @Test
  void beforeTheRun() {
    caller.interrupt();
    assertStopsBeforeHoisting(loops(1), "cse");
  }

  @Test
  void whileWorkersRun() {
    define("interrupt", this::interruptAndNotice);
    Module module = context.parseModule(loops(4));
    assertRefused(
        MlirException.Code.CANCELLED,
        "cancelled",
        () -> module.runPipeline("func.func(interrupt)"));
    assertTrue(caller.isInterrupted());
  }

  @Test
  void whileAnotherThreadLendsItsStack() {
    define("interrupt", this::interruptAndNotice);
    assertStopsBeforeHoisting(loops(1) + "module {".repeat(1000) + "}".repeat(1000), "interrupt");
  }

  @Test
  void afterAPassHasUsedAChannelOrRunAnotherPipeline(@TempDir Path folder) {
    define(
        "write",
        () -> {
          try (FileChannel file =
                  FileChannel.open(
                      folder.resolve("log"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
              Context other = Context.with()) {
            other.newModule().runPipeline("cse");
            assertEquals(1, file.write(ByteBuffer.allocate(1)));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
    define("interrupt", caller::interrupt);
    assertStopsBeforeHoisting(loops(1), "write,interrupt");
  }
}
