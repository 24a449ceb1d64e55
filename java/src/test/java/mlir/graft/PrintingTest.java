// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mlir.graft.Fixtures.*;
import static org.junit.jupiter.api.Assertions.*;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The options of printing, and text and bytecode for streams. */
class PrintingTest {
  private static final String SAMPLE =
      """
      module {
        func.func @f(%x: memref<4xf32, affine_map<(d0) -> (d0 + 1)>> loc("buffer")) {
          %a = arith.constant dense<[1, 2, 3]> : tensor<3xi8> loc("three"("a.src":2:3))
          %b = arith.constant dense<[1, 2]> : tensor<2xi8> loc("a.src":3:3)
          %c = arith.constant dense_resource<blob> : tensor<2xi8> loc("a.src":4:3)
          return loc("a.src":5:3)
        } loc("a.src":1:1)
      } loc(unknown)
      {-# dialect_resources: { builtin: { blob: "0x010000000102" } } #-}
      """;

  private interface Taker {
    void take(byte[] chunk) throws IOException;
  }

  private final Context context = Context.with();
  @TempDir Path folder;

  @AfterEach
  void close() {
    context.close();
  }

  private static OutputStream stream(Taker taker) {
    return new OutputStream() {
      @Override
      public void write(byte[] bytes, int start, int length) throws IOException {
        assertEquals(bytes.length, length);
        taker.take(bytes);
      }

      @Override
      public void write(int single) {
        fail("a chunk of one byte");
      }
    };
  }

  private Operation large() {
    return context
        .parseModule("module attributes {t.s = \"" + "x".repeat(200_000) + "\"} {}")
        .operation();
  }

  @Test
  void eachOptionPrintsWhatItsFlagDoes() throws Exception {
    Operation op = context.parseModule(SAMPLE).operation();
    Map<String, PrintOptions.Builder> options =
        Map.of(
            "--mlir-print-op-generic", PrintOptions.builder().generic(),
            "--mlir-print-debuginfo", PrintOptions.builder().locations(),
            "--mlir-print-debuginfo --mlir-pretty-debuginfo",
                PrintOptions.builder().prettyLocations(),
            "--mlir-use-nameloc-as-prefix", PrintOptions.builder().nameLocationsAsPrefixes(),
            "--mlir-print-local-scope", PrintOptions.builder().localScope(),
            "--mlir-print-skip-regions", PrintOptions.builder().skipRegions(),
            "--mlir-elide-elementsattrs-if-larger=2",
                PrintOptions.builder().elideElementsLargerThan(2),
            "--mlir-elide-resource-strings-if-larger=8",
                PrintOptions.builder().elideResourcesLargerThan(8));
    for (Map.Entry<String, PrintOptions.Builder> each : options.entrySet()) {
      String printed = op.print(each.getValue().build());
      assertEquals(
          stockOpt(folder, SAMPLE, each.getKey().split(" ", -1)), printed.strip(), each.getKey());
      assertNotEquals(op.print(), printed, each.getKey());
      assertEquals(printed, op.print(each.getValue().build().toBuilder().build()));
    }
  }

  @Test
  void optionsDoNotChangeWithTheirBuilder() {
    Operation op = context.parseModule(SAMPLE).operation();
    PrintOptions.Builder builder = PrintOptions.builder();
    PrintOptions plain = builder.build();
    PrintOptions generic = builder.generic().build();
    assertEquals(op.print(), op.print(plain));
    assertEquals(op.print(PrintOption.GENERIC), op.print(generic));
    assertFails(IllegalArgumentException.class, "-1", () -> builder.elideElementsLargerThan(-1));
    assertFails(IllegalArgumentException.class, "-1", () -> builder.elideResourcesLargerThan(-1));
  }

  @Test
  void aPrintStreamTakesBothKindsOfText() throws IOException {
    Operation op = large();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    PrintStream both = new PrintStream(bytes, true, UTF_8);
    op.print(both);
    op.writeText(both, PrintOption.GENERIC);
    assertEquals(op.print() + op.print(PrintOption.GENERIC), bytes.toString(UTF_8));
  }

