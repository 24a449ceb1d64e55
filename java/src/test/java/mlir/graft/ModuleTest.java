// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.I64_ATTR;
import static mlir.graft.AttributeConstraint.STR_ATTR;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.execute;
import static mlir.graft.Fixtures.loops;
import static mlir.graft.Fixtures.only;
import static mlir.graft.Fixtures.unaryOp;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModuleTest {
  private static final String WITH_PROPERTIES =
      """
      func.func @f(%x: i32) -> i32 {
        %y = "t.op"(%x) <{name = "größe 𝄞", step = 2 : i64}> {extra} : (i32) -> i32
        return %y : i32
      }
      """;

  private final Context context =
      Context.with(
          unaryOp(
              op ->
                  op.optionalAttribute("name", STR_ATTR).attribute("step", I64_ATTR, "1").pure()));

  @TempDir Path folder;

  @AfterEach
  void close() {
    context.close();
  }

  @Test
  void bytecodeGoesThroughStockMlirOptAndBackUnchanged() throws Exception {
    Module module = context.parseModule(WITH_PROPERTIES);
    Path ours = Files.write(folder.resolve("ours.mlirbc"), module.toBytecode());
    Path theirs = folder.resolve("theirs.mlirbc");
    assertEquals(
        new Fixtures.Outcome(0, ""),
        execute(
            List.of(
                System.getProperty("graft.llvm.bin") + "/mlir-opt",
                "--allow-unregistered-dialect",
                "--emit-bytecode",
                ours.toString(),
                "-o",
                theirs.toString())));
    String expected = module.print(PrintOption.LOCATIONS);
    assertContains("step = 2 : i64}> {extra}", expected);
    assertEquals(expected, context.parseModule(theirs).print(PrintOption.LOCATIONS));
    assertEquals(
        expected, context.parseModule(Files.readAllBytes(theirs)).print(PrintOption.LOCATIONS));
  }

  @Test
  void truncatedBytecodeIsRefused() {
    byte[] bytecode = context.parseModule(WITH_PROPERTIES).toBytecode();
    assertInvalid("error", () -> context.parseModule(Arrays.copyOf(bytecode, bytecode.length / 2)));
  }

  @Test
  void textIsUtf8() {
    assertEquals(
        "größe 𝄞",
        only(context.parseModule(WITH_PROPERTIES), "t.op").attribute("name").asString());
  }

  @Test
  void errorsNameTheFileAndLine() throws IOException {
    Path file = Files.writeString(folder.resolve("bad.mlir"), "\n  nonsense");
    assertEquals(
        file + ":2:3",
        assertInvalid("nonsense", () -> context.parseModule(file)).diagnostics().get(0).location());
    assertRefused(
        MlirException.Code.NOT_FOUND,
        "absent.mlir",
        () -> context.parseModule(folder.resolve("absent.mlir")));
    assertRefused(MlirException.Code.NOT_FOUND, "cannot read", () -> context.parseModule(folder));
  }

  @Test
  void aBadPipelineChangesNothing() {
    Module module = context.parseModule(loops(1));
    Operation op = only(module, "t.op");
    assertRefused(
        MlirException.Code.INVALID_ARGUMENT,
        "'no-such-pass' does not refer",
        () -> module.runPipeline("cse,no-such-pass"));
    assertEquals("t.op", op.name());
  }

  @Test
  void aFailedPassThrowsItsDiagnostic() {
    assertInvalid(
        "could not find a nested named sequence",
        () -> context.parseModule(loops(1)).runPipeline("transform-interpreter"));
  }

  @Test
  void aCopyOutlivesItsOriginal() {
    Module original = context.parseModule(loops(1));
    String text = original.toString();
    Module copy = original.copy();
    original.close();
    assertEquals(text, copy.toString());
  }

  @Test
  void anInvalidModuleIsNotCopied() {
    Module module = context.parseModule(loops(1));
    module.rewriter().erase(only(module, "func.return"));
    assertInvalid("terminator", module::copy);
  }

  @Test
  void valuesHaveTheNamesThatArePrinted() {
    Module module = context.parseModule(loops(1));
    assertEquals("%arg1", module.valueNames().get(only(module, "t.op").operand(0)));
    assertEquals("%1", module.valueNames().get(only(module, "t.op").result()));
  }

  @Test
  void printOptionsApply() {
    Module module = context.parseModule(loops(1));
    assertContains("func.func @f0", module.toString());
    assertContains("\"func.func\"()", module.print(PrintOption.GENERIC));
    assertFalse(module.print(PrintOption.SKIP_REGIONS).contains("t.op"));
    assertContains(
        "loc(", only(module, "t.op").print(PrintOption.LOCATIONS, PrintOption.LOCAL_SCOPE));
  }

  @Test
  void aWalkGoesInPrintOrderAndSkipsWhatItErases() {
    Module module = context.parseModule(loops(2));
    List<String> names = new ArrayList<>();
    module.walk(
        op -> {
          names.add(op.name());
          if (op.name().equals("func.func") && Symbols.name(op).equals("f0")) {
            module.rewriter().erase(op);
          }
        });
    assertEquals(
        List.of(
            "builtin.module",
            "func.func",
            "func.func",
            "scf.for",
            "t.op",
            "arith.addi",
            "scf.yield",
            "func.return"),
        names);
  }

  @Test
  void viewsLeadToTheirNeighbours() {
    Module module = context.parseModule(loops(1));
    Operation op = only(module, "t.op");
    Block body = op.block().orElseThrow();
    assertEquals(List.of(only(module, "arith.addi")), op.result().users());
    assertEquals(Optional.of(op), op.result().definingOp());
    assertEquals(Optional.empty(), op.operand(0).definingOp());
    assertEquals(1, op.operand(0).index());
    assertEquals(Optional.of(only(module, "scf.yield")), body.terminator());
    assertEquals(only(module, "scf.for"), body.region().parent());
    assertEquals(Optional.empty(), module.operation().parent());
    assertEquals(op.location(), op.result().location());
    assertSame(context, op.context());
  }

  @Test
  void aListenerGetsWarningsFromWorkersOnItsOwnThread() {
    Dialect warning =
        unaryOp(
            op ->
                op.verifier(
                    (each, verdict) -> each.location().emitWarning("careful with " + each)));
    try (Context other = Context.with(warning)) {
      Thread thread = Thread.currentThread();
      List<Diagnostic> seen = new ArrayList<>();
      other.onDiagnostic(
          diagnostic -> {
            assertSame(thread, Thread.currentThread());
            seen.add(diagnostic);
          });
      other.parseModule(loops(4));
      Location.unknown(other).emitRemark("done");
      assertEquals(5, seen.size());
      assertEquals(Diagnostic.Severity.WARNING, seen.get(0).severity());
      assertContains("\"t.op\"(", seen.get(0).message());
      assertEquals("loc(unknown): remark: done", seen.get(4).toString());
    }
  }

  @Test
  void withoutMultithreadingCallbacksRunOnTheCaller() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    try (Context other =
        Context.with(
            unaryOp(op -> op.verifier((each, verdict) -> threads.add(Thread.currentThread()))))) {
      other.enableMultithreading(false);
      other.parseModule(loops(4)).runPipeline("func.func(cse)");
      assertEquals(Set.of(Thread.currentThread()), threads);
    }
  }

  @Test
  void theLibraryIsForMlir22() {
    assertEquals(22, Version.mlirMajor());
    assertTrue(Version.library().matches("\\d+\\.\\d+\\.\\d+"));
  }
}
