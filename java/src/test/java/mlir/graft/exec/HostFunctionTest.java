// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.MlirException.Code.CALLBACK_FAILED;
import static mlir.graft.MlirException.Code.NOT_FOUND;
import static mlir.graft.exec.Compiled.compile;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

class HostFunctionTest {
  interface Visitor {
    void visit(MemRef values);
  }

  private static final String SCALARS =
      """
      func.func private @host(i32) -> i32
      func.func @f(%x: i32) -> i32 {
        %y = call @host(%x) : (i32) -> i32
        %z = arith.addi %x, %y : i32
        return %z : i32
      }
      """;

  private static final String BUFFERS =
      """
      !reversed = memref<2xf32, strided<[-1], offset: 1>>
      func.func private @host(!reversed)
      func.func @f(%m: memref<4xf32>) {
        %c0 = arith.constant 0 : index
        %nine = arith.constant 9.0 : f32
        memref.store %nine, %m[%c0] : memref<4xf32>
        %v = memref.reinterpret_cast %m to offset: [1], sizes: [2], strides: [-1]
            : memref<4xf32> to !reversed
        call @host(%v) : (!reversed) -> ()
        return
      }
      """;

  private static Jit with(IntUnaryOperator host) {
    return compile(
        SCALARS, JitOptions.builder().hostFunction("host", IntUnaryOperator.class, host));
  }

  private static Jit visiting(Visitor host) {
    return compile(BUFFERS, JitOptions.builder().hostFunction("host", Visitor.class, host));
  }

  @Test
  void hostAndCompiledCodeCallEachOther() {
    AtomicReference<IntUnaryOperator> sum = new AtomicReference<>();
    try (Jit jit = with(n -> n == 0 ? 0 : sum.get().applyAsInt(n - 1))) {
      sum.set(jit.function("f").bind(IntUnaryOperator.class));
      assertEquals(55, sum.get().applyAsInt(10));
    }
  }

  @Test
  void endlessRecursionThroughItOverflowsAsInJava() {
    AtomicReference<IntUnaryOperator> self = new AtomicReference<>();
    try (Jit jit = with(n -> n == 0 ? 0 : self.get().applyAsInt(n))) {
      self.set(jit.function("f").bind(IntUnaryOperator.class));
      assertThrows(StackOverflowError.class, () -> self.get().applyAsInt(1));
      assertEquals(0, self.get().applyAsInt(0));
    }
  }

  @Test
  void oneReturnsSeveralResults() {
    String source =
        """
        func.func private @host(i1, f64) -> (f64, i1)
        func.func @f(%a: i1, %b: f64) -> (f64, i1) {
          %r:2 = call @host(%a, %b) : (i1, f64) -> (f64, i1)
          return %r#0, %r#1 : f64, i1
        }
        """;
    HostFunction swap = arguments -> List.of(arguments.get(1), arguments.get(0));
    try (Jit jit = compile(source, JitOptions.builder().hostFunction("host", swap))) {
      assertEquals(List.of(2.5, true), jit.function("f").call(true, 2.5));
    }
  }

  @Test
  void whatItThrowsReachesTheCaller() {
    RuntimeException failure = new ArithmeticException();
    try (Jit jit =
        with(
            x -> {
              if (x == 0) {
                throw failure;
              }
              return x;
            })) {
      JitFunction f = jit.function("f");
      IntUnaryOperator bound = f.bind(IntUnaryOperator.class);
      assertSame(failure, assertThrows(RuntimeException.class, () -> f.call(0)));
      assertSame(failure, assertThrows(RuntimeException.class, () -> bound.applyAsInt(0)));
      assertEquals(4, f.call(2));
    }
  }

  @Test
  void aWrongAnswerIsAnError() {
    AtomicReference<Object> answer = new AtomicReference<>();
    try (Jit jit =
        compile(SCALARS, JitOptions.builder().hostFunction("host", arguments -> answer.get()))) {
      for (Object wrong : Arrays.asList(null, 1L, "1", List.of(1, 2))) {
        answer.set(wrong);
        assertRefused(CALLBACK_FAILED, "host", () -> jit.function("f").call(0));
      }
    }
    try (Jit jit =
        compile(
            SCALARS, JitOptions.builder().hostFunction("host", LongUnaryOperator.class, x -> x))) {
      assertRefused(CALLBACK_FAILED, "is given [Integer]", () -> jit.function("f").call(0));
    }
  }

  @Test
  void aMissingOneIsAnError() {
    assertRefused(NOT_FOUND, "host", () -> compile(SCALARS));
  }

  @Test
  void aMemRefIsLentForTheCall() {
    AtomicReference<MemRef> kept = new AtomicReference<>();
    Visitor host =
        values -> {
          assertArrayEquals(new float[] {2, 9}, values.toFloatArray());
          values.setDouble(-2, 0);
          kept.set(values);
          CompletableFuture.runAsync(
                  () -> assertFails(IllegalStateException.class, "thread", values::toFloatArray))
              .join();
        };
    try (Jit jit = visiting(host)) {
      float[] array = {1, 2, 3, 4};
      jit.function("f").call(array);
      assertArrayEquals(new float[] {9, -2, 3, 4}, array);
      assertFails(IllegalStateException.class, "kept past", () -> kept.get().getDouble(0));
      MemRef view = kept.get().strided(0, new long[] {1}, new long[] {1});
      assertFails(IllegalStateException.class, "kept past", () -> jit.function("f").call(view));
    }
  }

  @Test
  void anArrayIsNotPinnedAndKeepsWhatBothSidesWrote() {
    float[] array = {1, 2, 3, 4};
    RuntimeException failure = new ArithmeticException();
    Visitor host =
        values -> {
          // A pinned array would put this collection off.
          WeakReference<Object> garbage = new WeakReference<>(new Object());
          System.gc();
          assertNull(garbage.get());
          array[3] = -4;
          throw failure;
        };
    try (Jit jit = visiting(host)) {
      assertSame(
          failure, assertThrows(RuntimeException.class, () -> jit.function("f").call(array)));
      assertArrayEquals(new float[] {9, 2, 3, -4}, array);
    }
  }
}