  @Test
  void chunksAreSmallAndSplitNoCharacter() throws IOException {
    PrintOptions pretty = PrintOptions.builder().prettyLocations().build();
    for (int shift = 0; shift < 10; shift++) {
      // Only the pretty form of a location does not escape these.
      String file = "x".repeat(shift) + "é€😀y".repeat(10_000);
      Operation op = context.parseModule("module {} loc(\"" + file + "\":1:1)").operation();
      List<byte[]> chunks = new ArrayList<>();
      op.writeText(stream(chunks::add), pretty);
      assertTrue(chunks.size() > 3);
      StringBuilder decoded = new StringBuilder();
      for (byte[] chunk : chunks) {
        assertTrue(chunk.length <= 32 << 10);
        decoded.append(new String(chunk, UTF_8));
      }
      StringBuilder appended = new StringBuilder();
      op.print(appended, pretty);
      assertContains(file, decoded.toString());
      assertEquals(op.print(pretty), appended.toString());
    }
  }

  @Test
  void whatAStreamThrowsComesBackAndEndsTheOutput() {
    Operation op = large();
    IOException full = new IOException("full");
    int[] calls = {0};
    OutputStream failing =
        stream(
            chunk -> {
              calls[0]++;
              throw full;
            });
    assertSame(full, assertThrows(IOException.class, () -> op.writeText(failing)));
    assertSame(full, assertThrows(IOException.class, () -> op.writeBytecode(failing)));
    assertEquals(2, calls[0]);
    assertContains("t.s", op.print());
  }

  @Test
  void aStreamCannotChangeWhatIsPrinted() {
    Module module = context.parseModule(SAMPLE);
    OutputStream meddler = stream(chunk -> module.runPipeline("canonicalize"));
    assertFails(IllegalStateException.class, "", () -> module.operation().writeText(meddler));
    assertEquals(3, all(module, "arith.constant").size());
  }

  @Test
  void aPrinterInJavaRunsAfterAStreamHasFailed() {
    RuntimeException broken = new IllegalStateException("broken");
    context.load(
        oneOp(
            op ->
                op.syntax(
                    parser -> {},
                    printer -> {
                      throw broken;
                    })));
    Operation op =
        context
            .parseModule("module attributes {t.s = \"" + "x".repeat(50_000) + "\"} { t.op }")
            .operation();
    assertSame(broken, assertThrows(RuntimeException.class, () -> op.print(new StringBuilder())));
    OutputStream failing =
        stream(
            chunk -> {
              throw new IOException("full");
            });
    assertArrayEquals(
        new Throwable[] {broken},
        assertFails(IOException.class, "full", () -> op.writeText(failing)).getSuppressed());
  }

  @Test
  void deepIrIsStreamed() throws IOException {
    Operation op = context.parseModule("module {".repeat(1000) + "}".repeat(1000)).operation();
    StringBuilder text = new StringBuilder();
    op.print(text);
    assertEquals(op.print(), text.toString());
  }

  @Test
  void stockToolsReadStreamedBytecode() throws Exception {
    Module module = context.parseModule(SAMPLE);
    Path file = folder.resolve("sample.mlirbc");
    try (OutputStream out = Files.newOutputStream(file)) {
      module.operation().writeBytecode(out);
    }
    assertArrayEquals(module.toBytecode(), Files.readAllBytes(file));
    Path opt = Path.of(System.getProperty("graft.llvm.bin"), "mlir-opt");
    assertEquals(
        module.print().strip(), execute(List.of(opt.toString(), file.toString())).output().strip());
  }

  @Test
  void anOpThatUsesOuterValuesHasNoBytecode() {
    Module module = context.parseModule("func.func @f(%x: i8) -> i8 { return %x : i8 }");
    OutputStream untouched = stream(chunk -> fail());
    assertRefused(
        MlirException.Code.INVALID_ARGUMENT,
        "from outside itself",
        () -> only(module, "func.return").writeBytecode(untouched));
  }

  @Test
  @Tag("slow")
  void textMayBeLongerThanAnArray() throws IOException {
    String name = "x".repeat(1 << 20);
    Operation op =
        context
            .parseModule(
                "#s = \"" + name + "\"\n" + "module attributes {t.s = #s} {}\n".repeat(2100))
            .operation();
    long[] size = {0};
    op.writeText(stream(chunk -> size[0] += chunk.length));
    assertTrue(size[0] > 2100L << 20);
  }
}
