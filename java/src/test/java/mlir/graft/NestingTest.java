// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.execute;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.TypeConstraint.I1;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlir.graft.internal.Native;
import mlir.graft.internal.Nesting;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test runs on a thread whose stack holds far less than the IR needs. */
class NestingTest {
  private static final Dialect DIALECT =
      oneOp(
          op ->
              op.region("body")
                  .traits(Trait.NO_TERMINATOR, Trait.SINGLE_BLOCK)
                  .implement(MemoryEffects.recursive())
                  .syntax(
                      parser -> parser.parseRegion(parser.part("body")),
                      printer -> printer.print(" ").print(printer.operation().region(0))));

  private static void onSmallStack(Consumer<Context> test) {
    CompletableFuture.runAsync(
            () -> {
              try (Context context = Context.with(DIALECT)) {
                test.accept(context);
              }
            },
            task -> new Thread(null, task, "small", 512 << 10).start())
        .join();
  }

  private static String nested(int depth) {
    return "t.op {".repeat(depth) + "}".repeat(depth);
  }

  private static void assertTooDeep(Executable action) {
    assertRefused(MlirException.Code.INVALID_ARGUMENT, "more than 1024 levels", action);
  }

  @ParameterizedTest
  @ValueSource(ints = {Nesting.SHALLOW, Nesting.LIMIT - 1})
  void deepIrIsParsedQueriedOptimisedAndPrinted(int depth) {
    onSmallStack(
        context -> {
          Module module = context.parseModule(nested(depth));
          assertEquals(depth, all(module, "t.op").size());
          assertTrue(MemoryEffects.isMemoryEffectFree(module.body().operations().get(0)));
          assertEquals(module.toString(), module.copy().toString());
          byte[] bytecode = module.toBytecode();
          onSmallStack(
              other -> assertEquals(depth, all(other.parseModule(bytecode), "t.op").size()));
          context
              .parseModule(
                  "func.func @f(%c: i1) {"
                      + "scf.if %c {".repeat(depth - 1)
                      + "func.call @f(%c) : (i1) -> ()"
                      + "}".repeat(depth - 1)
                      + "return } func.func @g() { return }")
              .runPipeline("func.func(cse,canonicalize),sccp");
        });
  }

  @Test
  void onlyCallsOnADeepModuleMoveToAnotherThread() {
    AtomicReference<Thread> ranOn = new AtomicReference<>();
    Pass flatten =
        Pass.builder("flatten", "")
            .build(
                (op, rewriter, options, verdict) -> {
                  ranOn.set(Thread.currentThread());
                  op.region(0).entryBlock().operations().forEach(rewriter::erase);
                });
    onSmallStack(
        context -> {
          context.load(flatten);
          Module deep = context.parseModule(nested(500));
          context.parseModule(nested(2)).runPipeline("flatten");
          assertSame(Thread.currentThread(), ranOn.get());

          long started = ManagementFactory.getThreadMXBean().getTotalStartedThreadCount();
          Builder builder = deep.rewriter().atEnd(deep.body());
          IntStream.range(0, 500).forEach(i -> builder.op("t.op").build());
          assertTrue(
              ManagementFactory.getThreadMXBean().getTotalStartedThreadCount() < started + 20);
        });
    onSmallStack(
        context -> {
          context.load(flatten);
          Module deep = context.parseModule(nested(500));
          deep.runPipeline("flatten");
          assertEquals("mlir-deep", ranOn.get().getName());
          deep.runPipeline("flatten");
          assertSame(Thread.currentThread(), ranOn.get());
        });
  }

  @Test
  void aDeepTypeStillHasRoomInAnotherModule() {
    String type = "tuple<".repeat(1000) + ">".repeat(1000);
    onSmallStack(
        context -> {
          Module source = context.parseModule("module attributes {x.deep = " + type + "} {}");
          Attribute deep = source.operation().attribute("x.deep");
          source.close();
          Module other = context.newModule();
          other.rewriter().setAttribute(other.operation(), "x.deep", deep);
          Fixtures.assertContains(type, other.print(PrintOption.LOCAL_SCOPE));
        });
  }

