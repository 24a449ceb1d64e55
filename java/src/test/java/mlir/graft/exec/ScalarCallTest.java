// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.MlirException.Code.NOT_FOUND;
import static mlir.graft.MlirException.Code.TRAP;
import static mlir.graft.MlirException.Code.UNSUPPORTED;
import static mlir.graft.exec.Compiled.assertMisfit;
import static mlir.graft.exec.Compiled.compile;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import mlir.graft.MlirException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScalarCallTest {
  private interface Mixed {
    double of(boolean a, byte b, short c, int d, long e, float f, double g, long h, int i);
  }

  private static Jit jit;

  @TempDir Path folder;

  @BeforeAll
  static void compileAll() {
    String identities =
        List.of("i1", "i8", "i16", "i32", "i64", "index", "f16", "f32", "f64").stream()
            .map("func.func @id_%1$s(%%x: %1$s) -> %1$s { return %%x : %1$s }\n"::formatted)
            .collect(Collectors.joining());
    jit =
        compile(
            identities
                + """
                func.func @nothing() { return }
                func.func private @hidden() { return }
                func.func @vector(%v: vector<4xf32>) { return }
                func.func @divide(%a: i32, %b: i32) -> i32 {
                  %zero = arith.constant 0 : i32
                  %ok = arith.cmpi ne, %b, %zero : i32
                  cf.assert %ok, "division by zero"
                  %q = arith.divsi %a, %b : i32
                  return %q : i32
                }
                func.func @swap(%a: i8, %b: f32) -> (f32, i8) { return %b, %a : f32, i8 }
                func.func @mixed(%a: i1, %b: i8, %c: i16, %d: i32, %e: i64, %f: f32, %g: f64,
                                 %h: index, %i: i32) -> f64 {
                  %0 = arith.extf %f : f32 to f64
                  %1 = arith.select %a, %0, %g : f64
                  %2 = arith.sitofp %b : i8 to f64
                  %3 = arith.sitofp %i : i32 to f64
                  %4 = arith.mulf %2, %3 : f64
                  %5 = arith.addf %1, %4 : f64
                  return %5 : f64
                }
                """);
  }

  @AfterAll
  static void close() {
    jit.close();
  }

  private static void assertComesBack(String type, Class<?> primitive, Object... values)
      throws Throwable {
    JitFunction function = jit.function("id_" + type);
    MethodHandle handle = function.handle(MethodType.methodType(primitive, primitive));
    for (Object value : values) {
      assertEquals(value, function.call(value));
      assertEquals(value, handle.invokeWithArguments(value));
    }
  }

  @Test
  void everyPrimitiveComesBack() throws Throwable {
    assertComesBack("i1", boolean.class, false, true);
    assertComesBack("i8", byte.class, Byte.MIN_VALUE, Byte.MAX_VALUE);
    assertComesBack("i16", short.class, Short.MIN_VALUE, Short.MAX_VALUE);
    assertComesBack("i32", int.class, Integer.MIN_VALUE, Integer.MAX_VALUE);
    assertComesBack("i64", long.class, Long.MIN_VALUE, Long.MAX_VALUE);
    assertComesBack("index", long.class, -1L);
    assertComesBack("f16", short.class, (short) 0xbc00);
    assertComesBack("f32", float.class, -0f, Float.MIN_VALUE, Float.NaN);
    assertComesBack("f64", double.class, -0d, Double.MAX_VALUE, Double.NaN);
  }

  @Test
  void thereAreAnyNumberOfArgumentsAndResults() {
    assertNull(jit.function("nothing").call());
    jit.function("nothing").bind(Runnable.class).run();
    assertEquals(List.of(1.5f, (byte) -3), jit.function("swap").call((byte) -3, 1.5f));
    JitFunction mixed = jit.function("mixed");
    assertEquals(-5.5, mixed.call(true, (byte) -2, (short) 0, 0, 0L, 0.5f, 9.0, 0L, 3));
    assertEquals(3.0, mixed.bind(Mixed.class).of(false, (byte) -2, (short) 0, 0, 0, 1, 9, 0, 3));
  }

  @Test
  void aValueMayOnlyWiden() {
    assertEquals(-7L, jit.function("id_index").call(-7));
    assertEquals(0.5, jit.function("id_f64").call(0.5f));
    assertMisfit("argument 0: expected int, not Long", () -> jit.function("id_i32").call(1L));
    assertMisfit("expected double, not Integer", () -> jit.function("id_f64").call(1));
    assertMisfit("expected short, not Byte", () -> jit.function("id_f16").call((byte) 1));
    assertMisfit("expected int, not Boolean", () -> jit.function("id_i32").call(true));
    assertMisfit("argument 1: expected int, not null", () -> jit.function("divide").call(1, null));
    assertMisfit("(i32, i32) -> i32: expected 2 arguments", () -> jit.function("divide").call(1));
  }

  @Test
  void bindingChecksTheInterface() {
    JitFunction divide = jit.function("divide");
    assertMisfit("(int,int)int, not (long,long)long", () -> divide.bind(LongBinaryOperator.class));
    assertMisfit("not (Object)Object", () -> divide.bind(Function.class));
    assertFails(IllegalArgumentException.class, "one abstract", () -> divide.bind(List.class));
    assertFails(IllegalArgumentException.class, "one abstract", () -> divide.bind(String.class));
  }

  @Test
  void anInterfaceOfAnotherLoaderNeedsItsLookup() throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("Foreign.java"),
            """
            import java.lang.invoke.MethodHandles;
            public interface Foreign {
              int of(int x);
              static MethodHandles.Lookup lookup() { return MethodHandles.lookup(); }
            }
            """);
    assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()));
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      Class<?> type = loader.loadClass("Foreign");
      JitFunction identity = jit.function("id_i32");
      assertFails(IllegalArgumentException.class, "lookup()", () -> identity.bind(type));
      assertFails(
          IllegalArgumentException.class,
          "lookup()",
          () -> identity.bind(type, MethodHandles.lookup()));
      Object bound =
          identity.bind(type, (MethodHandles.Lookup) type.getMethod("lookup").invoke(null));
      assertEquals(7, type.getMethod("of", int.class).invoke(bound, 7));
    }
  }

  @Test
  void aBoundCallAllocatesNothing() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    IntBinaryOperator divide = jit.function("divide").bind(IntBinaryOperator.class);
    int calls = 10_000;
    long allocated = 0;
    // The first round links the handle.
    for (int round = 0; round < 2; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < calls; i++) {
        assertEquals(i, divide.applyAsInt(1000 * i, 1000));
      }
      allocated = threads.getCurrentThreadAllocatedBytes() - before;
    }
    assertTrue(allocated < calls, allocated + " bytes");
  }

  @Test
  void aLibraryDefinesWhatTheModuleDeclares() {
    String source =
        """
        func.func private @_mlir_ciface_nanoTime() -> i64
        func.func @now() -> i64 {
          %now = call @_mlir_ciface_nanoTime() : () -> i64
          return %now : i64
        }
        """;
    Path library =
        Path.of(System.getProperty("graft.llvm.bin"), "../lib/libmlir_runner_utils.so.22.1");
    try (Jit linked = compile(source, JitOptions.builder().library(library))) {
      assertEquals(
          System.currentTimeMillis() / 1e3, (long) linked.function("now").call() / 1e9, 3600);
    }
  }

  @Test
  void aFailedAssertionIsATrap() {
    IntBinaryOperator divide = jit.function("divide").bind(IntBinaryOperator.class);
    assertRefused(TRAP, "division by zero", () -> divide.applyAsInt(1, 0));
    assertEquals(-3, divide.applyAsInt(-7, 2));
  }

  @Test
  void onlySomeFunctionsCanBeCalled() {
    assertRefused(NOT_FOUND, "absent", () -> jit.function("absent"));
    assertRefused(NOT_FOUND, "hidden", () -> jit.function("hidden"));
    assertRefused(UNSUPPORTED, "vector", () -> jit.function("vector"));
  }

  @Test
  void wrongOptionsAreRefused() {
    assertMisfit("", () -> compile("", JitOptions.builder().level(9)));
    assertFails(
        MlirException.class,
        "absent.so",
        () -> compile("", JitOptions.builder().library(folder.resolve("absent.so"))));
  }
}