  @Test
  void textBeyondTheLimitIsRefused() {
    onSmallStack(
        context -> {
          assertTooDeep(() -> context.parseModule(nested(1_000_000)));
          assertTooDeep(() -> context.parseModule("\"t.op\"() ({".repeat(1025)));
          assertTooDeep(() -> context.parseType("tuple<".repeat(100_000)));
          assertTooDeep(() -> context.parseAttribute("[".repeat(100_000)));
          assertEquals(
              2000,
              context.parseAttribute("[".repeat(1000) + "]".repeat(1000)).toString().length());
        });
  }

  @Test
  void whatOnlyLooksDeepIsNot() {
    String line =
        "// {{\n\"x.y\"() ({}) {s = \"[\\\"[\", t = affine_set<(i) : (i >= 0, i <= 1, i <= 2)>} : () -> ()\n";
    assertEquals(3, Native.graftTextGetNesting(line.repeat(2000).getBytes(UTF_8)));
  }

  @Test
  void bytecodeBeyondTheLimitIsRefused(@TempDir Path folder) throws Exception {
    Path text =
        Files.writeString(folder.resolve("deep.mlir"), "module {".repeat(1500) + "}".repeat(1500));
    Path bytecode = folder.resolve("deep.mlirbc");
    assertEquals(
        0,
        execute(
                List.of(
                    System.getProperty("graft.llvm.bin") + "/mlir-opt",
                    "--emit-bytecode",
                    text.toString(),
                    "-o",
                    bytecode.toString()))
            .exitCode());
    onSmallStack(context -> assertTooDeep(() -> context.parseModule(bytecode)));
  }

  @Test
  void buildingStopsAtTheLimit() {
    onSmallStack(
        context -> {
          Module module = context.newModule();
          Rewriter rewriter = module.rewriter();
          Block block = module.body();
          for (int depth = 0; depth < Nesting.LIMIT; depth++) {
            block =
                rewriter.appendBlock(rewriter.atEnd(block).op("t.op").build().region(0), List.of());
          }
          Builder innermost = rewriter.atEnd(block);
          assertTooDeep(
              () -> rewriter.appendBlock(innermost.op("t.op").build().region(0), List.of()));
          assertTooDeep(
              () -> innermost.cloneOp(module.body().operations().get(0), List.of(), List.of()));
          module.verify();
        });
  }

  @Test
  void aComparisonInACustomSyntaxOpensNoLevel() {
    Dialect comparing =
        oneOp(
            op ->
                op.operand("a", I32)
                    .operand("b", I32)
                    .result("less", I1)
                    .format("$a `<` $b attr-dict"));
    String comparisons =
        IntStream.range(0, 5000)
            .mapToObj(i -> "%r" + i + " = t.op %a < %b\n")
            .collect(Collectors.joining());
    try (Context context = Context.with(comparing)) {
      Module module =
          context.parseModule("func.func @f(%a: i32, %b: i32) {" + comparisons + "return }");
      assertEquals(5000, all(module, "t.op").size());
      assertEquals(1, Native.graftTextGetNesting(("{" + comparisons + "}").getBytes(UTF_8)));
    }
  }

  @Test
  void whatACallbackThrowsOnTheLargeStackComesBack() {
    RuntimeException boom = new ArithmeticException();
    Dialect failing =
        Dialect.builder("u")
            .op(
                "op",
                op ->
                    op.syntax(
                        parser -> {},
                        printer -> {
                          throw boom;
                        }))
            .build();
    onSmallStack(
        context -> {
          context.load(failing);
          Module module = context.parseModule("t.op {".repeat(100) + "u.op" + "}".repeat(100));
          assertSame(boom, assertThrows(ArithmeticException.class, module::print));
        });
  }
}
